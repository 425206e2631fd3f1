"""Running a fight: turns, hand edits, actions in progress and history."""

# Their commands and events must be known before any save is read.
from throng.fight import flow, roster, update

__all__ = ["flow", "roster", "update"]
