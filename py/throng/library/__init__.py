"""Stock fights and creatures, kept as data."""
