"""The beast and the berserker, rule by rule. Alice is fighter 1, Bob 2, Cy 3 and the bear 4."""

import pytest

from tests.support.cast import asked, hero, hp, mob, pack, single
from tests.support.play import begin, play, seeded, table_of
from throng.fight.flow import GiveTurn, NextRound, Restart, Skip
from throng.fight.roster import Harm, Heal, PartMelee, Remove
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.fight.view import snapshot
from throng.records import Refusal
from throng.rules.d20.attack import Attack
from throng.rules.d20.quick import Area, QuickHit
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.beast import Beast, BeastRulings, Special
from throng.rules.foes.beast.attacks import Attach, Bolt, Charge, DiveBomb, Other, Pounce, Rampage, Worry
from throng.rules.foes.beast.holds import BreakFree, GetUp
from throng.rules.foes.beast.kind import Floor, Land, TakeWing
from throng.rules.foes.berserker import Berserker, Frenzy
from throng.rules.foes.swarm_5e import Swarm5e
from throng.rules.foes.swarm_x import SwarmX
from throng.rules.model import Melee

ALICE, BOB, CY = (1, 0), (2, 0), (3, 0)
GROUND = ("pounce", "charge", "attach")


def den(*rulings, near=(), alice=None, **figures):
    """A bear of power 5 and 40 HP, with d6 claws and no points held."""
    bear = Beast(**{"size": "enormous", "held": 0, "specials": GROUND} | figures)
    table = table_of(*rulings, Alice=alice or hero(), Bob=hero(), Cy=hero(reach="ranged"), Bear=bear)
    return Table(table.fight.but(melees=tuple(Melee(id, 4) for id in near)))


def power(table, id=4):
    return table.fight[id].sheet.power(table.fight)


def held(table, id=4):
    return table.fight[id].sheet.in_hand(table.fight)


def states(table, id):
    return [each.words(table.fight) for each in table.fight[id].conditions]


def moves(table, id=4):
    return [type(move) for move in moves_of(table.fight, table.fight[id])]


@pytest.mark.parametrize(
    ("traits", "total"),
    [
        *(({"size": size}, total) for size, total in {"small": -1, "medium": 0, "big": 1}.items()),
        *(({"size": size}, total) for size, total in {"very big": 3, "enormous": 5, "huge": 8}.items()),
        ({"ferocity": "unusual"}, 1),
        ({"ferocity": "unfathomable"}, 2),
        ({"protecting": True}, 3),
        ({"lair": True}, 1),
        ({"natural": True}, 1),
        ({"supernatural": True}, 3),
        ({"hp": 39}, 1),
        ({"hp": 21}, 1),
        ({"hp": 20}, 2),
        ({"size": "small", "lair": True, "protecting": True, "hp": 1}, 5),
    ],
)
def test_power_is_the_sum_of_the_traits(traits, total):
    assert power(den(**{"size": "medium"} | traits)) == total


def test_power_follows_wounds_and_healing():
    table = play(den(), Harm(4), (20,))
    assert table.latest.say() == "Bear takes 20. Bear: power rises to 7."
    assert table.latest.events[-1].secret
    assert power(play(table, Heal(4), (20,))) == 5


def test_the_rulings_on_power_can_be_edited():
    assert power(den(BeastRulings(medium=2, badly_percent=25), size="medium", hp=11)) == 3
    assert power(den(BeastRulings(badly_percent=25), hp=10)) == 7


def test_each_hero_given_points_suffers_one_attack_at_those_points():
    table = den(near=(1, 2))
    assert Rampage(4).deal(table.fight) == {ALICE: 3, BOB: 2}
    assert asked(begin(table, Rampage(4))).test.working() == "+3 power"
    table = play(table, Rampage(4), 7, 4, 7)
    assert [hp(table, id) for id in (1, 2, 3)] == [43, 50, 50]


def test_with_no_one_in_melee_it_goes_all_on_one_and_engages():
    table = play(den(), Rampage(4), 20, 1)
    assert (hp(table, 1), table.fight.melees) == (38, (Melee(1, 4),))


