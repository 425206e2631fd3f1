"""The swarm (Golden Sword): a hit deals its full damage to several members."""

from functools import partial
from typing import ClassVar

from throng.records import field
from throng.rules.d20.crowd import Crowd, at_least, never_negative
from throng.rules.d20.line import hit_dice
from throng.rules.d20.sheet import Weapon, armed
from throng.rules.model import MOST_MEMBERS


class Swarm(Crowd, tag="swarm"):
    count: int = field(20, "How many", low=1, high=MOST_MEMBERS)
    hit_points: str = field(
        "2", "HP each", longest=200, check=hit_dice, narrow=True, hint="A number, or dice"
    )
    weapons: tuple[Weapon, ...] = field((Weapon("Bite", damage="d2"),), "Weapons", longest=20, check=armed)
    spread: str = field(
        "d4", "MOD", longest=200, check=partial(at_least, 1), narrow=True, rank=3, hint="Members hit at once"
    )
    strikers: str = field("d10", "How many strike a turn", longest=200, check=never_negative, more=True)

    title: ClassVar[str] = "Swarm"
    blurb: ClassVar[str] = "Many tiny or small creatures with few HP: wasps, rats. One hit strikes several."
    card: ClassVar[str] = "swarm"
    usual_name: ClassVar[str] = "Rats"
    spread_name: ClassVar[str] = "MOD"
    spread_first: ClassVar[bool] = True

    def reach(self, spread: int) -> int:
        return spread
