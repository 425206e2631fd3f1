"""One module for each kind of foe."""
