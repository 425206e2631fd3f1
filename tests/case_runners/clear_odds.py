import pytest

from tests.support.play import table_of
from throng.odds.clearing import clearing
from throng.odds.work import done
from throng.rules.d20.hero import Hero
from throng.rules.d20.sheet import Weapon
from throng.rules.model import Sheet


def run(case):
    kind = Sheet.find(case["kind"])
    foes = kind(count=case["count"], hit_points=str(case["hp"]), defence=case["defence"])
    if kind.spread_name:
        foes = foes.but(spread=case["spread"])
    hero = Hero(weapons=(Weapon(bonus=case["bonus"], damage=case["damage"]),))
    odds = done(clearing(table_of(Alice=hero, Foes=foes).fight, 2, len(case["expect"])))
    assert not odds.tries, "The odds were simulated"
    return pytest.approx(list(odds.chances), abs=1e-9, rel=0)