@pytest.mark.parametrize(("size", "needed", "left"), [("medium", 10, 47), ("small", 11, 48)])
def test_at_power_0_or_below_it_makes_one_attack_at_that_modifier(size, needed, left):
    table = den(size=size, near=(1, 2))
    assert asked(begin(table, Rampage(4))).test.needed == needed
    assert hp(play(table, Rampage(4), 15, 3), 1) == left


def test_dealing_by_taps():
    fight, move = den(near=(1, 2)).fight, Rampage(4)
    assert move.tapped(fight, CY).deal(fight) == {ALICE: 2, BOB: 2, CY: 1}
    keeping = move.holding_one(fight)
    assert (keeping.kept(fight), keeping.tapped(fight, BOB).deal(fight)) == (1, {ALICE: 2, BOB: 3})
    one = move.tapped(fight, BOB).all_on_one(fight)
    assert (one.deal(fight), one.tapped(fight, BOB), one.all_on_one(fight).deal(fight)) == (
        {BOB: 5},
        one,
        {CY: 5},
    )
    even = one.evenly(fight)
    assert even.deal(fight) == {ALICE: 3, BOB: 2}
    assert even.evenly(fight).deal(fight) == {ALICE: 2, BOB: 2, CY: 1}


def test_more_points_than_it_has_are_refused():
    with pytest.raises(Refusal, match="Bear has 5 points, and 6 are dealt"):
        begin(den(), Rampage(4).dealing({ALICE: 6}))


def test_held_points_strike_a_newcomer_first_and_only_once():
    table = play(den(), Rampage(4).dealing({CY: 1}), 2)
    assert held(table) == 4
    table = play(table, Attack(1, 4), (3,), 7, 2, 15, 8)
    assert (hp(table, 1), hp(table, 4), held(table)) == (45, 32, 1)
    assert asked(begin(table, Attack(1, 4))).purpose == "To hit"
    assert held(play(table, Attack(2, 4), (0,), 2)) == 1


def test_before_its_first_turn_all_points_are_held_and_its_turn_ends_that():
    table = den(held=None)
    assert held(table) == 5
    assert asked(begin(table, Attack(3, 4))).purpose == "To hit"  # an archer does not come near
    assert held(play(table, NextRound())) == 0
    assert held(play(play(table, GiveTurn(4)), Skip(4))) == 0
    assert held(play(play(table, NextRound()), Restart())) == 5


def test_a_hero_felled_on_the_way_in_does_not_strike():
    table = play(den(held=None, alice=hero(3)), Attack(1, 4), (5,), 10, 1)
    assert (hp(table, 1), hp(table, 4)) == (0, 40)


def test_app_dice_spend_all_held_points_unless_the_ruling_asks():
    assert held(den(held=None).play(Attack(1, 4), seeded(1))) == 0
    table = den(BeastRulings(ask_held=True), held=None).play(Attack(1, 4), seeded(1))
    assert asked(table).purpose == "Bear on Alice"


def test_it_can_hold_everything_and_a_special_leaves_nothing():
    table = play(den(), Rampage(4).dealing({}))
    assert (held(table), table.fight.melees) == (5, ())
    assert held(play(table, Attach(4), 2)) == 0


def test_it_has_only_its_own_specials_and_offers_its_usual_one_first():
    assert moves(den(specials=("charge",))) == [Rampage, Charge]
    assert moves(den(usual="attach")) == [Attach, Rampage, Pounce, Charge]
    with pytest.raises(Refusal, match="Bear cannot pounce: it has no such attack"):
        begin(den(specials=()), Pounce(4))


def test_a_pounce_follows_the_free_attack_at_the_power_that_leaves():
    table = play(den(), Pounce(4, aimed=(2,)), 15, 8, 4, 2)
    assert (hp(table, 4), hp(table, 2), states(table, 2)) == (32, 42, ["pinned"])
    assert states(play(den(), Pounce(4), 2, 4), 1) == []


def test_a_beast_killed_by_the_free_attack_does_not_pounce():
    table = play(den(hp=3), Pounce(4), 15, 8)
    assert (table.fight.ending, hp(table, 1)) == ("victory", 50)


def test_a_pounce_on_the_unaware_needs_no_roll():
    table = play(den(), Pounce(4, unaware=True), 3)
    assert (hp(table, 1), states(table, 1)) == (42, ["pinned"])


