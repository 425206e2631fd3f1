"""docs/rules/hero.md and single.md. Fighters' ids count from 1 in the order given."""

import pytest

from tests.support.cast import asked, hero, hp, mob, pack, single
from tests.support.play import REAL, begin, play, table_of
from throng.dice.d20 import net_edge
from throng.fight.action import Action
from throng.fight.flow import SetNeeds
from throng.fight.roster import Harm
from throng.fight.table import Dice
from throng.fight.turns import moves_of
from throng.records import Refusal
from throng.records.plain import dump, load
from throng.rules.d20.attack import Attack
from throng.rules.d20.crowd import Surround
from throng.rules.d20.damage import D20Rulings
from throng.rules.d20.line_edits import SetMember
from throng.rules.d20.quick import Area, QuickHit
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.pack import Hunt
from throng.rules.foes.single import Assail, OneAttack
from throng.rules.foes.swarm_5e import Swarm5e
from throng.rules.foes.swarm_x import SwarmX
from throng.rules.model import Sheet

ATTACK = Attack(1, 2)
MISS, HIT, CRITICAL = (0,), (1,), (2,)
DOUBLED, MAXIMUM = (0,), (1,)
DONE = (1,)


def duel(*rulings, alice=None, **ogre):
    return table_of(*rulings, Alice=alice or hero(), Ogre=single(**ogre))


def lost(table, id=2):
    return 50 - hp(table, id)


def hitting_faces(table, command=ATTACK):
    return [face for face in range(1, 21) if begin(table, command, face).waiting]


@pytest.mark.parametrize(("bonus", "defence", "lowest"), [(2, 11, 9), (0, 10, 10), (-3, 10, 13)])
def test_an_attack_hits_when_it_reaches_defence(bonus, defence, lowest):
    assert hitting_faces(duel(alice=hero(bonus=bonus), defence=defence)) == [*range(lowest, 21)]
    assert hitting_faces(duel(alice=hero(defence=defence), bonus=bonus), Assail(2)) == [*range(lowest, 21)]


def test_a_natural_1_misses_and_a_natural_20_hits():
    assert hitting_faces(duel(alice=hero(bonus=30))) == [*range(2, 21)]
    assert hitting_faces(duel(defence=40)) == [20]
    assert hitting_faces(duel(D20Rulings("off"), defence=40)) == [20]


def test_needs_replaces_bonus_and_defence_for_that_pair_until_it_is_emptied():
    table = play(duel(alice=hero(bonus=5), defence=8), SetNeeds(1, 2, 14))
    assert hitting_faces(table)[0] == 14
    assert hitting_faces(play(table, ATTACK, 2))[0] == 14
    assert hitting_faces(table, ATTACK.but(bonus=3))[0] == 11
    assert hitting_faces(table, Assail(2))[0] == 10
    assert hitting_faces(play(table, SetNeeds(1, 2, None)))[0] == 3


def test_flanking_still_counts_with_needs():
    table = play(table_of(Alice=hero(), Wolves=pack(9, 9, bonus=7)), SetNeeds(2, 1, 14))
    assert asked(begin(table, Hunt(2))).test.needed == 12


def test_the_table_can_call_the_outcome():
    assert lost(play(duel(), ATTACK, MISS)) == 0
    assert lost(play(duel(), ATTACK, HIT, 5)) == 5
    assert lost(play(duel(), ATTACK, CRITICAL, DOUBLED, 5)) == 10


@pytest.mark.parametrize(
    ("setting", "entries", "damage"),
    [
        ("choose", [DOUBLED, 3], 10),
        ("choose", [MAXIMUM], 10),
        ("doubled", [4], 12),
        ("maximum", [], 10),
        ("dice twice", [4, 7], 13),
        ("off", [4], 6),
    ],
)
def test_criticals(setting, entries, damage):
    assert lost(play(duel(D20Rulings(setting), alice=hero(damage="d8+2")), ATTACK, 20, *entries)) == damage


def test_foes_and_one_tap_rolls_take_the_doubled_total():
    assert lost(play(duel(damage="d8+1"), Assail(2), 20, 3), 1) == 8
    assert lost(duel().play(ATTACK, Dice(lambda sides: 20 if sides == 20 else 3))) == 6


def test_a_fixed_critical_binds_foes_too():
    assert lost(play(duel(D20Rulings("maximum"), damage="d8+1"), Assail(2), 20), 1) == 9


@pytest.mark.parametrize("faces", [(3, 15), (15, 3)])
def test_advantage_keeps_the_better_and_disadvantage_the_worse(faces):
    assert lost(play(duel(), ATTACK.but(edge="advantage"), *faces, 4)) == 4
    assert lost(play(duel(), ATTACK.but(edge="disadvantage"), *faces)) == 0


