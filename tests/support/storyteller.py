"""A small Storyteller fight: Ana is 1, Ben is 2, and the swarm is 3."""

from tests.support.play import REAL, table_of
from throng.rules.foes.storyteller_swarm import StorytellerSwarm
from throng.rules.storyteller.character import Weapon
from throng.rules.storyteller.hero import SetOverrun, StorytellerHero

ANA, BEN, RATS = 1, 2, 3
HERO = StorytellerHero(
    soak_lethal=2,
    soak_bashing=3,
    weapons=(Weapon("Staff", size="large"), Weapon("Pistol", ranged=True), Weapon("Bomb", size="area")),
)


def cellar(*rulings, ana=HERO, **swarm):
    return table_of(*rulings, Ana=ana, Ben=HERO, Rats=StorytellerSwarm().but(**swarm))


def overrun(table, hero=ANA):
    return table.play(SetOverrun(hero, RATS), REAL)


def asked(table):
    """The pool that is waited for: its purpose, dice and difficulty."""
    pool = table.waiting[-1].request
    return pool.purpose, pool.count, pool.difficulty


def states(table, id=ANA):
    return [each.words(table.fight) for each in table.fight[id].conditions]


def lost(table, id=ANA):
    return table.fight[id].sheet.lost
