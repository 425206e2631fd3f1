"""What Storyteller heroes and swarms share: the house rulings, damage rolls and a track of health levels."""

from typing import ClassVar, Literal

from throng.dice.pool import Pool
from throng.dice.requests import Procedure, ask
from throng.records import field
from throng.rules.model import Core, Fight, Rulings, Sheet

USUAL_DIFFICULTY, MOST_DICE = 6, 30

type Harm = Literal["bashing", "lethal"]


class StorytellerRulings(Rulings, tag="storyteller.rulings"):
    defence: Literal["both", "either"] = field(
        "both",
        "Against a swarm's damage",
        choices={"both": "Dodge, then soak the rest", "either": "Dodge or soak, not both"},
    )
    ones: Literal["cancel", "ignored"] = field(
        "cancel",
        "On damage and soak rolls",
        choices={"cancel": "Each 1 cancels a success", "ignored": "1s are ignored"},
        hint="Vampire and Werewolf tables ignore them. These rolls never botch.",
    )
    dodge_difficulty: int = field(6, "Dodge difficulty", low=2, high=10)
    fewest_dice: int = field(1, "Fewest dice in a pool", low=1, high=10)
    get_up_difficulty: int = field(7, "Get-up difficulty", low=2, high=10)
    get_up_large: int = field(8, "With large members", low=2, high=10)

    title: ClassVar[str] = "Storyteller"


class StorytellerSheet(Sheet):
    core: ClassVar[Core] = "storyteller"
    rulings: ClassVar[tuple[type[Rulings], ...]] = (StorytellerRulings,)
    unit: ClassVar[str] = "health levels"


def roll_levels(fight: Fight, pool: Pool) -> Procedure[int]:
    """The successes of a damage or soak roll, which cannot botch. With no dice, nothing is asked."""
    if not pool.count:
        return 0
    cancel = fight.ruled(StorytellerRulings).ones == "cancel"
    return (yield from ask(pool.but(botches=False, ones_cancel=cancel))).successes
