"""The Storyteller swarm: its attack, its track, afflictions, the stock table, and random play."""

import re

import pytest

from build import ROOT
from tests.support.play import REAL, begin, play, random_play, seeded, table_of
from tests.support.storyteller import ANA, BEN, HERO, RATS, asked, cellar, lost, overrun, states
from throng.dice.pool import BOTCH, DECLINED
from throng.dice.requests import GM
from throng.fight.flow import NextRound, Restart, Skip
from throng.fight.roster import Add, Flee, Harm, Heal, Remove, Revise
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.library.examples import example
from throng.odds.forecast import forecast
from throng.records import Refusal
from throng.records.plain import from_json, to_json
from throng.rules.foes.storyteller_swarm import LetGo, StorytellerSwarm, Swarming
from throng.rules.model import Fight, Fighter
from throng.rules.storyteller.conditions import overrun_by
from throng.rules.storyteller.core import StorytellerRulings
from throng.rules.storyteller.defence import Affliction
from throng.rules.storyteller.stock import STOCK
from throng.rules.storyteller.strike import QuickStrike, Strike

ATTACK = Swarming(RATS)
EITHER = StorytellerRulings(defence="either")
VENOM = Affliction("Venom", rating=2, difficulty=7)
CATS = Add(Fighter(name="Cats", sheet=StorytellerSwarm()))


def hit(table, levels):
    return play(table, QuickStrike(table.fight.turn, RATS), (levels,))


def test_damage_less_dodge_less_soak_is_taken():
    table = play(cellar(dice=4), ATTACK, 6, 7, 8, 9, (1,), (1,))
    assert lost(table) == 2
    assert table.latest.say() == "Ana: 4 − 1 dodged − 1 soaked = 2 levels, full move."


@pytest.mark.parametrize(("harm", "dice"), [("bashing", 3), ("lethal", 2)])
def test_the_soak_pool_follows_the_damage_type(harm, dice):
    assert asked(begin(cellar(harm=harm), ATTACK, (1,), (0,))) == ("Soak", dice, 6)


def test_soak_is_rolled_only_with_dice_to_roll_and_damage_left():
    assert lost(play(cellar(), ATTACK, (2,), (3,))) == 0
    assert lost(play(cellar(ana=HERO.but(soak_lethal=0)), ATTACK, (2,), (0,))) == 2


def test_damage_and_soak_never_botch():
    table = play(cellar(), ATTACK, 1, 1, 2, (0,))
    assert table.latest.rolls[0].result == "Damage to Ana 0"
    table = play(cellar(), ATTACK, (1,), (0,), 1, 1)
    assert (lost(table), states(table)) == (1, ["half move"])


@pytest.mark.parametrize(
    ("entries", "after"),
    [
        ((0, 1), []),
        ((0, 0), ["half move"]),
        ((0, DECLINED), ["half move"]),
        ((0, BOTCH), ["overrun"]),
        ((3, 0, 0), ["half move"]),
        ((4, 0, 0), ["overrun"]),
        ((4, 0, 1), ["half move"]),
        ((5, 1, 0), ["overrun"]),
    ],
)
def test_movement(entries, after):
    assert states(play(cellar(dice=5), ATTACK, *((each,) for each in entries))) == after


def test_the_dodge_is_free_and_its_difficulty_can_be_ruled():
    assert play(cellar(), ATTACK, (0,), (1,)).fight.turn == ANA
    assert asked(begin(cellar(StorytellerRulings(dodge_difficulty=8)), ATTACK, (0,))) == ("Dodge", 4, 8)


def test_one_swarms_levels_add_up_within_a_round_and_half_move_ends_with_it():
    two = (2,), (0,), (0,)
    table = play(cellar(), ATTACK, *two)
    assert states(play(table, ATTACK, *two)) == ["overrun"]
    assert states(play(play(table, CATS), Swarming(4), *two)) == ["half move"]
    table = play(table, NextRound())
    assert states(table) == []
    assert states(play(table, ATTACK, *two)) == ["half move"]


def test_the_overrun_cannot_dodge_and_only_their_own_swarm_rolls_at_5():
    table = play(overrun(cellar()), CATS)
    assert asked(begin(table, ATTACK)) == ("Damage to Ana", 3, 5)
    assert asked(begin(table, Swarming(4))) == ("Damage to Ana", 3, 6)
    table = play(table, ATTACK, 5, 5, 4, (0,))
    assert (table.latest.say(), states(table)) == ("Ana: 2 levels, overrun.", ["overrun"])


def test_a_setting_allows_dodge_or_soak_but_not_both():
    dodged, soaked = (play(cellar(EITHER), ATTACK, (3,), (choice,), (1,)) for choice in (0, 1))
    assert dodged.latest.say() == "Ana: 3 − 1 dodged = 2 levels, full move."
    assert soaked.latest.say() == "Ana: 3 − 1 soaked = 2 levels, half move."
    assert asked(begin(cellar(EITHER), ATTACK, (0,)))[0] == "Dodge"
    assert asked(begin(overrun(cellar(EITHER)), ATTACK, (3,)))[0] == "Soak"


