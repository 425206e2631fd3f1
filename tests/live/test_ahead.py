"""A player who taps faster than the GM's device can answer."""

import random

import pytest

from tests.support.live import Party, screen, tap_pad
from tests.support.play import answer_at_random, seeded
from throng.fight.action import Action
from throng.fight.flow import Skip
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.fight.update import Prefer
from throng.fight.view import for_player
from throng.library.examples import example, examples
from throng.live.ahead import Awaited
from throng.rules.d20.attack import Attack

ALICE, BOB, SKELETONS = 1, 2, 5
DICE = seeded(1)
NOT_NEEDED = "That roll was not needed, so it was not used."


def seated(exact=False):
    party = Party(Table(example("skeleton-mob")), seeded(1), exact)
    return party, party.join(ALICE)


def pad(guest):
    request = screen(guest).waiting[0].request
    return None if isinstance(request, Awaited) else request.purpose


def tap(guest, *faces):
    """Gives the pad on which each was tapped. Nothing is sent."""
    pads = []
    for face in faces:
        pads.append(pad(guest))
        screen(guest).enter(guest.receipt.hero, DICE, (face,))
    return pads


def hp(party):
    return party.table.fight[SKELETONS].sheet.hp[:5]


@pytest.mark.parametrize(("exact", "doubt"), [(True, ""), (False, "If it hits: ")])
def test_a_whole_attack_is_entered_before_any_reply(exact, doubt):
    party, alice = seated(exact)
    screen(alice).play(Attack(ALICE, SKELETONS), DICE)
    assert tap(alice, 15, 7, 3) == ["To hit", f"{doubt}Damage", f"{doubt}DOM"]
    assert pad(alice) is None
    party.settle(alice)
    assert (hp(party), alice.refusals, screen(alice).waiting) == ((1, 2, 3, 4, 8), [], ())


def test_a_hit_is_not_claimed_until_the_gm_has_judged_it():
    party, alice = seated()
    screen(alice).play(Attack(ALICE, SKELETONS), DICE)
    tap(alice, 15)
    assert [roll.result for roll in screen(alice).waiting[0].rolls()] == ["To hit 15"]
    party.settle(alice)
    tap(alice, 7)
    assert [roll.result for roll in screen(alice).waiting[0].rolls()] == ["Hit (15)", "Damage 7"]
    assert pad(alice) == "DOM"


def test_dice_entered_after_a_miss_are_used_for_nothing():
    party, alice = seated()
    screen(alice).play(Attack(ALICE, SKELETONS), DICE)
    tap(alice, 2, 7, 3)
    party.settle(alice)
    assert (party.table.latest.say(), alice.refusals) == ("Alice misses.", [NOT_NEEDED] * 2)
    assert (hp(party), party.table.waiting) == ((8,) * 5, ())


@pytest.mark.parametrize(
    ("exact", "face", "then"), [(True, 2, None), (False, 1, None), (False, 20, "Critical hit")]
)
def test_a_sure_outcome_needs_no_guess(exact, face, then):
    _, alice = seated(exact)
    screen(alice).play(Attack(ALICE, SKELETONS), DICE)
    tap(alice, face)
    assert pad(alice) == then


def test_back_takes_back_what_is_not_yet_sent():
    party, alice = seated()
    screen(alice).play(Attack(ALICE, SKELETONS, edge="advantage"), DICE)
    tap(alice, 3)
    screen(alice).back(ALICE, DICE)
    tap(alice, 4, 15, 2)
    screen(alice).back(ALICE, DICE)
    tap(alice, 7, 3)
    party.settle(alice)
    assert (hp(party), alice.refusals) == ((1, 2, 3, 4, 8), [])
    assert "[4, 15]" in party.table.latest.rolls[0].working


def test_a_die_that_the_gm_entered_too_counts_once_and_the_next_still_counts():
    party, alice = seated()
    party.remote(alice).play(Attack(ALICE, SKELETONS, edge="advantage"), DICE)
    tap(alice, 4, 15, 7, 3)
    party.table = party.table.enter(ALICE, DICE, (4,))
    party.settle(alice)
    assert (hp(party), alice.refusals) == ((1, 2, 3, 4, 8), ["That roll is no longer wanted."])
    assert "[4, 15]" in party.table.latest.rolls[0].working


def test_a_late_face_does_not_land_on_a_later_attack_of_the_same_kind():
    party, alice = seated()
    party.remote(alice).play(Attack(ALICE, SKELETONS), DICE)
    tap(alice, 15)
    party.table = party.table.enter(ALICE, DICE, (2,)).play(Attack(ALICE, SKELETONS), DICE)
    party.settle(alice)
    assert (party.table.waiting[0].answered, alice.refusals) == ([], ["That roll is no longer wanted."])


def test_a_face_counts_though_the_turn_has_passed_meanwhile():
    party, _ = seated()
    bob = party.join(BOB)
    party.remote(bob).advance(Action(Attack(BOB, SKELETONS), dice="real"), DICE)
    tap(bob, 15)
    party.table = party.table.play(Skip(ALICE), DICE)
    party.settle(bob)
    assert (pad(bob), bob.refusals) == ("Damage", [])


def test_no_pad_is_shown_for_dice_that_the_app_will_roll():
    _, alice = seated()
    screen(alice).play(Prefer(ALICE, real=False), DICE)
    assert not screen(alice).waiting
    screen(alice).play(Attack(ALICE, SKELETONS), DICE)
    assert pad(alice) is None


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("name", examples())
def test_the_pad_shown_ahead_is_the_one_that_the_gm_then_asks_for(name, exact):
    source, dice, fight = random.Random(name), seeded(name), example(name)
    fight = fight.but(fighters=tuple(each.but(real_dice=each.sheet.is_hero) for each in fight.fighters))
    party = Party(Table(fight), dice, exact)
    guests, foreseen = {hero.id: party.join(hero.id) for hero in fight.heroes}, 0
    while (table := party.table).waiting or not table.fight.ending:
        who = table.waiting[-1].request.who if table.waiting else table.fight.turn
        moves = [] if table.waiting else moves_of(table.fight, table.fight[who])
        if not (guest := guests.get(who)):
            party.table = table.play(moves[0], dice) if moves else answer_at_random(table, source, dice)
            party.announce()
            continue
        if table.waiting:
            tap_pad(guest, source, dice)
        else:
            screen(guest).play(
                next((move for move in moves if for_player(table.fight, move)), Skip(who)), dice
            )
        token, doubted = screen(guest).token, (pad(guest) or "").startswith("If it hits")
        party.settle(guest)
        assert not guest.refusals
        if token and not (doubted and not party.table.waiting):
            assert token == screen(guest).token
            foreseen += 1
    assert foreseen > 3
