"""The Storyteller hero: health, initiative, Willpower, strikes, getting up, running and calls."""

import pytest

from tests.support.play import REAL, begin, play, seeded
from tests.support.storyteller import ANA, BEN, HERO, RATS, asked, cellar, lost, overrun, states
from throng.dice.pool import BOTCH, DECLINED, WITH_WILLPOWER
from throng.fight.flow import Initiative, Restart
from throng.fight.roster import Add, Harm, Heal, Revise
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.records import Refusal
from throng.rules.foes.storyteller_swarm import StorytellerSwarm, Swarming
from throng.rules.model import Fighter
from throng.rules.storyteller.character import Weapon
from throng.rules.storyteller.core import StorytellerRulings
from throng.rules.storyteller.escape import GetUp, Run
from throng.rules.storyteller.hero import Resolve
from throng.rules.storyteller.strike import Strike

STAFF, PISTOL, BOMB = (Strike(ANA, RATS, place) for place in range(3))


def buttons(table, id=ANA):
    return [move.button(table.fight) for move in moves_of(table.fight, table.fight[id])]


def order(table):
    return [(each.name, each.initiative) for each in table.fight.fighters]


@pytest.mark.parametrize(("levels", "dice"), list(enumerate((8, 8, 7, 7, 6, 6, 3))))
def test_wounds_shrink_attack_dodge_and_get_up_but_not_damage_or_soak(levels, dice):
    table = cellar(ana=HERO.but(lost=levels, dodge=8, get_up=8, weapons=(Weapon(pool=8, size="large"),)))
    assert asked(begin(table, STAFF)) == ("Attack", dice, 6)
    assert asked(begin(table, Swarming(RATS), (1,))) == ("Dodge", dice, 6)
    assert asked(begin(overrun(table), GetUp(ANA, ANA))) == ("Getting up", dice, 7)
    assert asked(begin(table, STAFF, (1,))) == ("Damage", 3, 6)
    assert asked(begin(table, Swarming(RATS), (1,), (0,))) == ("Soak", 2, 6)


def test_a_pool_keeps_at_least_one_die():
    crippled = HERO.but(lost=6)
    assert asked(begin(cellar(ana=crippled), STAFF))[1] == 1
    assert asked(begin(cellar(StorytellerRulings(fewest_dice=2), ana=crippled), STAFF))[1] == 2


def test_seven_levels_incapacitate_and_healing_brings_a_hero_back():
    table = play(cellar(), Harm(ANA), (9,))
    assert (lost(table), table.fight[ANA].sheet.state, table.fight.turn) == (7, "Incapacitated", BEN)
    assert [hero.id for hero in Swarming(RATS, (ANA,)).victims(table.fight)] == [BEN]
    assert play(table, Heal(ANA), (2,)).fight[ANA].sheet.state == "Mauled"
    assert play(table, Harm(BEN), (7,)).fight.ending == "defeat"


def test_heroes_roll_initiative_and_a_swarm_takes_its_listed_one():
    table = play(cellar(acts_on=8), Initiative(), 1, 10)
    assert order(table) == [("Ben", 15), ("Rats", 8), ("Ana", 6)]
    assert order(play(table, Initiative(typed=True), (2,), (9,))) == [("Ana", 9), ("Rats", 8), ("Ben", 2)]
    table = play(table, Add(Fighter(name="Cats", sheet=StorytellerSwarm(acts_on=7))))
    assert order(table)[2] == ("Cats", 7)
    rats = table.fight[RATS]
    assert order(play(table, Revise(rats, rats.but(sheet=rats.sheet.but(acts_on=20)))))[0] == ("Rats", 20)


def test_a_swarm_takes_its_listed_place_when_a_hero_is_given_an_initiative():
    table = cellar()
    ana = table.fight[ANA]
    assert order(play(table, Revise(ana, ana.but(initiative=2))))[:2] == [("Rats", 3), ("Ana", 2)]


