from collections import Counter
from itertools import product

import icepool
import pytest

from throng.dice.parse import parse
from throng.dice.pool import Pool
from throng.odds.branches import values
from throng.odds.totals import THROWS, average, spread_of
from throng.odds.work import done


def by_faces(dice, read):
    throws = Counter(map(read, product(*(range(1, sides + 1) for sides in dice))))
    return {value: count / throws.total() for value, count in throws.items()}


@pytest.mark.parametrize(
    "text", ["7", "d1", "d%", "3d6-2", "4d6kh3", "2d20kl1", "5d4kl2x3-d6", "2d6x0+1", "d4*10+d8-d3", "3d1kh2"]
)
def test_totals_agree_with_every_throw(text):
    notation = parse(text)
    spread = done(spread_of(notation))
    assert not spread.tries
    assert spread.chances == pytest.approx(by_faces(notation.dice, notation.total), abs=1e-14)


@pytest.mark.parametrize(
    ("text", "die"), [("60d6", 60 @ icepool.d6), ("12d10kh5", icepool.d10.highest(12, 5))]
)
def test_many_dice_agree_with_icepool(text, die):
    chances = done(spread_of(parse(text))).chances
    assert chances == pytest.approx({total: float(die.probability(total)) for total in die}, abs=1e-13)
    assert min(chances.values()) >= 0


@pytest.mark.parametrize(("text", "mean"), [("30d1000", 15015), ("20d1000kh4", 3526)])
def test_past_the_limit_totals_are_simulated(text, mean):
    spread = done(spread_of(parse(text)))
    assert spread.tries == THROWS
    assert average(spread.chances) == pytest.approx(mean, rel=0.01)


@pytest.mark.parametrize(
    "pool",
    [
        Pool("", "", 0, 1),
        Pool("", "", 0, 1, 2),
        Pool("", "", 0, 4, 7, specialty=True),
        Pool("", "", 0, 2, 2, willpower=True),
        Pool("", "", 0, 3, 4, ones_cancel=False),
        Pool("", "", 0, 3, 10, botches=False, ones_cancel=False),
    ],
)
def test_a_pool_agrees_with_every_throw(pool):
    assert done(values(pool)) == pytest.approx(by_faces(pool.dice, pool.from_faces), abs=1e-14)
