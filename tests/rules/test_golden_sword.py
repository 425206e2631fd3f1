"""docs/rules/mob.md, swarm.md and pack.md. Fighters' ids count from 1 in the order given."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.cast import asked, hero, hp, mob, pack, swarm
from tests.support.play import begin, play, random_play, seeded, table_of
from throng.fight.action import Action
from throng.fight.flow import NextRound
from throng.fight.roster import Add
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.library.examples import example
from throng.records import Refusal
from throng.records.plain import from_json, to_json
from throng.rules.d20.attack import Attack
from throng.rules.d20.crowd import CrowdRulings, Surround
from throng.rules.d20.line_edits import Recast
from throng.rules.d20.quick import QuickHit
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.mob import Mob
from throng.rules.foes.pack import Hunt, Order, PackRulings
from throng.rules.foes.swarm import Swarm
from throng.rules.model import Fight, Fighter

ATTACK = Attack(1, 2)
BITE_AND_BOW = (Weapon("Bite", 0, "melee", "1"), Weapon("Bow", 0, "ranged", "10"))


def against(foe):
    return table_of(Alice=hero(), Foes=foe)


def trio_against(foe, *rulings):
    return table_of(*rulings, Alice=hero(), Bob=hero(), Cy=hero(), Foes=foe)


def losses(table):
    return [50 - hp(table, each.id) for each in table.fight.heroes]


@pytest.mark.parametrize(
    ("kind", "entries", "order"),
    [
        (swarm, [15, 1, 1], ["Hit (15)", "MOD 1", "Damage 1"]),
        (mob, [15, 1, 1], ["Hit (15)", "Damage 1", "DOM 1"]),
        (pack, [15, 1], ["Hit (15)", "Damage 1"]),
    ],
)
def test_the_order_of_rolls(kind, entries, order):
    assert [roll.result for roll in play(against(kind(8, 8)), ATTACK, *entries).latest.rolls] == order


def test_mod_members_each_take_the_full_damage():
    assert hp(play(against(swarm(8, 8, 8, 8)), ATTACK, 15, 3, 5), 2) == (3, 3, 3, 8)


def test_dom_more_members_each_take_one_less():
    assert hp(play(against(mob(8, 8, 8, 8, 8)), ATTACK, 15, 7, 3), 2) == (1, 2, 3, 4, 8)
    assert play(against(mob(8, 8, 8, 8)), ATTACK, 15, 2, 3).latest.say() == "2 damage, DOM 3: 2, 1, 0, 0."


def test_a_result_explains_itself_in_a_line():
    table = play(table_of(Alice=hero(), Skeletons=mob(7, 6, 8, 8)), ATTACK, 15, 7, 3)
    assert table.latest.say() == "7 damage, DOM 3: 7, 6, 5, 4. Skeletons 1 and 2 fall."


def test_a_hit_on_a_pack_strikes_one_member_and_the_excess_is_lost():
    assert hp(play(against(pack(8, 2, 8)), ATTACK.but(member=1), 15, 7), 2) == (8, 0, 8)


def test_mod_and_dom_may_be_numbers():
    assert hp(play(against(swarm(8, 8, 8, spread="2")), ATTACK, 15, 5), 2) == (3, 3, 8)
    assert hp(play(against(mob(8, 8, 8, spread="1")), ATTACK, 15, 5), 2) == (3, 4, 8)


def test_targets_skip_the_fallen_wrap_round_and_never_repeat():
    assert hp(play(against(mob(8, 0, 8, 8, 0)), ATTACK.but(member=3), 15, 7, 4), 2) == (2, 0, 3, 1, 0)


def test_the_first_target_is_the_first_alive_and_cannot_be_a_fallen_one():
    assert hp(play(against(pack(0, 8, 8)), ATTACK, 15, 7), 2) == (0, 1, 8)
    with pytest.raises(Refusal, match="Foe 1 has already fallen"):
        begin(against(pack(0, 8)), ATTACK.but(member=0))


def test_further_targets_can_be_picked_by_hand():
    table, by_hand = against(mob(8, 8, 0, 8, 8)), ATTACK.but(by_hand=True)
    assert hp(play(table, by_hand, 15, 7, 2, 4, 1), 2) == (1, 3, 0, 8, 2)
    for picks in ([0], [2], [4, 4]):
        with pytest.raises(Refusal, match="picked"):
            begin(table, by_hand, 15, 7, 2, *picks)


def test_hp_can_be_rolled_for_each_member_and_are_at_least_1():
    add = Add(Fighter(name="Bones", sheet=Mob(count=3, hit_points="d8-2")))
    assert hp(play(table_of(), add, 8, 1, 5), 1) == (6, 1, 3)


@given(
    before=st.lists(st.integers(0, 20), min_size=1, max_size=30).filter(any),
    kind=st.sampled_from([mob, swarm]),
    damage=st.integers(0, 25),
    spread=st.integers(1, 40),
    response=st.sampled_from(["weak", "resistant", "immune"]),
    typed=st.booleans(),
    data=st.data(),
)
def test_any_hit_matches_a_walk_down_the_line(before, kind, damage, spread, response, typed, data):
    first = data.draw(st.sampled_from([at for at, left in enumerate(before) if left]))
    expected, share, hits = list(before), damage, spread + (kind is mob)
    for at in [*range(first, len(before)), *range(first)]:
        if before[at] and hits:
            taken = {"weak": share * 2, "resistant": share // 2, "immune": 0}[response] if typed else share
            expected[at] = max(0, before[at] - taken)
            share, hits = max(0, share - (kind is mob)), hits - 1
    table = table_of(Foes=kind(*before, spread="d40", **{response: ("fire",)}))
    table = play(table, QuickHit(0, 1, first), (damage,), (0 if typed else 1,), spread)
    assert list(hp(table, 1)) == expected
    assert set(table.latest.events[-1].fallen) == {
        at for at, was in enumerate(before) if was > expected[at] == 0
    }


@pytest.mark.parametrize(("kind", "sides"), [(swarm, 10), (mob, 6)])
def test_one_die_says_how_many_strike(kind, sides):
    assert asked(begin(trio_against(kind(*[8] * 20)), Surround(4))).dice == (sides,)


def test_strikers_are_dealt_round_starting_one_further_each_round():
    table, rounds = trio_against(mob(*[8] * 9, damage="1")), []
    for _ in range(4):
        rounds.append(losses(play(table, Surround(4), 4, (2,), 15, 15)))
        table = play(table, NextRound())
    assert rounds == [[2, 1, 1], [1, 2, 1], [1, 1, 2], [2, 1, 1]]


def test_no_more_strike_than_live():
    assert losses(play(trio_against(mob(8, 0, 8, damage="1")), Surround(4), 6, 15, 15)) == [1, 1, 0]


def test_strikers_can_be_aimed():
    table = trio_against(mob(8, 8, 8, damage="1"))
    assert losses(play(table, Surround(4, aimed=(3,)), 3, (3,))) == [0, 0, 3]


def test_a_groups_attacks_land_at_once():
    table = table_of(Alice=hero(1), Bob=hero(), Foes=mob(8, 8, 8, 8, damage="1"))
    assert losses(play(table, Surround(3), 4, (2,), (2,))) == [50, 2]


def test_rolled_for_each_hero_no_member_attacks_twice():
    table = trio_against(mob(*[8] * 7, damage="1"), CrowdRulings(per_hero=True))
    assert losses(play(table, Surround(4), 5, 6, (5,), (2,))) == [5, 2, 0]


def test_a_batch_can_be_faces_or_a_count_with_its_20s():
    table = against(mob(8, 8, 8, damage="d6+1"))
    assert losses(play(table, Surround(2), 3, 10, 9, 20, 2, 4)) == [3 + 10]
    assert losses(play(table, Surround(2), 3, (2, 1), 2, 4)) == [3 + 10]
    assert losses(play(table, Surround(2), 3, (3,), (11,))) == [11 + 3]


def test_every_living_member_of_a_pack_attacks():
    table = begin(against(pack(8, 0, 8, 8)), Hunt(2))
    assert asked(table).count == 3


def orders(*plan):
    return Hunt(4, orders=tuple(Order(member, *order) for member, order in enumerate(plan)))


def test_two_in_melee_on_one_hero_flank_and_one_alone_does_not():
    table, hunt = trio_against(pack(8, 8, 8, damage="1")), orders((1, "melee"), (1, "melee"), (2, "melee"))
    assert losses(play(table, hunt, 8, 7, 9)) == [1, 0, 0]


def test_a_shooter_neither_flanks_nor_gains_from_a_flank():
    table = trio_against(pack(8, 8, 8, weapons=BITE_AND_BOW))
    assert losses(play(table, orders((1, "melee"), (1, "ranged"), (1, "hold")), 9, 10)) == [10, 0, 0]
    assert losses(play(table, orders((1, "melee"), (1, "melee"), (1, "ranged")), 8, 8, 9)) == [2, 0, 0]


def test_a_charge_adds_2_and_only_from_outside_melee():
    table = play(trio_against(pack(8, damage="d6")), orders((1, "charge")), 15, 3)
    assert losses(table) == [5, 0, 0]
    with pytest.raises(Refusal, match="already in melee"):
        begin(table, orders((2, "charge")))


def test_a_member_that_a_hero_has_attacked_in_melee_cannot_charge():
    table = play(against(pack(8, 8)), ATTACK, 2)
    assert [order.mode for order in Hunt(2).plan(table.fight)] == ["melee", "charge"]


def test_only_the_first_of_a_members_attacks_is_the_charge():
    assert losses(play(against(pack(8, damage="1", attacks=2)), Hunt(2), 15, 15)) == [4]


def test_the_packs_figures_are_rulings():
    table = trio_against(pack(8, damage="1"), PackRulings(flankers=1, flank=5, charge=7))
    assert losses(play(table, orders((1, "charge")), 5)) == [8, 0, 0]


def test_the_suggestion_mixes_modes_and_makes_flanks():
    plan = Hunt(4).plan(trio_against(pack(*[8] * 5, weapons=BITE_AND_BOW)).fight)
    assert [order.hero for order in plan if order.mode == "charge"] == [1, 1, 2, 2]
    assert [order.member for order in plan if order.mode == "ranged"] == [2]


def test_a_group_can_be_run_as_another_kind_with_its_wounds():
    sheet = play(against(mob(0, 3, 8, spread="d6")), Recast(2, "swarm")).fight[2].sheet
    assert (type(sheet), sheet.hp, sheet.spread, sheet.strikers) == (Swarm, (0, 3, 8), "d6", "d10")


@pytest.mark.parametrize("name", ["skeleton-mob", "wasp-swarm", "wolf-pack"])
@pytest.mark.parametrize("seed", range(4))
def test_random_play_ends_and_keeps_the_fight_sound(name, seed):
    for table in random_play(Table(example(name)), seed):
        fight = table.fight
        assert from_json(Fight, to_json(fight)) == fight
        assert fight.ending or fight[fight.turn].active
    assert fight.ending


def ending_with_app_dice(name, seed):
    table, dice = Table(example(name)), seeded(seed)
    while not (fight := table.fight).ending:
        table = table.advance(Action(moves_of(fight, fight[fight.turn])[0], dice="app"), dice)
    return fight.ending


def test_the_party_usually_beats_the_skeletons():
    assert [ending_with_app_dice("skeleton-mob", seed) for seed in range(40)].count("victory") >= 30