def test_a_small_weapon_takes_exactly_one_level_with_no_damage_roll():
    assert lost(play(cellar(), PISTOL, (5,)), RATS) == 1


@pytest.mark.parametrize("strike", [STAFF, BOMB])
def test_other_weapons_take_a_level_a_success_and_extra_successes_add_dice(strike):
    assert asked(begin(cellar(), strike, (3,))) == ("Damage", 5, 6)
    assert lost(play(cellar(), strike, (3,), 6, 7, 8, 9, 1), RATS) == 3


def test_an_attack_needs_a_success():
    table = play(cellar(), STAFF, 7, 1, 2, 3, 4)
    assert (lost(table, RATS), table.latest.say(), table.fight.turn) == (0, "Ana misses.", BEN)


def test_a_setting_ignores_ones_on_damage_and_soak_only():
    table = cellar(StorytellerRulings(ones="ignored"))
    assert lost(play(table, STAFF, 7, 7, 1, 2, 3, 8, 1, 1), RATS) == 1
    assert lost(play(table, Swarming(RATS), 7, 7, 1, (0,), 7, 1)) == 1


def test_a_specialty_comes_from_the_weapon_the_sheet_or_the_moment():
    hero = HERO.but(weapons=(Weapon(pool=1, size="large", specialty=True),))
    hero = hero.but(dodge=1, dodge_specialty=True, get_up_specialty=True)
    assert asked(begin(cellar(ana=hero), STAFF, 10))[1] == 4
    assert asked(begin(cellar(), STAFF.but(specialty=True), 10, 2, 2, 2, 2))[1] == 4
    assert lost(play(cellar(ana=hero), Swarming(RATS), (2,), 10)) == 0
    assert GetUp(ANA, ANA).pool(overrun(cellar(ana=hero)).fight).specialty


def test_one_off_dice_and_difficulty_stay_within_bounds():
    assert asked(begin(cellar(), STAFF.but(extra=2, harder=1))) == ("Attack", 7, 7)
    assert asked(begin(cellar(), STAFF.but(extra=-10, harder=8))) == ("Attack", 1, 10)


def test_willpower_is_spent_and_runs_out():
    table = play(cellar(ana=HERO.but(willpower=1)), PISTOL.but(willpower=True), 1, 1, 1, 1, 1)
    assert (lost(table, RATS), table.fight[ANA].sheet.willpower_left) == (1, 0)
    assert WITH_WILLPOWER not in begin(table, PISTOL).waiting[0].request.words
    with pytest.raises(Refusal, match="Ana has no Willpower left"):
        begin(table, PISTOL.but(willpower=True))
    assert play(table, Restart()).fight[ANA].sheet.willpower_left == 1


def test_willpower_can_be_chosen_on_the_pad_and_costs_nothing_if_the_roll_is_not_made():
    table = play(cellar(), Swarming(RATS), (1,), (WITH_WILLPOWER,), (0,))
    assert (lost(table), table.fight[ANA].sheet.spent) == (0, 1)
    table = play(cellar(), Swarming(RATS), (0,), (WITH_WILLPOWER,), (DECLINED,))
    assert table.fight[ANA].sheet.spent == 0


def test_willpower_can_be_declared_ahead_for_a_roll_that_the_app_makes():
    table = cellar().play(Resolve(ANA), REAL)
    assert (table.fight.turn, states(table)) == (ANA, ["Willpower ready"])
    table = table.play(Swarming(RATS), seeded(1))
    assert "+1 Willpower" in table.latest.rolls[1].working
    assert (states(table), table.fight[ANA].sheet.spent) == ([], 1)


def test_a_botch_overruns_only_a_hero_whom_the_swarm_is_attacking():
    assert states(play(cellar(), STAFF, (BOTCH,))) == ["overrun"]
    assert states(play(cellar(), PISTOL, (BOTCH,))) == []  # it has not reached her
    swarmed = play(cellar(), Swarming(RATS), (0,), (1,))
    assert states(play(swarmed, PISTOL, (BOTCH,))) == ["overrun"]
    assert states(play(swarmed, Strike(BEN, RATS), (BOTCH,)), BEN) == []
    assert states(play(cellar(lost=7), STAFF, (BOTCH,))) == []


