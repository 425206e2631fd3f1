"""The forecast and the balance."""

import random
from collections import Counter

import pytest

from tests.odds.fights import ALICE, BITE, FOES, small
from tests.support.brute import scenes
from tests.support.play import play, table_of
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.library.examples import example, examples
from throng.odds.balance import AIMS, Balance, knobs, rising
from throng.odds.clearing import clearing
from throng.odds.forecast import forecast, share, verdict
from throng.odds.work import done
from throng.records import Refusal
from throng.records.plain import to_json
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.mob import Mob
from throng.rules.foes.single import Single


def exact_ending(fight):
    """The chance of victory and the mean length, by following every throw until little is left."""
    states, wins, rounds, steps = {fight: 1.0}, 0.0, 0.0, {}
    while sum(states.values()) > 1e-7:
        before, states = states, Counter()
        for now, chance in before.items():
            first = now.but(round=1)  # with one hero, the round changes nothing
            if first not in steps:
                steps[first] = list(scenes(first, moves_of(first, first[first.turn])[0]))
            for scene, its in steps[first]:
                after = scene.fight.but(round=now.round + scene.fight.round - 1)
                if after.ending:
                    wins += chance * its * (after.ending == "victory")
                    rounds += chance * its * after.round
                else:
                    states[after] += chance * its
    return wins, rounds


def test_the_margins_hold_the_exact_figures_about_95_times_in_100():
    fight = table_of(Alice=ALICE, Foes=FOES["mob"].but(count=3, strikers="d2")).fight
    wins, rounds = exact_ending(fight)
    assert 0.2 < wins < 0.8
    runs = [forecast(fight, 80, seed) for seed in range(40)]
    assert sum(abs(each.wins.value - wins) <= each.wins.margin for each in runs) >= 36
    assert sum(abs(each.rounds.value - rounds) <= each.rounds.margin for each in runs) >= 35
    assert sum(abs(each.lost.value - (1 - wins)) <= each.lost.margin for each in runs) >= 35
    assert sum(each.wins.value for each in runs) / 40 == pytest.approx(wins, abs=0.025)


def test_against_harmless_foes_its_rounds_are_those_of_the_clearing_odds():
    fight = small("mob", weapons=(Weapon(damage="0"),))
    exact = 1 + sum(1 - chance for chance in done(clearing(fight, 3)).chances)
    result = forecast(fight)
    assert abs(result.rounds.value - exact) <= result.rounds.margin
    assert result.verdict == "trivial"


@pytest.mark.parametrize("name", examples())
def test_it_repeats_and_leaves_the_fight_and_other_dice_alone(name):
    fight = example(name)
    saved, dice = to_json(fight), random.getstate()
    first, second = forecast(fight, 10), forecast(fight, 10)
    assert (first.lengths, first.losses) == (second.lengths, second.losses)
    assert not first.stalemates.value
    assert (to_json(fight), random.getstate()) == (saved, dice)


def test_a_fight_that_no_one_can_win_is_a_stalemate():
    fight = table_of(
        Alice=ALICE.but(immune=("piercing",)), Ghost=Single(weapons=BITE, immune=("slashing",))
    ).fight
    assert forecast(fight, 3).verdict == "stalemate"


def test_a_beast_that_flees_is_beaten():
    assert forecast(small("beast", temper="flees", lair=False, held=0, hp=90, max_hp=90), 5).wins.value == 1


def test_groups_not_yet_revealed_stay_out():
    fight = table_of(Alice=ALICE, Rat=Single(max_hp=1, hp=1, weapons=(Weapon(damage="0"),)), Mob=Mob()).fight
    assert forecast(fight.with_fighter(fight[3].but(hidden=True)), 20).wins.value == 1


def test_it_needs_both_sides_and_their_figures():
    with pytest.raises(Refusal, match="standing hero"):
        forecast(table_of(Foes=Mob()).fight)
    fight = small("mob")
    with pytest.raises(Refusal, match="hidden"):
        forecast(fight.with_fighter(fight[3].but(glimpse=fight[3].sheet.glimpse(fight))))


def test_a_margin_is_never_zero():
    assert share(100, 100).margin == pytest.approx(0.037, abs=1e-3)
    assert share(200, 400).margin == pytest.approx(0.049, abs=1e-3)


def test_each_aim_lies_in_its_verdict():
    assert [verdict(aim) for aim in AIMS.values()] == list(AIMS)


def test_neighbours_out_of_order_are_pooled():
    assert rising([(0.1, 1), (0.5, 1), (0.1, 3), (0.9, 1)]) == pytest.approx([0.1, 0.2, 0.2, 0.9])


@pytest.mark.parametrize("kind", FOES)
def test_every_knob_of_every_kind_can_be_turned(kind):
    fight = small(kind)
    assert knobs(fight, fight[3])
    for knob in knobs(fight, fight[3]):
        after = play(Table(fight), knob.revision(fight, knob.now + 1)).fight
        assert {each.name: each.now for each in knobs(after, after[3])}[knob.name] == knob.now + 1


@pytest.mark.parametrize(("name", "difficulty"), [("skeleton-mob", "hard"), ("storyteller-rats", "fair")])
def test_the_balance_gives_the_difficulty_asked_for(name, difficulty):
    fight = example(name)
    knob = knobs(fight, fight.groups[0])[0]
    value = done(Balance(fight, knob).search(difficulty))
    assert forecast(play(Table(fight), knob.revision(fight, value)).fight, 150, seed=-1).verdict == difficulty


def test_the_balance_stops_at_the_end_of_a_knob():
    fight = table_of(Alice=ALICE, Foes=FOES["swarm-x"].but(vigour=None, weapons=(Weapon(damage="20"),))).fight
    balance = Balance(fight, knobs(fight, fight[2])[0])
    assert done(balance.search("trivial")) == 1
    assert balance.tried[1].verdict == "deadly"


def test_the_balance_never_removes_the_last_one_standing():
    fight = small("horde", count=12, fallen=9, weapons=(Weapon(damage="9"),))
    assert done(Balance(fight, knobs(fight, fight[3])[0]).search("trivial")) == 10


@pytest.mark.parametrize(("kind", "wounds"), [("single", {"hp": 4}), ("swarm-x", {"level": 1, "vigour": 8})])
def test_the_balance_makes_a_wounded_foe_tougher_and_keeps_its_wounds(kind, wounds):
    fight = table_of(Alice=ALICE.but(max_hp=30, hp=30), Foes=FOES[kind].but(attacks=1, **wounds)).fight
    for knob in knobs(fight, fight[2]):
        after = play(Table(fight), knob.revision(fight, knob.now + 2)).fight
        left, full = after[2].sheet.gauge(after)
        assert left == full - 2 > fight[2].sheet.gauge(fight)[0]
