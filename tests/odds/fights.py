"""Small fights of every kind."""

from tests.support.play import table_of
from throng.rules.d20.hero import Hero
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.beast import Beast, Special
from throng.rules.foes.horde import Horde
from throng.rules.foes.mob import Mob
from throng.rules.foes.pack import Pack
from throng.rules.foes.single import Single
from throng.rules.foes.storyteller_swarm import StorytellerSwarm
from throng.rules.foes.swarm import Swarm
from throng.rules.foes.swarm_5e import Swarm5e
from throng.rules.foes.swarm_x import SwarmX
from throng.rules.storyteller.character import Weapon as PoolWeapon
from throng.rules.storyteller.defence import Affliction
from throng.rules.storyteller.hero import StorytellerHero

BITE = (Weapon("Bite", 3, damage="d2 piercing"),)
ALICE = Hero(max_hp=4, hp=4, defence=12, weapons=(Weapon("Sword", 3, damage="d3+1 slashing"),))
BOB = Hero(
    max_hp=3, hp=3, temp_hp=1, resistant=("piercing",), weapons=(Weapon("Bow", 5, "ranged", "d2, d2 fire"),)
)
MAGE = StorytellerHero(dodge=2, soak_lethal=1, lost=4, weapons=(PoolWeapon("Staff", 4, 6, 1, "large"),))
CLERK = StorytellerHero(dodge=1, stamina=1, weapons=(PoolWeapon("Knife", 2, 7, specialty=True),))

FOES = {
    "mob": Mob(count=4, hit_points="3", spread="d2", strikers="d3", weapons=BITE, weak=("fire",)),
    "swarm": Swarm(
        count=5, hit_points="3", spread="d3", strikers="d3", weapons=BITE, resistant=("slashing",)
    ),
    "pack": Pack(count=3, hit_points="3", weapons=BITE),
    "single": Single(max_hp=6, hp=6, attacks=3, weapons=BITE),
    "swarm-x": SwarmX(level=3, vigour=27, weapons=BITE),
    "beast": Beast(
        max_hp=7,
        hp=7,
        size="big",
        lair=True,
        weapons=BITE,
        specials=("pounce", "charge", "attach"),
        others=(Special(targets=2, damage="d2", condition="poisoned"),),
    ),
    "horde": Horde(count=3, hit_points="3", tally=1, weapons=BITE),
    "swarm-5e": Swarm5e(max_hp=6, hp=4, weapons=BITE),
    "storyteller-swarm": StorytellerSwarm(dice=2, health=2, targets=2, affliction=Affliction("Venom", 2)),
}


def small(kind, *rulings, **changes):
    """Two heroes, numbered 1 and 2, against one group, numbered 3."""
    foes = FOES[kind].but(**changes)
    first, second = (ALICE, BOB) if foes.core == "d20" else (MAGE, CLERK)
    return table_of(*rulings, Alice=first, Bob=second, Foes=foes).fight
