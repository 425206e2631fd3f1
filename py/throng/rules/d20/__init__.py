"""The d20 core."""