@pytest.mark.parametrize(("soak", "rolled"), [(4, "Dodge"), (5, "Soak")])
def test_left_to_the_app_a_hero_takes_the_bigger_pool(soak, rolled):
    table = begin(cellar(EITHER, ana=HERO.but(soak_lethal=soak)), ATTACK, (3,)).roll_rest(RATS, seeded(0))
    assert [roll.purpose for roll in table.latest.rolls] == ["Damage to Ana", rolled]


def test_each_target_is_struck_once_with_a_roll_of_its_own():
    table = play(cellar(targets=3), ATTACK, (1,), (0,), (0,), (2,), (0,), (0,))
    assert (lost(table), lost(table, BEN)) == (1, 2)


def test_it_can_be_aimed_and_then_stays_on_its_target():
    table = play(cellar(), Swarming(RATS, (BEN,)), (0,), (1,))
    assert asked(begin(play(table, Strike(ANA, RATS), (0,)), ATTACK))[0] == "Damage to Ben"
    assert asked(begin(overrun(table), ATTACK))[0] == "Damage to Ana"
    with pytest.raises(Refusal, match="1 target at once"):
        begin(table, Swarming(RATS, (ANA, BEN)))


def test_tapping_a_name_keeps_to_its_number_of_targets():
    assert ATTACK.toggling(cellar().fight, BEN).aimed == (BEN,)
    assert ATTACK.toggling(cellar().fight, ANA).aimed == (ANA,)
    assert ATTACK.toggling(cellar(targets=2).fight, ANA).aimed == (BEN,)


@pytest.mark.parametrize("rulings", [StorytellerRulings(), EITHER])
def test_with_app_dice_its_whole_turn_needs_no_answer(rulings):
    table = cellar(rulings, dice=30, targets=2, affliction=VENOM).play(ATTACK, seeded(3))
    assert not table.waiting
    assert [event.name for event in table.latest.events] == ["Ana", "Ana", "Ben", "Ben"]


@pytest.mark.parametrize(
    ("levels", "kept", "state"),
    [(6, 6, "active"), (7, 7, "dispersed"), (8, 8, "dispersed"), (9, 9, "destroyed"), (20, 9, "destroyed")],
)
def test_its_health_disperses_it_and_two_more_destroy_it(levels, kept, state):
    table = hit(cellar(), levels)
    assert (lost(table, RATS), table.fight[RATS].sheet.state) == (kept, state)
    assert table.fight.ending == ("victory" if state == "destroyed" else None)


def test_a_dispersed_swarm_can_be_struck_until_the_round_ends_and_does_not_act():
    table = hit(overrun(cellar()), 7)
    assert states(table) == []
    assert hit(table, 2).latest.say() == "Rats: 2 health levels lost. Destroyed!"
    with pytest.raises(Refusal, match="dispersed"):
        begin(table, ATTACK)
    table = play(table, Skip(BEN))
    assert (table.fight.ending, table.fight.round) == ("victory", 1)
    with pytest.raises(Refusal, match="out of the fight"):
        hit(table, 1)
    table = play(table, CATS)
    assert (table.fight.ending, table.fight.turn) == (None, 4)


def test_a_dispersed_swarm_can_be_let_go_at_once():
    table = hit(cellar(), 7)
    assert play(table, moves_of(table.fight, table.fight[BEN])[-1]).fight.ending == "victory"
    assert play(table, NextRound()).fight.ending == "victory"
    with pytest.raises(Refusal, match="not yet dispersed"):
        play(cellar(), LetGo(ANA, RATS))


def test_heroes_turn_to_a_swarm_that_is_still_attacking():
    table = play(play(cellar(lost=6), CATS), Strike(BEN, RATS, 1), (1,))
    assert moves_of(table.fight, table.fight[BEN])[0].target == 4
    table = play(play(table, Skip(ANA)), Skip(BEN))
    assert table.fight.turn == 4


def test_healing_or_an_edit_brings_a_scattered_swarm_back():
    table = play(hit(cellar(), 7), NextRound())
    rats = table.fight[RATS]
    assert play(table, Heal(RATS), (1,)).fight[RATS].acts
    assert play(table, Revise(rats, rats.but(sheet=rats.sheet.but(health=9)))).fight[RATS].acts
    assert lost(play(table, Revise(rats, rats.but(sheet=rats.sheet.but(health=2)))), RATS) == 4


@pytest.mark.parametrize("command", [Flee(RATS), Remove(RATS)])
def test_being_overrun_ends_when_the_swarm_leaves(command):
    assert states(play(overrun(cellar()), command)) == []


def test_an_affliction_is_unsoaked_kept_and_not_counted_toward_overrun():
    begun = begin(cellar(affliction=VENOM), ATTACK, (3,), (0,), (0,))
    assert asked(begun) == ("Resist Venom", 2, 7)
    table = begun.enter(RATS, REAL, (6, 6))
    assert (lost(table), states(table)) == (5, ["half move", "Venom"])
    assert states(play(table, NextRound())) == ["Venom"]


