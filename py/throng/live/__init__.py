"""The table protocol, with no socket in it. docs/live.md describes it."""