def test_a_charge_divides_its_power_and_knocks_down_those_hit():
    table = play(den(), Charge(4, aimed=(1, 3)), 7, 1, 7)
    assert [(hp(table, id), states(table, id)) for id in (1, 3)] == [(46, ["knocked down"]), (50, [])]
    with pytest.raises(Refusal, match="every point must be dealt"):
        begin(den(), Charge(4).dealing({ALICE: 1}))


def test_an_attached_beast_only_deals_its_automatic_damage():
    table = play(den(temper="flees"), Attach(4), 5, 1)
    assert (hp(table, 1), states(table, 1), moves(table)) == (44, ["gripped"], [Worry])
    assert hp(play(table, Worry(4), 6), 1) == 33
    with pytest.raises(Refusal, match="it is attached"):
        begin(table, Rampage(4))
    assert states(play(den(), Attach(4), 4), 1) == []


@pytest.mark.parametrize("state", ["pinned", "gripped"])
@pytest.mark.parametrize(
    "end", [(Harm(4), (99,)), (Harm(1), (99,)), (PartMelee(1),), (Remove(4),), (Bolt(4),)]
)
def test_a_hold_ends_when_either_falls_or_leaves(state, end):
    table = play(den(), Floor(4, 1, state))
    assert (states(table, 1), states(play(table, *end), 1)) == ([state], [])


def test_a_pin_ends_when_the_beast_leaps_on_another():
    table = play(play(den(), Floor(4, 1)), Pounce(4, aimed=(2,), unaware=True), 1)
    assert (states(table, 1), states(table, 2)) == ([], ["pinned"])


@pytest.mark.parametrize("state", ["pinned", "gripped", "knocked down"])
def test_the_floored_attack_at_disadvantage(state):
    assert asked(begin(play(den(), Floor(4, 1, state)), Attack(1, 4))).test.edge == "disadvantage"


def test_getting_up_takes_the_whole_action_and_waits_for_a_pin():
    table = play(den(alice=hero(attacks=2)), Floor(4, 1, "knocked down"))
    assert moves(table, 1)[-1] is GetUp
    risen = play(table, GetUp(1))
    assert (states(risen, 1), risen.fight.turn) == ([], 2)
    with pytest.raises(Refusal, match="must break free first"):
        begin(play(table, Floor(4, 1)), GetUp(1))


@pytest.mark.parametrize(
    ("rulings", "modifier", "face", "free"),
    [
        (BeastRulings(), 2, 10, True),  # 10 + half of 5, rounded down
        (BeastRulings(), 2, 9, False),
        (BeastRulings(), 11, 1, True),
        (BeastRulings(escape_base=16, escape_percent=100), 0, 20, False),
    ],
)
def test_breaking_free(rulings, modifier, face, free):
    table = play(den(rulings, alice=hero(fight_modifier=modifier)), Floor(4, 1, "gripped"))
    assert moves(table, 1)[-1] is BreakFree
    table = play(table, BreakFree(1, 4), face)
    assert (not states(table, 1), table.fight.turn) == (free, 2)


@pytest.mark.parametrize(("modifier", "attacks"), [(-2, 1), (0, 1), (3, 3)])
def test_a_dive_gives_opportunities_first(modifier, attacks):
    table = den(specials=("dive-bomb",), alice=hero(fight_modifier=modifier))
    table = play(table, DiveBomb(4), *[15, 2] * attacks, 4, 3)
    assert (hp(table, 4), hp(table, 1), table.fight.melees) == (40 - 2 * attacks, 41, ())


def test_aloft_it_cannot_rampage_and_melee_cannot_reach_it():
    table = den(specials=("dive-bomb",), held=None)
    assert (moves(table), moves(table, 1), moves(table, 3)[0], held(table)) == ([DiveBomb], [], Attack, 0)
    for move in (Attack(1, 4), Rampage(4)):
        with pytest.raises(Refusal, match="in the air"):
            begin(table, move)
    landed = play(table, Land(4))
    assert (moves(landed), moves(play(landed, TakeWing(4)))) == ([Rampage, DiveBomb], [DiveBomb])