def test_only_the_kept_die_can_be_a_natural():
    assert lost(play(duel(), ATTACK.but(edge="disadvantage"), 20, 15, 4)) == 4
    assert lost(play(duel(), ATTACK.but(edge="advantage"), 1, 15, 4)) == 4


def test_advantage_and_disadvantage_cancel():
    assert net_edge(["advantage", "advantage", "disadvantage"]) == "normal"
    assert net_edge(["normal", "advantage", "advantage"]) == "advantage"


@pytest.mark.parametrize(
    ("lists", "damage"),
    [
        ([], 7),
        (["weak"], 14),
        (["resistant"], 3),
        (["immune"], 0),
        (["weak", "resistant"], 7),
        (["weak", "immune"], 0),
    ],
)
def test_responses_to_a_damage_type(lists, damage):
    responses = dict.fromkeys(lists, ("Fire",))
    assert lost(play(duel(alice=hero(damage="d8 FIRE damage"), **responses), ATTACK, 15, 7)) == damage
    assert lost(play(duel(alice=hero(**responses), damage="d8 fire"), Assail(2), 15, 7), 1) == damage


def test_each_part_has_its_own_type():
    table = duel(alice=hero(damage="d8 slashing, d6 fire"), resistant=("slashing",), weak=("fire",))
    assert lost(play(table, ATTACK, 15, 5, 3)) == 2 + 6


def test_the_order_is_critical_then_taper_then_response():
    table = table_of(Alice=hero(damage="d8 fire"), Bones=mob(20, 20, 20, 20, resistant=("fire",)))
    assert hp(play(table, ATTACK, 20, DOUBLED, 5, 3), 2) == (15, 16, 16, 17)  # 10, 9, 8, 7, each halved


def test_the_taper_comes_off_the_first_part_then_the_next():
    table = table_of(Alice=hero(damage="d8 slashing, d6 fire"), Bones=mob(*[20] * 5, weak=("fire",)))
    assert hp(play(table, ATTACK, 15, 2, 3, 4), 2) == (12, 13, 14, 16, 18)


def test_damage_is_never_below_0():
    assert hp(play(duel(alice=hero(damage="d4-3"), hp=10), ATTACK, 15, 1), 2) == 10


def test_a_batch_of_hits_is_floored_and_halved_hit_by_hit():
    table = table_of(Alice=hero(), Bones=mob(8, 8, damage="d4-2"))
    assert lost(play(table, Surround(2), 2, (2,), 1, 4), 1) == 2
    table = table_of(Alice=hero(resistant=("fire",)), Bones=mob(8, 8, damage="d4 fire"))
    assert lost(play(table, Surround(2), 2, (2,), 3, 3), 1) == 2


def test_temporary_hp_are_lost_first():
    sheet = play(duel(alice=hero(temp_hp=5)), Assail(2), 15, 3).fight[1].sheet
    assert (sheet.temp_hp, sheet.hp) == (2, 50)
    sheet = play(duel(temp_hp=5), ATTACK, 15, 8).fight[2].sheet
    assert (sheet.temp_hp, sheet.hp) == (0, 47)
    table = play(table_of(Alice=hero(), Bones=mob(8, 8)), SetMember(2, 1, 20, 8, 4))
    assert hp(play(table, ATTACK, 15, 7, 1), 2) == (1, 6)


def test_a_hero_at_0_is_down_and_no_longer_a_target():
    table = play(table_of(Alice=hero(3), Bob=hero(), Ogre=single()), Assail(3, aimed=(1,)), 15, 8)
    assert hp(table, 1) == 0
    assert lost(play(table, Assail(3, aimed=(1,)), 15, 8), 2) == 8
    with pytest.raises(Refusal, match="Alice: out of the fight"):
        begin(table, Attack(1, 3))


def test_one_off_extra_dice_join_the_first_part_unless_typed():
    table = duel(alice=hero(damage="d8 slashing"), resistant=("slashing",))
    assert lost(play(table, ATTACK.but(extra="d6"), 15, 3, 3)) == 3
    assert lost(play(table, ATTACK.but(extra="d6 fire"), 15, 3, 3)) == 1 + 3


def test_a_heros_target_and_weapon_are_remembered():
    alice = hero(weapons=(Weapon(), Weapon("Bow", reach="ranged")))
    table = play(table_of(Alice=alice, Imp=single(), Bones=mob(8, 8)), Attack(1, 3, 1, weapon=1), 2)
    assert moves_of(table.fight, table.fight[1])[0] == Attack(1, 3, 1, weapon=1)
    table = play(table, Harm(3, 1), (8,))
    assert moves_of(table.fight, table.fight[1])[0] == Attack(1, 3, None, weapon=1)


