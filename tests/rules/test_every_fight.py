"""docs/rules/fight.md. Fighters' ids count from 1 in the order given."""

import pytest

from tests.support.cast import hero, hp, mob, single
from tests.support.play import play, table_of
from throng.fight.flow import GiveTurn, Initiative, NextRound, Restart, SetEnded, Shift, Skip
from throng.fight.roster import (
    Add,
    AddCondition,
    EndCondition,
    Enter,
    Flee,
    Harm,
    Heal,
    PartMelee,
    Remove,
    Revise,
)
from throng.records import Refusal
from throng.rules.d20.attack import Attack
from throng.rules.d20.line_edits import Dismiss, Reinforce, SetMember
from throng.rules.d20.quick import QuickHit
from throng.rules.foes.single import Assail
from throng.rules.model import Fighter, Noted

MISS = 2


def trio(**ogre):
    return table_of(Alice=hero(), Bob=hero(), Ogre=single(**ogre))


def order(table):
    return [fighter.name for fighter in table.fight.fighters]


def now(table):
    return table.fight.round, table.fight[table.fight.turn].name


def skipped(table, turns):
    for _ in range(turns):
        table = play(table, Skip(table.fight.turn))
    return table


def edited(table, id, **changes):
    return play(table, Revise(table.fight[id], table.fight[id].but(**changes)))


def test_turns_go_in_the_listed_order_and_then_a_round_begins():
    assert [now(skipped(trio(), turns)) for turns in range(4)] == [
        (1, "Alice"),
        (1, "Bob"),
        (1, "Ogre"),
        (2, "Alice"),
    ]


def test_play_moves_on_when_a_turns_attacks_are_spent():
    table = play(table_of(Alice=hero(attacks=2), Ogre=single()), Attack(1, 2), MISS)
    assert now(table) == (1, "Alice")
    assert now(play(table, Attack(1, 2), MISS)) == (1, "Ogre")


def test_an_action_out_of_turn_uses_no_ones_turn():
    table = play(trio(), Attack(2, 3), 15, 4)
    assert (now(table), hp(table, 3)) == ((1, "Alice"), 46)
    assert now(skipped(table, 1)) == (1, "Bob")


def test_the_gm_can_give_a_turn_again():
    assert now(play(play(trio(), Attack(1, 3), MISS), GiveTurn(1))) == (1, "Alice")


def test_the_down_the_fled_and_the_hidden_are_passed_over():
    table = table_of(Alice=hero(), Bob=hero(0), Cy=hero(), Imp=single(), Ogre=single())
    table = edited(play(table, Flee(3)), 4, hidden=True)
    assert now(skipped(table, 1)) == (1, "Ogre")


@pytest.mark.parametrize(("command", "entries"), [(Harm(1), [(50,)]), (Flee(1), []), (Remove(1), [])])
def test_the_turn_leaves_one_who_leaves_the_fight(command, entries):
    assert now(play(trio(), command, *entries)) == (1, "Bob")


def test_reordering_before_the_first_blow_moves_the_turn_and_later_does_not():
    table = play(trio(), Shift(2, by=-1))
    assert (order(table), now(table)) == (["Bob", "Alice", "Ogre"], (1, "Bob"))
    table = play(skipped(table, 1), Shift(3, by=-2))
    assert (order(table), now(table)) == (["Ogre", "Bob", "Alice"], (1, "Alice"))


def test_typed_initiative_goes_highest_first_and_ties_keep_their_order():
    table = play(trio(), Initiative(typed=True), (5,), (5,), (9,))
    assert (order(table), now(table)) == (["Ogre", "Alice", "Bob"], (1, "Ogre"))


def test_rolled_initiative_adds_the_bonus():
    table = play(trio(initiative_bonus=5), Initiative(), 3, 12, 8)
    assert [each.initiative for each in table.fight.fighters] == [13, 12, 3]


def test_newcomers_join_their_own_side_or_at_their_initiative():
    table = play(trio(), Add(Fighter(name="Cy", sheet=hero())))
    assert order(table) == ["Alice", "Bob", "Cy", "Ogre"]
    table = play(table, Initiative(typed=True), (20,), (15,), (10,), (5,))
    table = play(table, Add(Fighter(name="Imp", sheet=single(), initiative=12)))
    assert order(table) == ["Alice", "Bob", "Imp", "Cy", "Ogre"]


