"""The choices that are compared, and the charts."""

import pytest

from tests.odds.fights import ALICE, BOB, FOES, small
from tests.support.play import table_of
from throng.dice.parse import parse
from throng.odds.totals import totals
from throng.odds.work import done
from throng.ui.alternatives import MOST, alternatives, worded
from throng.ui.charts import MOST_BARS, by_round, percent, spread
from throng.ui.offer import offer
from throng.ui.place import Hand


def choices(fight):
    found = done(alternatives(fight, Hand()))
    assert all(offer(fight, hand).moves[0] == move for hand, move in found)
    return [worded(fight, move) for _, move in found]


def test_a_hero_chooses_among_weapons_wounded_members_and_groups():
    mob = FOES["mob"].but(hp=(3, 3, 1, 3), max_hp=(3,) * 4)
    fight = table_of(
        Alice=ALICE.but(weapons=ALICE.weapons + BOB.weapons), Imps=mob, Ogre=FOES["single"]
    ).fight
    assert choices(fight) == [
        "Sword +3, d3+1 slashing → Imp 1",
        "Bow +5, d2, d2 fire → Imp 1",
        "Sword +3, d3+1 slashing → Imp 3",
        "Sword +3, d3+1 slashing → Ogre",
    ]


def test_no_more_choices_are_looked_at_than_are_shown():
    fight = table_of(Alice=ALICE, **{f"Ogre {number}": FOES["single"] for number in range(50)}).fight
    assert len(choices(fight)) == MOST
    assert len(list(alternatives(fight, Hand()))) < 2 * MOST


def test_a_beast_chooses_one_blow_or_many_or_a_special_attack():
    found = " | ".join(choices(small("beast").but(turn=3)))
    for words in ("2 on Alice", "1 on Alice, 1 on Bob", "pounce", "charge", "attach", "sting"):
        assert words in found


@pytest.mark.parametrize("turn", [1, 3])
@pytest.mark.parametrize("kind", FOES)
def test_every_kind_has_its_usual_move_first(kind, turn):
    fight = small(kind).but(turn=turn)
    assert choices(fight)[0] == worded(fight, offer(fight, Hand()).moves[0])


def test_only_the_certain_is_called_certain():
    assert [percent(each) for each in (0, 1e-6, 0.6, 0.9999, 1)] == ["0%", "<1%", "60%", ">99%", "100%"]


@pytest.mark.parametrize("text", ["d1", "2d6-9", "d%", "40d6", "d6x1000"])
def test_a_charts_figures_cover_every_total(text):
    notation = parse(text)
    chart = spread("Totals", done(totals(notation)))
    ends = (chart.rows[0][0].split()[0], chart.rows[-1][0].split()[-1])
    assert [int(end.replace(",", "").replace("−", "-")) for end in ends] == [notation.least, notation.most]
    assert chart.bars.count("M") == len(chart.rows) <= MOST_BARS
    assert sum(float(chance.strip("<%")) for _, chance in chart.rows) == pytest.approx(100, abs=1.5)


def test_clearing_is_told_by_the_rounds_of_the_fight():
    assert by_round("", 4, [0.1, 0.55, 0.8, 0.95, 1.0, 1.0]).gist == "55% by round 5, 95% by round 7."
    assert by_round("", 1, [0.0] * 30).gist == "0% by round 30."