def test_an_area_attack_hits_those_caught_and_halves_for_those_who_saved():
    table = table_of(Di=hero(reach="area"), Bones=mob(20, 20, 20, 20))
    assert hp(play(table, Area(1, 2, 0), 7, 0, 1, 3, DONE, 1, DONE), 2) == (13, 17, 20, 13)


def test_the_share_after_a_save_is_a_ruling_and_comes_before_weakness():
    table = duel(D20Rulings(saved_percent=25), alice=hero(damage="d8 fire"), weak=("fire",))
    assert lost(play(table, Area(1, 2, 0), 7, (1,))) == 2


def test_a_save_halves_the_total_and_not_each_part():
    assert lost(play(duel(alice=hero(damage="d8 cold, d8 fire")), Area(1, 2, 0), 3, 3, (1,))) == 3


def test_one_area_roll_can_catch_several_groups():
    table = table_of(Di=hero(), Ogre=single(), Bones=mob(8, 8))
    table = play(table, Area(1, 2, 0), 6, (0,), (1,), 1, DONE, DONE)
    assert (lost(table), hp(table, 3)) == (6, (8, 2))


def test_quick_entry_asks_for_a_type_only_where_it_matters():
    assert lost(play(duel(), QuickHit(1, 2), (6,))) == 6
    assert lost(play(duel(weak=("fire",)), QuickHit(1, 2), (6,), (0,))) == 12
    assert lost(play(duel(weak=("fire",)), QuickHit(1, 2), (6,), (1,))) == 6


def test_a_single_foe_wastes_no_attack_on_the_fallen():
    table = play(table_of(Alice=hero(3), Bob=hero(), Ogre=single(attacks=2)), Assail(3), 15, 4, 15, 5)
    assert (hp(table, 1), lost(table, 2)) == (0, 5)


def in_melee_with_both():
    table = table_of(Alice=hero(), Bob=hero(), Ogre=single(attacks=2))
    return play(play(table, Attack(1, 3), 2), Attack(2, 3), 2)


def test_a_single_foes_attacks_go_round_those_in_melee():
    table = play(in_melee_with_both(), Assail(3), 15, 4, 15, 5)
    assert (lost(table, 1), lost(table, 2), table.fight.round) == (4, 5, 2)


@pytest.mark.parametrize("second", [OneAttack(3), Assail(3)])
def test_they_go_round_just_the_same_when_made_one_at_a_time(second):
    table = play(play(in_melee_with_both(), OneAttack(3), 15, 4), second, 15, 5)
    assert (lost(table, 1), lost(table, 2), table.fight.round) == (4, 5, 2)


def test_the_log_shows_each_rolls_dice_and_working():
    table = duel(alice=hero(bonus=2, damage="2d6+1"), defence=11).advance(Action(ATTACK, dice="real"), REAL)
    table = table.enter(1, REAL, (15,)).enter(1, REAL, (3, 4))
    assert [str(roll) for roll in table.latest.rolls] == [
        "To hit: Hit (15) · d20 [15] +2 = 17 against Defence 11",
        "Damage 8 · 2d6 [3, 4] +1",
    ]


@pytest.mark.parametrize(
    ("responses", "type", "damage"),
    [
        ({"resistant": ("nonmagical slashing",)}, "slashing", 3),
        ({"resistant": ("nonmagical slashing",)}, "silvered slashing", 3),
        ({"resistant": ("nonmagical slashing",)}, "magic slashing", 7),
        ({"resistant": ("nonmagical slashing",)}, "piercing", 7),
        ({"immune": ("Non-magical unsilvered slashing",)}, "Magical Slashing", 7),
        ({"immune": ("Non-magical unsilvered slashing",)}, "silver slashing", 7),
        ({"immune": ("Non-magical unsilvered slashing",)}, "adamantine slashing", 0),
        ({"resistant": ("slashing",)}, "magic slashing", 3),
        ({"weak": ("bludgeoning",)}, "magic bludgeoning", 14),
        ({"weak": ("silver",)}, "silvered piercing", 14),
        ({"weak": ("silver",)}, "piercing", 7),
        ({"weak": ("magic piercing",)}, "piercing", 7),
        ({"weak": ("cold", "damage")}, "cold iron", 7),
    ],
)
def test_a_weapons_quality_gets_past_only_what_names_it(responses, type, damage):
    assert lost(play(duel(alice=hero(damage=f"d8 {type}"), **responses), ATTACK, 15, 7)) == damage


