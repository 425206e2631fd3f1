"""The formats in which fights are kept and passed on."""