@pytest.mark.parametrize("turns", [1, 2])
def test_a_natural_1_grounds_it_through_its_next_turn(turns):
    table = play(den(BeastRulings(crash_turns=turns), specials=("dive-bomb",)), GiveTurn(4))
    assert play(table, DiveBomb(4), 2, 2).fight[4].sheet.aloft
    table = play(table, DiveBomb(4), 2, 1)
    for _ in range(turns):
        assert (moves(table), moves(table, 1)[0]) == ([Rampage], Attack)
        table = play(play(table, GiveTurn(4)), Rampage(4), 2)
    assert (moves(table), table.fight.melees) == ([DiveBomb], ())


def test_another_special_has_its_own_dice_targets_and_condition():
    table = den(others=(Special("Breath", 2, "d4 fire", "burning", 1, ranged=True),))
    move = Other(4).tapped(table.fight, CY)
    assert move.deal(table.fight) == {BOB: 5, CY: 5}
    table = play(table, move, 5, 4, 4)
    assert (hp(table, 2), states(table, 2), states(table, 3), table.fight.melees) == (41, ["burning"], [], ())
    assert states(play(table, NextRound()), 2) == []


@pytest.mark.parametrize(
    ("figures", "flees"),
    [
        ({"temper": "stomps", "hp": 1}, False),
        ({"temper": "mixed", "hp": 21}, False),
        ({"temper": "mixed", "hp": 20}, True),
        ({"temper": "flees"}, True),
        *(({"temper": "flees", cause: True}, False) for cause in ("protecting", "lair", "cornered")),
    ],
)
def test_flight_is_proposed_by_temper_and_never_forced(figures, flees):
    table = play(den(**figures), NextRound())
    assert (moves(table)[0] is Bolt, Rampage in moves(table), table.fight[4].fled) == (flees, True, False)


def test_flight_ends_the_fight():
    assert play(den(temper="flees"), Bolt(4)).fight.ending == "victory"


def test_quick_entry_and_area_attacks_wound_it():
    assert power(play(den(), QuickHit(1, 4), (20,))) == 7
    assert hp(play(den(), Area(1, 4), (9,), (1,)), 4) == 36


def test_every_move_is_one_tap_with_or_without_heroes():
    table = den(specials=(*GROUND, "dive-bomb"), landed=True, others=(Special(),), temper="flees")
    for fight in (table.fight, table_of(Bear=table.fight[4].sheet).fight):
        offered = moves_of(fight, fight.groups[0])
        assert [Table(fight).play(move, seeded(2)).done for move in offered] == [1] * 7


def test_a_player_sees_wounds_and_wings_and_nothing_else():
    fight = den(hp=7, specials=("dive-bomb", "pounce"), lair=True).fight
    bear = fight[4].sheet
    assert bear.glimpse(fight).state == "badly wounded, aloft"
    assert bear.veiled(fight) == Beast(max_hp=1, hp=1, specials=("dive-bomb",))
    assert bear.veiled(fight).calls(fight, fight[4], fight[1]) == []


def berserk(foe, held=0, **figures):
    """Bruna, of power 3 and with a d8 axe, is fighter 1."""
    return table_of(Bruna=Berserker(size="very big", held=held, defence=10, **figures), Foes=foe)


def usual(table, id):
    return moves_of(table.fight, table.fight[id])[0]


def test_a_berserker_rampages_at_a_power_that_wounds_raise():
    table = berserk(single())
    assert hp(play(table, usual(table, 1), 7, 4), 2) == 43
    table = play(table, Harm(1), (10,))
    assert hp(play(table, usual(table, 1), 5, 4), 2) == 41


def test_a_berserker_spreads_over_those_in_melee_and_each_hit_follows_the_foes_rule():
    table = berserk(mob(9, 2, 9, 9))
    table = Table(table.fight.but(melees=(Melee(1, 2, (1, 2)),)))
    assert usual(table, 1).deal(table.fight) == {(2, 1): 2, (2, 2): 1}
    table = play(table, usual(table, 1), 8, 2, 1, 9, 1, 1)
    assert (hp(table, 2), table.fight.turn) == ((9, 0, 4, 8), 2)


