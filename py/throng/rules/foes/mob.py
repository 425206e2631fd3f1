"""The mob (Golden Sword): a hit deals domino damage."""

from typing import ClassVar

from throng.records import field
from throng.rules.d20.crowd import Crowd, never_negative


def domino_shares(damage: int, extra_targets: int) -> list[int]:
    """The first target takes it all; each extra one takes one less."""
    return [max(0, damage - step) for step in range(extra_targets + 1)]


class Mob(Crowd, tag="mob"):
    spread: str = field(
        "d4", "DOM", longest=200, check=never_negative, narrow=True, rank=3, hint="Extra members hit"
    )
    strikers: str = field("d6", "How many strike a turn", longest=200, check=never_negative, more=True)

    title: ClassVar[str] = "Mob"
    blurb: ClassVar[str] = (
        "Many, tightly packed, that can only surround and strike: skeletons, boar, drunkards."
    )
    usual_name: ClassVar[str] = "Skeletons"
    spread_name: ClassVar[str] = "DOM"
    cascades: ClassVar[bool] = True

    def reach(self, spread: int) -> int:
        return 1 + spread

    def shares(self, damage: int, members: int) -> list[int]:
        return domino_shares(damage, members - 1)