def test_with_no_heroes_the_table_keeps_its_own_turns():
    table = play(table_of(Bones=mob(8, 8)), QuickHit(0, 1), (3,), 1)
    assert (hp(table, 1), table.fight.turn, table.fight.ending) == ((5, 6), 0, None)
    assert play(table, NextRound()).fight.round == 2


def test_victory_needs_every_group_down_or_fled():
    table = play(table_of(Alice=hero(), Imp=single(1), Ogre=single()), Attack(1, 2), 15, 1)
    assert table.fight.ending is None
    assert play(table, Flee(3)).fight.ending == "victory"


def test_defeat_needs_every_hero_down_or_fled():
    table = play(trio(), Harm(1), (50,))
    assert table.fight.ending is None
    assert play(table, Flee(2)).fight.ending == "defeat"


def test_foes_not_yet_revealed_keep_the_fight_going():
    table = play(edited(table_of(Alice=hero(), Imp=single(), Ogre=single()), 3, hidden=True), Flee(2))
    assert table.fight.ending is None
    assert now(skipped(play(table, Enter(3)), 1)) == (1, "Ogre")


def test_the_gm_can_end_and_resume_the_fight():
    table = play(trio(), SetEnded())
    assert table.fight.ending == "ended"
    assert play(table, SetEnded(False)).fight == trio().fight


def test_reinforcements_start_a_won_fight_again_on_the_next_turn():
    table = play(table_of(Alice=hero(), Bones=mob(1, spread="0")), Attack(1, 2), 15, 1)
    assert table.fight.ending == "victory"
    table = play(table, Reinforce(2), (2,))
    assert (hp(table, 2), table.fight.ending, now(table)) == ((0, 20, 20), None, (1, "Bones"))


def test_restart_puts_everything_back():
    table = play(play(play(trio(), Attack(1, 3), 15, 4), AddCondition(1, None, Noted(name="Prone"))), Flee(2))
    assert play(skipped(table, 3), Restart()).fight == trio().fight


@pytest.mark.parametrize(("reach", "engaged"), [("melee", (0,)), ("ranged", ())])
def test_only_a_melee_attack_engages_even_if_it_misses(reach, engaged):
    table = table_of(Alice=hero(reach=reach), Ogre=single(reach=reach))
    assert play(table, Attack(1, 2), MISS).fight.engaged(1, 2) == engaged
    assert play(table, Assail(2), MISS).fight.engaged(1, 2) == engaged


@pytest.mark.parametrize(
    ("command", "entries"),
    [(Harm(1), [(50,)]), (Harm(3, 1), [(20,)]), (PartMelee(1), []), (PartMelee(3, 1), []), (Remove(3), [])],
)
def test_melee_lasts_until_one_falls_or_they_are_parted(command, entries):
    table = skipped(play(table_of(Alice=hero(), Bob=hero(), Bones=mob(8, 8)), Attack(1, 3, 1), MISS), 5)
    assert table.fight.engaged(1, 3) == (1,)
    assert not play(table, command, *entries).fight.melees


def test_a_condition_runs_from_the_turn_in_which_it_was_added():
    table = play(skipped(trio(), 1), AddCondition(1, None, Noted(name="Blessed", rounds=2)))
    left = [[each.rounds for each in skipped(table, turns).fight[1].conditions] for turns in range(7)]
    assert left == [[2], [2], [2], [1], [1], [1], []]
    assert skipped(table, 6).latest.say() == "Alice: “Blessed” ends."


@pytest.mark.parametrize(("command", "entries"), [(Harm(2), [(50,)]), (Remove(2), [])])
def test_a_condition_still_ends_when_the_one_whose_turn_it_was_is_gone(command, entries):
    table = play(skipped(trio(), 1), AddCondition(3, None, Noted(name="Slowed", rounds=1)))
    assert not skipped(play(table, command, *entries), 2).fight[3].conditions


def test_with_no_turns_a_condition_counts_rounds():
    table = play(table_of(Bones=mob(8)), AddCondition(1, 0, Noted(name="Webbed", rounds=2)))
    table = play(table, NextRound())
    assert table.fight[1].conditions[0].rounds == 1
    assert not play(table, NextRound()).fight[1].conditions