def test_magic_does_not_change_what_swarms_make_of_a_type():
    assert (Swarm5e().response("magic slashing"), SwarmX().response("magic blast")) == ("resistant", "weak")


def test_extra_dice_of_a_magic_weapons_type_are_magic_too():
    table = duel(alice=hero(damage="d8 magic piercing"), immune=("nonmagical piercing",))
    assert lost(play(table, Attack(1, 2, extra="d6 piercing"), 15, 7, 3)) == 10


def test_quick_entry_tells_a_plain_weapon_from_a_magic_one():
    table = duel(resistant=("nonmagical slashing",))
    assert [lost(play(table, QuickHit(1, 2), (6,), (type,))) for type in (0, 1)] == [3, 6]


def test_a_long_list_of_types_keeps_the_usual_answer_in_view():
    table = duel(immune=("nonmagical unsilvered slashing", "acid", "cold", "fire", "poison", "thunder"))
    assert asked(begin(table, QuickHit(1, 2), (6,))).options[:3] == ("Any other", "Plain slashing", "Acid")
    assert [lost(play(table, QuickHit(1, 2), (6,), (type,))) for type in (0, 1)] == [6, 0]


CLAW, BITE, ROCK, TAIL = range(4)
TROLL = single(
    attacks=3,
    routines="bite, 2 Claws; 2 × Rock",
    weapons=(
        Weapon("Claw", damage="1"),
        Weapon("Bite (at night)", damage="10"),
        Weapon("Rock", reach="ranged", damage="4"),
        Weapon("Tail", damage="7"),
    ),
)


def trolls_turn():
    return play(table_of(Alice=hero(), Troll=TROLL), ATTACK, MISS)


@pytest.mark.parametrize(
    ("weapon", "attacks", "damage", "summary"),
    [
        (CLAW, 3, 12, "Bite (at night), 2 × Claw → Alice"),
        (BITE, 3, 12, "Bite (at night), 2 × Claw → Alice"),
        (ROCK, 2, 8, "2 × Rock +0, 4 → Alice"),
        (TAIL, 1, 7, "Tail +0, 7 → Alice"),
    ],
)
def test_the_chosen_weapon_picks_the_routine(weapon, attacks, damage, summary):
    move = Assail(2, weapon=weapon)
    table = play(trolls_turn(), move, *[HIT] * attacks)
    assert (lost(table, 1), table.fight.round, move.summary(table.fight)) == (damage, 2, summary)


@pytest.mark.parametrize(
    ("first", "rest", "damage"), [(CLAW, 2, 12), (BITE, 2, 12), (ROCK, 1, 8), (TAIL, 0, 7)]
)
@pytest.mark.parametrize("singly", [False, True])
def test_a_routine_begun_with_any_weapon_is_finished_with_the_rest(first, rest, damage, singly):
    table = play(trolls_turn(), OneAttack(2, weapon=first), HIT)
    for hits in [1] * rest if singly else [rest] * bool(rest):
        table = play(table, moves_of(table.fight, table.fight[2])[singly], *[HIT] * hits)
    assert (lost(table, 1), table.fight.round, table.fight.turn) == (damage, 2, 1)


@pytest.mark.parametrize(
    ("routines", "cause"),
    [
        ("Bite, 2 Horns", "no weapon called “Horns”"),
        ("Bite, Claw", "2 attacks, but “Attacks a turn” is 3"),
        ("999999 Claws", "1 to 20 times"),
        (";", "Name its weapons"),
    ],
)
def test_a_routine_that_does_not_fit_is_refused(routines, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        load(Sheet, dump(TROLL.but(routines=routines)))
    assert refusal.value.path == ("routines",)


def test_a_single_foes_attacks_are_told_as_one_total():
    table = play(duel(attacks=3), Assail(2), 15, 4, 2, 15, 5)
    assert table.latest.say() == "Ogre: 3 attacks, 2 hits. Alice takes 4. Alice takes 5."


def test_a_foes_area_weapon_rolls_no_attack_and_asks_who_saved():
    heroes = {"Alice": hero(), "Bob": hero(resistant=("fire",)), "Cy": hero()}
    table = table_of(**heroes, Drake=single(attacks=2, reach="area", damage="d12 fire"))
    assert play(table, Assail(4), 11, (0,), (1,), (2,)).latest.say() == "Alice takes 11. Bob takes 2."
    assert play(table, Assail(4, aimed=(3,)), 11, (1,)).latest.say() == "Cy takes 5."
