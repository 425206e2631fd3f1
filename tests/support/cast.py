"""Plain d20 sheets for tests: +0 to hit, Defence 10 and a d8, unless a test says otherwise."""

from throng.rules.d20.hero import Hero
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.mob import Mob
from throng.rules.foes.pack import Pack
from throng.rules.foes.single import Single
from throng.rules.foes.swarm import Swarm


def _armed(damage="d8", bonus=0, reach="melee", **figures):
    return {"defence": 10, "weapons": (Weapon("Blade", bonus, reach, damage),)} | figures


def hero(hp=50, **figures):
    return Hero(**{"max_hp": 50, "hp": hp} | _armed(**figures))


def single(hp=50, **figures):
    return Single(**{"max_hp": 50, "hp": hp} | _armed(**figures))


def _line(kind):
    def make(*hp, **figures):
        """Members with these HP, out of 20."""
        return kind(count=len(hp), hit_points="20", hp=hp, max_hp=(20,) * len(hp), **_armed(**figures))

    return make


mob, swarm, pack = _line(Mob), _line(Swarm), _line(Pack)


def hp(table, id):
    return table.fight[id].sheet.hp


def asked(table):
    """The request that is waited for."""
    return table.waiting[-1].request
