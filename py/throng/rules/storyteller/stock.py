"""The stock swarms. The source leaves its table out; these figures are from fan charts of a sister game."""

from throng.rules.foes.storyteller_swarm import StorytellerSwarm
from throng.rules.model import Fighter
from throng.rules.storyteller.core import Harm

UNCHECKED = "From fan charts of a sister game, not checked against the book."


def _stock(
    name: str, dice: int, health: int, initiative: int, harm: Harm = "lethal", note: str = "", **traits: bool
) -> Fighter:
    sheet = StorytellerSwarm(dice, health, initiative, harm=harm, unchecked=True).but(**traits)
    return Fighter(name=name, sheet=sheet, notes=f"{UNCHECKED} {note}".strip())


# Damage dice, health levels, initiative.
STOCK = (
    _stock("Small bugs", 1, 5, 2, "bashing"),
    _stock("Large bugs", 2, 7, 3),
    _stock("Flying bugs", 2, 5, 4),
    _stock("Birds or bats", 4, 9, 5, note="The charts differ on the initiative.", fast=True),
    _stock("Rats", 3, 7, 3),
    _stock("Large rats", 4, 9, 3),
    _stock("Feral cats", 4, 6, 6, note="The charts differ on the dice.", fast=True),
    _stock("Wild dogs or wolves", 6, 15, 4, fast=True, large=True),
    _stock("Hyenas", 6, 15, 4, note="House ruling: they use the dogs' figures.", fast=True, large=True),
)
