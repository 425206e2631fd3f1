"""Players cannot tell from any id or count that there is an unrevealed group."""

import random
from itertools import islice

import pytest

from tests.support.cast import hero, single
from tests.support.fights import all_fights
from tests.support.live import Party, screen, tap_pad
from tests.support.play import answer_at_random, random_play, seeded
from throng.fight.flow import Skip
from throng.fight.ids import with_ids
from throng.fight.roster import Add, Enter, Remove, Revise
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.fight.view import for_player
from throng.library.examples import example, examples
from throng.live.host import Hosting
from throng.records.plain import from_json, to_json
from throng.rules.d20.attack import Attack
from throng.rules.model import Fighter

DICE = seeded(1)
AMBUSH = Fighter(name="Ambusher", sheet=single(), hidden=True)


def shifted(record):
    return with_ids(record, lambda id: id + 100)


def all_of(table):
    """Every record in which play puts an id."""
    fight = table.fight
    found = [fight.but(last_id=0), *filter(None, [table.latest, table.finished])]
    for progress in table.waiting:
        found += [progress.action, progress.request, progress.begun]
    for me in fight.fighters:
        found += [*moves_of(fight, me), *me.sheet.edits(fight, me, None)]
        if not me.sheet.is_hero:
            found += me.sheet.table_moves(fight, me, fight.heroes[0].id, None)
            found += me.sheet.calls(fight, me, fight.heroes[0])
    return found


@pytest.mark.parametrize(("name", "fight"), all_fights().items(), ids=all_fights())
def test_every_id_is_marked_as_one(name, fight):
    other = shifted(fight).but(last_id=fight.last_id + 100)
    for seed in range(4):
        plays = (islice(random_play(Table(each), seed), 120) for each in (fight, other))
        for table, twin in zip(*plays, strict=True):
            assert list(map(shifted, all_of(table))) == all_of(twin)


def states(table, exact):
    """All that the first player hears in a fight played to its end, every hero from a phone."""
    source, party = random.Random(1), Party(table, seeded(2), exact)
    heroes = party.join().visit.state.view.fight.heroes
    guests = {real.id: party.join(told.id) for real, told in zip(table.fight.heroes, heroes, strict=True)}
    heard = []
    while not (view := party.guests[0].visit.state.view).fight.ending:
        heard.append((view, [each.hero for each in party.guests[0].visit.state.receipts]))
        table = party.table
        who = table.waiting[-1].request.who if table.waiting else table.fight.turn
        if not (guest := guests.get(who)):
            moves = [] if table.waiting else moves_of(table.fight, table.fight[who])
            party.table = (
                table.play(moves[0], party.dice) if moves else answer_at_random(table, source, party.dice)
            )
            party.announce()
            continue
        if table.waiting:
            tap_pad(guest, source, DICE)
        else:
            me = view.fight[guest.receipt.hero]
            moves = (move for move in moves_of(view.fight, me) if for_player(view.fight, move))
            screen(guest).play(next(moves, Skip(me.id)), DICE)
        heard.append(screen(guest).token)
        party.settle(guest)
        assert not guest.refusals
    return heard


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("name", examples())
def test_an_unrevealed_group_changes_nothing_that_players_hear(name, exact):
    fight = example(name)
    fight = fight.but(fighters=tuple(each.but(real_dice=each.sheet.is_hero) for each in fight.fighters))
    later = with_ids(fight, lambda id: id + 1)
    lurker = fight.groups[0].but(id=1, hidden=True)
    table = Table(later.but(fighters=(*later.fighters, lurker), last_id=fight.last_id + 1))
    table = table.play(Revise(lurker, lurker.but(name="Ambusher")), DICE)
    assert states(table, exact) == states(Table(fight), exact)


@pytest.fixture
def party():
    return Party(Table(example("skeleton-mob")), DICE)


def numbers(party, *commands):
    for command in commands:
        party.table = party.table.play(command, DICE)
        party.announce()
    return {each.name: each.id for each in party.join().visit.state.view.fight.groups}


def test_groups_are_numbered_as_they_come_into_sight_and_keep_their_numbers(party):
    ogre = Fighter(name="Ogre", sheet=single())
    assert numbers(party, Add(AMBUSH), Add(ogre)) == {"Skeletons": 5, "Ogre": 6}
    party.host.hosting = from_json(Hosting, to_json(party.host.hosting))
    party.reload_gm()
    assert numbers(party, Remove(5), Enter(6)) == {"Ogre": 6, "Ambusher": 7}
    alice = party.join(1)
    party.remote(alice).play(Attack(1, 7), DICE)
    assert party.table.actions[0].command.target == 6


def test_a_number_freed_by_undo_does_not_stay_with_an_unrevealed_group(party):
    ogre = Fighter(name="Ogre", sheet=single())
    numbers(party, Add(ogre))
    party.table = party.table.undo(DICE)
    party.announce()
    assert numbers(party, Add(AMBUSH), Add(ogre))["Ogre"] == 6


def test_an_answer_counts_after_undo_has_gone_back_past_the_start_of_the_table():
    party = Party(Table(example("skeleton-mob")).play(Add(AMBUSH), DICE), DICE)
    alice = party.join(1)
    party.table = party.table.undo(DICE)
    party.remote(alice).play(Attack(1, 5), DICE)
    party.remote(alice).enter(1, DICE, (15,))
    assert (alice.visit.state.view.changes, alice.refusals) == (-1, [])
    assert party.table.actions[0].answers[0].faces == (15,)


def test_a_player_does_not_inherit_a_foe_that_takes_their_heros_id(party):
    numbers(party, Add(Fighter(name="Eve", sheet=hero())))
    eve = party.join(6)
    party.table = party.table.undo(DICE)
    numbers(party, Add(Fighter(name="Ogre", sheet=single())))
    party.call(eve, "play", move=Skip(6), moment=(1,))
    party.call(eve, "sit", hero=1)
    assert (eve.refusals, eve.receipt.hero) == (["Pick a hero first."], 1)
