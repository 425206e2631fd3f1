"""Whole fights over a network that drops, repeats and reorders, with reloads and undo on the way."""

import random
from collections import Counter

import pytest

from tests.support.live import Party, Sodium, screen, tap_pad
from tests.support.play import answer_at_random, seeded
from throng.fight.action import Action
from throng.fight.flow import Skip
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.fight.view import for_player
from throng.library.examples import example, examples
from throng.live import host
from throng.live.guest import DROPPED, Guest, Visit
from throng.live.view import live_view
from throng.records.plain import from_json, to_json


def tap(guest, source, dice):
    """What a player might do with the screen that they have."""
    view, hero = guest.visit.state.view, guest.receipt.hero
    table = screen(guest)
    if table.token:
        tap_pad(guest, source, dice)
    elif not (table.waiting or view.fight.ending) and (view.fight.turn == hero or source.random() < 0.02):
        moves = [move for move in moves_of(view.fight, view.fight[hero]) if for_player(view.fight, move)]
        table.advance(Action(moves[0] if moves else Skip(hero), dice=source.choice(["real", "app"])), dice)


def refused(guest):
    return sum(words != DROPPED for words in guest.refusals)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("name", examples())
def test_each_call_applies_once_or_its_sender_is_told(name, exact, monkeypatch):
    source, dice = random.Random(f"{name} {exact}"), seeded(name)
    fight = example(name)
    party = Party(
        Table(fight.but(fighters=tuple(f.but(real_dice=f.sheet.is_hero) for f in fight.fighters))),
        dice,
        exact,
    )
    guests = [party.join(hero.id) for hero in fight.heroes[:3]]
    players = {guest.receipt.hero for guest in guests}
    applied, made, told, network = Counter(), set(), 0, []
    obey = host._obey

    def counted(call, *rest):
        table = obey(call, *rest)
        applied[call.id] += 1
        return table

    monkeypatch.setattr(host, "_obey", counted)

    def send(to, data, loss):
        copies = 0 if source.random() < loss else source.choice([1, 1, 2])
        network.extend([(to, data)] * copies)

    def deliver(at):
        to, data = network.pop(at)
        party.deliver(data) if to is None else guests[to].receive(data)

    def exchange(loss):
        for guest in guests:
            if data := guest.waiting():
                send(None, data, loss)
        state = party.host.announce(party.table, exact=exact)
        for to in range(len(guests)):
            send(to, state, loss)

    for _ in range(4000):
        table, luck = party.table, source.random()
        if table.fight.ending and not table.waiting:
            break
        for guest in guests:
            tap(guest, source, dice)
            made |= {call.id for call in guest.visit.outbox}
        if luck < 0.01 and table.done:
            party.table = table.undo(dice)
        elif luck < 0.02:
            party.reload_gm()
        elif luck < 0.03:
            at = source.randrange(len(guests))
            told += refused(guests[at])
            guests[at] = Guest(Sodium(), from_json(Visit, to_json(guests[at].visit)))
        elif table.waiting and (table.waiting[-1].request.who not in players or luck < 0.05):
            party.table = answer_at_random(table, source, dice)
        elif not table.waiting and table.fight.turn not in players:
            moves = moves_of(table.fight, table.fight[table.fight.turn]) or [Skip(table.fight.turn)]
            party.table = table.play(moves[0], dice)
        exchange(loss=0.3)
        while len(network) > 4:
            deliver(source.randrange(len(network)))
    assert party.table.fight.ending

    while network or any(guest.visit.outbox for guest in guests):
        exchange(loss=0)
        while network:
            deliver(0)
    told += sum(map(refused, guests))
    assert set(applied.values()) == {1}
    assert len(applied) + told == len(made)
    view = live_view(party.table, party.host.hosting.numbering, exact=exact)
    assert all(guest.visit.state.view == view for guest in guests)