def test_a_share_for_a_member_just_felled_goes_to_the_first_in_line():
    move = Frenzy(1, 2).dealing({(2, 1): 2, (2, 2): 1})
    assert hp(play(berserk(mob(9, 1, 1, 9)), move, 15, 2, 1, 15, 1, 1), 2) == (7, 0, 0, 8)


@pytest.mark.parametrize(
    ("foe", "before", "after"),
    [
        (single(1), (), ()),
        (pack(1), (), ()),
        (mob(1), (1,), (1,)),
        (SwarmX(vigour=1), (), ()),
        (Beast(hp=1), (), ()),
    ],
)
def test_a_berserkers_held_points_can_fell_a_foe_before_it_strikes(foe, before, after):
    table = berserk(foe, held=None)
    table = play(table, usual(table, 2), *before, (2,), 15, 4, *after)
    assert (table.fight.ending, hp(table, 1), held(table, 1)) == ("victory", 20, 1)


def test_a_berserker_shoots_with_no_power_and_calls_out_with_all_of_it():
    table = berserk(single(), weapons=(Weapon(reach="ranged"),))
    assert (type(usual(table, 1)), usual(table, 1).test(table.fight).bonus) == (Attack, 0)
    table = berserk(single())
    (call,) = table.fight[2].sheet.calls(table.fight, table.fight[2], table.fight[1])
    assert play(table, call, 10, 4).latest.say() == "Call out: Hits Defence 13, damage 7 slashing."


@pytest.mark.parametrize(("first", "second", "left"), [(1, 3, 3), (3, 1, 3), (None, 2, None)])
def test_a_second_sting_renews_its_condition(first, second, left):
    table = den(others=tuple(Special(condition="poisoned", rounds=each) for each in (first, second)))
    for place in (0, 1):
        table = play(table, Other(4, aimed=(1,), place=place), 15, 1)
    assert [(each.name, each.rounds) for each in table.fight[1].conditions] == [("poisoned", left)]


def test_a_beast_that_likes_to_pounce_stays_on_the_hero_it_has_pinned():
    table = den(usual="pounce")
    assert moves(table)[0] is Pounce
    assert moves(play(table, Pounce(4, unaware=True), 1))[0] is Rampage


def test_a_5e_swarm_that_a_berserker_weakens_on_its_way_in_bites_less():
    table = berserk(Swarm5e(max_hp=10, hp=6), held=None)
    assert str(asked(begin(table, usual(table, 2), (1,), 15, 7, 15)).notation) == "d6"


def on_a_snapshot(table):
    """The first hero's table, and what it offers against the last group."""
    fight = snapshot(table.fight, exact=False)
    foe = fight.groups[-1]
    return Table(fight), foe.sheet.calls(fight, foe, fight[1])


def test_a_berserker_deals_points_on_a_snapshot():
    table, (call,) = on_a_snapshot(berserk(pack(9, 9, 9)))
    after = play(table, call.dealing({(2, 0): 2, (2, 2): 1}), 10, 4, 1)
    assert after.latest.say() == (
        "Call out: Foe 1: Hits Defence 12, damage 6 slashing. Foe 3: Natural 1, misses."
    )
    assert after.fight.groups == table.fight.groups
    after = play(table, call.dealing({(2, 0): 1}), 10, 4)
    assert after.latest.say() == "Call out: Hits Defence 11, damage 5 slashing. 2 points held back."
    assert held(after, 1) == 2
    assert play(table, call.dealing({})).latest.say() == "Call out: 3 points held back."


@pytest.mark.parametrize("state", ["pinned", "gripped"])
def test_a_held_hero_calls_out_a_roll_to_break_free(state):
    table, (_, escape) = on_a_snapshot(play(den(alice=hero(fight_modifier=2)), Floor(4, 1, state)))
    assert asked(begin(table, escape)).test.veiled
    table = play(table, escape, 11)
    assert (table.latest.say(), states(table, 1)) == ("Call out: Break free 13.", [state])


def test_a_hero_gets_up_on_a_snapshot_even_with_no_foe_in_reach():
    table, (rise,) = on_a_snapshot(play(den(specials=("dive-bomb",)), Floor(4, 1, "knocked down")))
    table = play(table, rise)
    assert (table.latest.say(), states(table, 1)) == ("Call out: Gets up.", [])