@pytest.mark.parametrize(("large", "usual", "ruled"), [(False, 7, 4), (True, 8, 9)])
def test_getting_up_is_harder_under_large_members(large, usual, ruled):
    rulings = StorytellerRulings(get_up_difficulty=4, get_up_large=9)
    assert asked(begin(overrun(cellar(large=large)), GetUp(ANA, ANA)))[2] == usual
    assert asked(begin(overrun(cellar(rulings, large=large)), GetUp(ANA, ANA)))[2] == ruled


@pytest.mark.parametrize(("successes", "after"), [(0, ["overrun"]), (1, [])])
def test_getting_up_costs_the_action(successes, after):
    table = play(overrun(cellar()), GetUp(ANA, ANA), (successes,))
    assert (states(table), table.fight.turn) == (after, BEN)


def test_an_overrun_hero_can_strike_but_cannot_run_or_help():
    table = overrun(overrun(cellar()), BEN)
    assert buttons(table) == ["Attack", "Quick hit", "Get up"]
    assert lost(play(table, PISTOL, (1,)), RATS) == 1
    with pytest.raises(Refusal, match="can only crawl"):
        play(table, Run(ANA))
    with pytest.raises(Refusal, match="cannot help"):
        play(table, GetUp(ANA, BEN))


def test_a_helper_rolls_their_own_pool_and_draws_an_extra_attack_once():
    table = overrun(play(cellar(ana=HERO.but(get_up=6)), Swarming(RATS, (BEN,)), (0,), (1,)), BEN)
    assert "Help Ben" in buttons(table)
    assert asked(begin(table, GetUp(ANA, BEN))) == ("Getting up", 6, 7)
    table = play(table, GetUp(ANA, BEN), (1,))
    assert (states(table), states(table, BEN), table.fight.turn) == (["helping"], [], BEN)
    table = play(play(table, Strike(BEN, RATS), (0,)), Swarming(RATS), (0,), (1,), (0,), (1,))
    assert [event.name for event in table.latest.events] == ["Ben", "Ana"]
    assert [hero.id for hero in Swarming(RATS).victims(table.fight)] == [BEN]


def test_a_hero_can_outrun_only_a_slow_swarm():
    assert play(cellar(), Run(ANA)).fight[ANA].fled
    assert "Run" in buttons(cellar())
    assert "Run" not in buttons(cellar(fast=True))
    with pytest.raises(Refusal, match="No one can outrun Rats"):
        play(cellar(fast=True), Run(ANA))


def snapshot(table):
    rats = table.fight[RATS]
    fight = table.fight.with_fighter(rats.but(sheet=rats.sheet.veiled(table.fight)))
    return Table(fight), fight[RATS].sheet.calls(fight, fight[RATS], fight[ANA])


def test_a_player_calls_out_a_strike_and_leaves_the_swarm_as_it_is():
    table, (strike, _) = snapshot(cellar())
    after = play(table, strike, (2,), (3,))
    assert after.latest.say() == "Call out: Attack 2 successes, 3 health levels."
    assert (after.fight[RATS], after.fight.turn) == (table.fight[RATS], ANA)
    assert play(table, strike, (BOTCH,)).latest.say() == "Call out: Attack botched."


def test_a_player_calls_out_dodge_and_soak_and_getting_up():
    table, (_, defence) = snapshot(cellar(harm="bashing"))
    assert play(table, defence, (1,), (3,)).latest.say() == "Call out: Dodge 1 success, soak 3 successes."
    table, (_, defence, get_up) = snapshot(overrun(cellar(large=True)))
    assert asked(begin(table, defence)) == ("Soak", 2, 6)
    assert play(table, get_up, 8, 7, 7, 7).latest.say() == "Call out: Getting up 1 success."
