"""Dice notation, and the requests through which rules ask for rolls and decisions."""
