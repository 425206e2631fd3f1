"""Clearing odds, against a chain over whole fights that throws every face."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.odds.fights import ALICE, BOB, FOES, small
from tests.support.brute import scenes
from tests.support.play import table_of
from throng.fight.turns import moves_of
from throng.library.examples import example, examples
from throng.odds import clearing as module
from throng.odds.clearing import attackers, clearing, facing, simulated
from throng.odds.forecast import share
from throng.odds.work import done
from throng.records import Refusal
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.berserker import Berserker
from throng.rules.foes.mob import Mob


def by_brute_force(fight, rounds):
    group = fight.groups[0]

    @cache
    def step(sheet, hero):
        now, after = fight.with_fighter(group.but(sheet=sheet)).but(turn=0), Counter()
        if not sheet.gauge(fight)[0]:
            return {sheet: 1.0}
        for scene, chance in scenes(now, moves_of(now, now[hero])[0]):
            after[scene.fight[group.id].sheet] += chance
        return after

    sheets, chances = {group.sheet: 1.0}, []
    for _ in range(rounds):
        for hero in [each.id for each in fight.heroes for _ in range(each.sheet.moves_per_turn)]:
            before, sheets = sheets, Counter()
            for sheet, chance in before.items():
                sheets.update({after: chance * its for after, its in step(sheet, hero).items()})
        chances.append(sum(chance for sheet, chance in sheets.items() if not sheet.gauge(fight)[0]))
    return chances


def assert_agrees(fight, rounds=5):
    odds = done(clearing(fight, fight.groups[0].id, rounds))
    assert not odds.tries
    assert odds.chances == pytest.approx(by_brute_force(fight, rounds), abs=1e-12)
    return odds.chances


@pytest.mark.parametrize("kind", FOES)
def test_every_kind_agrees_with_brute_force(kind):
    assert assert_agrees(small(kind, **({"held": 0} if kind == "beast" else {})))[-1] > 0.01


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.sampled_from(["mob", "swarm", "pack"]),
    st.lists(st.integers(0, 6), min_size=1, max_size=5).filter(any),
    st.booleans(),
    st.booleans(),
)
def test_a_wounded_line_agrees_with_brute_force(kind, hp, shielded, alone):
    temp_hp = (2, *[0] * (len(hp) - 1)) if shielded else ()
    foes = FOES[kind].but(count=len(hp), hp=tuple(hp), max_hp=(6,) * len(hp), temp_hp=temp_hp)
    party = {"Alice": ALICE.but(attacks=2)} if alone else {"Alice": ALICE, "Bob": BOB}
    assert_agrees(table_of(**party, Foes=foes).fight, 3)


@pytest.mark.parametrize("kind", ["mob", "horde"])
def test_an_area_weapon_and_a_berserker_agree_with_brute_force(kind):
    bomber = ALICE.but(weapons=(Weapon("Bomb", 0, "area", "d2 fire"),))
    berserker = Berserker(size="big", weapons=(Weapon("Axe", damage="d2"),))
    assert_agrees(table_of(Alice=bomber, Ulf=berserker, Foes=FOES[kind].but(count=5)).fight, 3)


def test_this_round_counts_only_the_attacks_still_to_come():
    fight = table_of(Alice=ALICE, Bob=BOB.but(attacks=3), Foes=FOES["mob"]).fight
    assert attackers(fight.but(turn=2, spent=1), 2) == [[2, 2], [1, 2, 2, 2]]
    late, whole = (done(clearing(fight.but(turn=turn), 3, 4)).chances for turn in (3, 1))
    assert late == pytest.approx((0, *whole[:3]))


@pytest.mark.parametrize("kind", ["mob", "swarm-5e"])
def test_a_group_that_cannot_be_hurt_is_never_cleared(kind):
    fight = table_of(Alice=ALICE, Foes=FOES[kind].but(immune=("slashing",))).fight
    assert set(done(clearing(fight, 2)).chances) == {0}


@pytest.mark.parametrize("name", examples())
def test_the_examples_are_exact_and_simulation_agrees(name):
    fight, tries = example(name), 150
    group = fight.groups[0]
    exact = done(clearing(fight, group.id, 8))
    guess = done(simulated(facing(fight, group), group, attackers(fight, 8), tries))
    assert not exact.tries
    for ours, true in zip(guess.chances, exact.chances, strict=True):
        assert abs(ours - true) <= 1.5 * share(round(ours * tries), tries).margin  # three deviations


def test_past_the_limit_it_is_simulated_and_says_so(monkeypatch):
    monkeypatch.setattr(module, "MOST_STEPS", 50)
    assert done(clearing(table_of(Alice=ALICE, Foes=Mob(count=4)).fight, 2, 3)).tries == module.TRIES


def test_a_veiled_group_has_no_odds():
    fight = small("mob")
    with pytest.raises(Refusal, match="hidden"):
        done(clearing(fight.with_fighter(fight[3].but(glimpse=fight[3].sheet.glimpse(fight))), 3))
