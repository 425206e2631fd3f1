"""Whatever the loader accepts must draw and play. THRONG_FUZZ says how many cases each fight gives."""

import copy
import json
import os
import random
import sys
from collections import Counter
from contextlib import suppress
from itertools import islice
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pytest
from jinja2 import FileSystemLoader

from build import ROOT
from tests.support.fights import all_fights, payload_of
from tests.support.play import answer_at_random, random_play, seeded
from throng.fight.action import Action
from throng.fight.flow import NextRound, Restart, Skip
from throng.fight.table import Table
from throng.fight.view import snapshot
from throng.records import Record, Refusal
from throng.records.plain import dump, shape, to_json
from throng.records.record import fields
from throng.rules.model import Condition, Rulings, Sheet
from throng.storage.archive import read_archive, read_entry, write_archive
from throng.storage.links import unpack
from throng.storage.saves import Cover, write_save
from throng.storage.shared import Shared, gm_link, player_link
from throng.ui.offer import offer
from throng.ui.parts import Painter
from throng.ui.place import Hand, Place, Seat, Settings

with patch.dict(
    sys.modules, {"throng.ui.state": MagicMock()}
):  # it needs a browser; the board needs only its name
    from throng.ui.board import board

CASES = int(os.environ.get("THRONG_FUZZ", 60))
FIGHTS = all_fights()
MARKUP = "<i-x>{{7*191}}"
ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    5,
    40,
    999,
    99_999,
    10**11,
    1.5,
    "",
    " ",
    "0",
    "-5",
    "200d1000",
    "d0",
    MARKUP,
]
ODD += [[], [0], [1, 1], [-1], [999], [[]], [{}], {}, {"state": MARKUP}, {"state": "", "members": "WWW"}]

painter = Painter(FileSystemLoader(ROOT / "templates"), print)


def slots(plain, record):
    """Every place in the data, with the fields that were left out for being at their defaults."""
    if isinstance(record, Record):
        for name, spec in fields(type(record)).items():
            yield plain, name, spec
            yield from slots(plain[name], getattr(record, name)) if name in plain else ()
    elif type(plain) in (list, dict):
        for key in list(plain)[:12] if type(plain) is dict else range(min(12, len(plain))):
            yield plain, key, None
            yield from slots(plain[key], record[key])


def odd_value(spec, chance):
    """Often of the right type, so that much gets past the loader."""
    held, many, _ = shape(spec.type) if spec else (None, False, False)
    if held is int and chance.random() < 0.8:
        value = chance.choice((spec.low, spec.high, 0, 1, 2, 5, 7))
    elif held in (str, bool) and chance.random() < 0.6:
        value = MARKUP if held is str else True
    elif held in (Condition, Rulings, Sheet):
        kind = chance.choice(sorted(held.family.items()))[1]
        numbers = [name for name, each in fields(kind).items() if shape(each.type)[0] is int]
        value = {"is": kind.tag} | {name: chance.randrange(7) for name in numbers if chance.random() < 0.4}
    else:
        return copy.deepcopy(chance.choice(ODD))
    return [value] * chance.choice((1, 1, 2)) if many else value


def mutate(plain, record, chance):
    for holder, key, spec in chance.sample(list(slots(plain, record)), chance.choice((1, 1, 2, 3))):
        if type(holder) is dict and chance.random() < 0.1:
            holder.pop(key, None)
        else:
            holder[key] = odd_value(spec, chance)
    return plain


def draw(table, seat, dice):
    place = Place(hand=Hand(seat))
    app = SimpleNamespace(
        table=table,
        fight=table.fight,
        seat=seat,
        place=place,
        dice=dice,
        wide=True,
        roomy=True,
        mark="",
        said="",
        settings=Settings(),
    )
    for id, (macro, arguments) in board(app).items():
        if id != "frame":
            html = painter.render(macro, *arguments)
            assert "<i-x" not in html.lower() and " 1337" not in html


def use(table, player, chance):
    """The first draw must work. After that a tap may be refused, but nothing else may go wrong."""
    dice, heroes = seeded(0), table.fight.heroes
    seat = Seat("snapshot", chance.choice(heroes).id if heroes else 0) if player else Seat()
    draw(table, seat, dice)
    for _ in range(10):
        with suppress(Refusal):
            if table.done and chance.random() < 0.3:
                table = table.undo(dice)
            elif table.waiting:
                table = answer_at_random(table, chance, dice)
            else:
                moves = offer(table.fight, Hand(seat)).moves * 6
                move = chance.choice((*moves, Skip(table.fight.turn), NextRound(), Restart()))
                table = table.advance(Action(move, dice=chance.choice(("app", "app", "real"))), dice)
            draw(table, seat, dice)
    if not player:
        gm_link("abc", table.fight), player_link("abc", table.fight, exact=False)


def fuzz(name, make, read):
    tables = [Table(FIGHTS[name]), *islice(random_play(Table(FIGHTS[name]), 1), 60)]
    outcomes = Counter()
    for case in range(CASES):
        chance = random.Random(f"{name} {case}")
        text = json.dumps(make(chance.choice(tables), chance))
        try:
            opened = read(text)
        except Refusal:
            outcomes["refused"] += 1
            continue
        outcomes["accepted"] += 1
        try:
            use(*opened, chance)
        except Exception as error:
            error.add_note(f"Case {case}: {text[:3000]}")
            raise
    assert min(outcomes["accepted"], outcomes["refused"]) > CASES // 20


@pytest.mark.parametrize("name", FIGHTS)
def test_a_link_is_refused_or_plays(name):
    def make(table, chance):
        player = chance.random() < 0.4
        shared = Shared(
            "abc", snapshot(table.fight, exact=chance.random() < 0.3) if player else table.fight, player
        )
        return mutate(dump(shared), shared, chance)

    def read(text):
        shared = unpack(Shared, payload_of(text))
        return Table(shared.fight), shared.player

    fuzz(name, make, read)


@pytest.mark.parametrize("name", FIGHTS)
def test_a_file_is_refused_or_plays(name):
    def make(table, chance):
        plain = json.loads(write_archive([(to_json(Cover("abc")), write_save(table), table.steps)]))
        (entry,) = plain["fights"]
        if table.actions and chance.random() < 0.7:
            mutate(entry["save"]["actions"], table.actions, chance)
        elif table.latest and chance.random() < 0.4:
            mutate(entry["steps"][-1][0], table.latest, chance)
        else:
            part = chance.choice((entry, entry["steps"][-1] if table.steps else entry))
            mutate(part, copy.deepcopy(part), chance)
        return plain

    def read(text):
        cover, table = read_entry(read_archive(text.encode()).fights[0], seeded(0))
        return table, cover.player

    fuzz(name, make, read)