def test_an_affliction_needs_a_level_taken_and_is_rolled_once_a_fight():
    table = play(cellar(affliction=VENOM), ATTACK, (1,), (0,), (1,))
    table = play(table, ATTACK, (1,), (0,), (0,), (1,))
    assert (lost(table), table.latest.events[-1].say()) == (1, "Ana resists Venom.")
    table = play(table, ATTACK, (1,), (0,), (0,))
    assert asked(begin(play(table, Restart()), ATTACK, (1,), (0,), (0,)))[0] == "Resist Venom"


def test_only_a_named_affliction_adds_its_dice():
    assert asked(begin(cellar(affliction=VENOM.but(extra=2)), ATTACK))[1] == 5
    assert asked(begin(cellar(affliction=Affliction(extra=2)), ATTACK))[1] == 3


def test_quick_entry_with_no_heroes():
    table = table_of(Rats=StorytellerSwarm(targets=2))
    quick, small = table.fight[1].sheet.table_moves(table.fight, table.fight[1], GM, None)
    assert play(table, Swarming(1), (2,), 5, 6, 2).latest.say() == "Rats: 2 and 1 lethal, to dodge or soak."
    assert asked(begin(table, Swarming(1, overrun=True))) == ("Damage", 3, 5)
    table = play(play(table, quick, (6,)), small)
    assert (table.fight[1].sheet.state, table.fight.ending) == ("dispersed", None)
    assert play(table, NextRound()).fight.ending == "victory"


@pytest.mark.parametrize(
    ("levels", "glimpse"),
    [(0, "unhurt"), (1, "wounded"), (6, "badly wounded"), (7, "dispersed"), (9, "destroyed")],
)
def test_players_see_its_state_and_none_of_its_figures(levels, glimpse):
    fight = play(cellar(), Harm(RATS), (levels,)).fight
    rats = fight[RATS].sheet
    other = rats.but(dice=9, health=17, lost=levels + 10, acts_on=8, targets=4, affliction=VENOM, prey=(ANA,))
    assert rats.glimpse(fight).state == glimpse
    assert rats.veiled(fight) == other.veiled(fight)
    assert (rats.veiled(fight).state, rats.veiled(fight).standing) == (rats.state, rats.standing)


def test_the_stock_table_is_that_of_the_rules_page_and_is_marked_unchecked():
    page = (ROOT / "docs/rules/storyteller-swarm.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| ([\w ]+) \| (\d+) \| (\d+) \| (\d+) \|$", page)
    assert rows == [(f.name, str(f.sheet.dice), str(f.sheet.health), str(f.sheet.acts_on)) for f in STOCK]
    assert all(each.sheet.unchecked for each in STOCK)
    assert [each.name for each in STOCK if each.sheet.harm == "bashing"] == ["Small bugs"]
    assert all(each.sheet.fast != bool(re.search("(?i)bugs|rats", each.name)) for each in STOCK)
    assert [add.fighter for add in CATS.presets().values()] == list(STOCK)


def test_a_hero_slowed_by_one_swarm_is_not_freed_by_dodging_another():
    table = table_of(Ana=HERO, Ben=HERO, Rats=StorytellerSwarm(), Bugs=StorytellerSwarm())
    table = play(play(table, ATTACK, (0,), (0,)), Swarming(4), (0,), (1,))
    assert (table.latest.say(), states(table)) == ("Ana: 0 levels, half move.", ["half move"])


def test_the_party_usually_wins_the_example_but_can_lose():
    assert 0.85 <= forecast(example("storyteller-rats"), 300).wins.value <= 0.95


@pytest.mark.parametrize("seed", range(27))
def test_random_play_keeps_every_invariant(seed):
    rulings = StorytellerRulings(("both", "either")[seed % 2], ("cancel", "ignored")[seed % 5 == 0])
    table = Table(example("storyteller-rats").but(rulings=(rulings,)))
    table = play(table, Add(STOCK[seed % len(STOCK)]))
    start = table.fight
    for after in random_play(table, seed):
        fight = after.fight
        assert from_json(Fight, to_json(fight)) == fight
        actions = tuple(from_json(type(each), to_json(each)) for each in after.actions)
        reopened = Table.opened(fight, after.steps, after.done, actions, REAL)
        assert (reopened.latest, reopened.actions, reopened.notice) == (after.latest, after.actions, "")
        assert after.latest.say()
        assert fight.ending or fight[fight.turn].acts
        for me in fight.fighters:
            assert me.sheet.lost >= table.fight[me.id].sheet.lost
        for swarm in fight.groups:
            assert swarm.sheet.lost <= swarm.sheet.health + 2
            assert swarm.sheet.dispersed or not swarm.sheet.scattered
        for hero in fight.heroes:
            assert hero.sheet.spent <= hero.sheet.willpower
            assert all(hero.active and fight[id].acts for id in overrun_by(hero))
        table = after
    assert table.fight.ending
    while table.done > 1:
        table = table.undo(REAL)
    assert table.fight == start