def test_a_condition_with_no_duration_lasts_until_it_is_ended_or_its_member_falls():
    table = table_of(Alice=hero(), Bones=mob(8, 8))
    table = skipped(play(table, AddCondition(2, 1, Noted(name="Webbed"))), 9)
    assert play(table, Harm(2, 0), (8,)).fight[2].conditions
    assert not play(table, Harm(2, 1), (8,)).fight[2].conditions
    assert not play(table, EndCondition(2, 1, 0)).fight[2].conditions


def test_healing_stops_at_full_and_raises_the_down():
    table = table_of(Alice=hero(0), Bob=hero(45), Bones=mob(0, 3, 19))
    assert play(table, Heal(1), (4,)).fight[1].active
    assert hp(play(table, Heal(2), (9,)), 2) == 50
    assert hp(play(table, Heal(3), (2,)), 3) == (0, 5, 20)
    assert hp(play(table, Heal(3, 0), (2,)), 3) == (2, 3, 19)


def test_the_gm_can_overrule_a_member():
    table = table_of(Bones=mob(8, 8, 8))
    assert hp(play(table, SetMember(1, 1, 30, 25)), 1) == (8, 25, 8)
    table = play(table, Dismiss(1, 1))
    assert table.fight[1].sheet.gauge(table.fight) == (2, 2)
    with pytest.raises(Refusal, match="no longer in the group"):
        play(table, Heal(1, 1), (5,))


def test_an_edit_keeps_wounds():
    table = table_of(Bones=mob(0, 15, 20))
    sheet = table.fight[1].sheet
    assert hp(edited(table, 1, sheet=sheet.but(count=4, hit_points="30")), 1) == (0, 25, 30, 30)


def test_an_edit_keeps_what_happened_while_it_was_typed():
    table = trio()
    was = table.fight[1]
    table = play(play(table, Harm(1), (7,)), Revise(was, was.but(sheet=was.sheet.but(defence=18))))
    assert (hp(table, 1), table.fight[1].sheet.defence) == (43, 18)


def test_renaming_a_group_whose_members_were_all_removed_brings_none_back():
    table = play(table_of(Bones=mob(8)), Dismiss(1, 0))
    assert not edited(table, 1, name="Dust").fight[1].sheet.standing
    assert hp(play(table, Reinforce(1), (1,)), 1) == (20,)


def blessed(table):
    return play(table, AddCondition(1, condition=Noted(name="Blessed", rounds=1)))


def turns_blessed(table):
    """Whose turns pass before Alice's blessing ends."""
    turns = []
    while table.fight[1].conditions:
        turns.append(now(table)[1])
        table = skipped(table, 1)
    return turns


def test_rolling_initiative_costs_a_condition_no_round():
    rolled = play(blessed(trio()), Initiative(typed=True), (1,), (9,), (5,))
    assert turns_blessed(rolled) == ["Bob", "Ogre", "Alice"]
    assert turns_blessed(play(blessed(trio()), Shift(1))) == ["Bob", "Alice", "Ogre"]


@pytest.mark.parametrize("later", [0, 1])
def test_nor_does_removing_the_fighter_in_whose_turn_it_began(later):
    table = blessed(skipped(play(trio(), Shift(3, by=-1)), 1))  # in the ogre's turn, between the two
    table = play(play(table, Add(Fighter(name="Troll", sheet=single()))), Remove(3))
    assert turns_blessed(skipped(table, later)) == ["Bob", "Troll", "Alice"][later:]


def test_a_hero_who_waits_takes_no_ones_turn_away():
    table = play(blessed(skipped(trio(), 1)), Shift(2))
    assert (order(table), now(table)) == (["Alice", "Ogre", "Bob"], (1, "Ogre"))
    assert turns_blessed(table) == ["Ogre", "Bob", "Alice"]


def test_one_who_has_begun_or_passes_only_the_fallen_keeps_the_turn():
    table = skipped(table_of(Alice=hero(), Bob=hero(attacks=2), Cy=hero(0), Ogre=single()), 1)
    assert now(play(table, Shift(2))) == (1, "Bob")
    assert now(play(play(table, Attack(2, 4), MISS), Shift(2, by=2))) == (1, "Bob")
