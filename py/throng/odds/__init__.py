"""Chances, derived from the rule procedures: one action, clearing a group, the whole fight."""
