"""Seeded random play of Swarm X, beasts and berserkers, with what must hold after every step."""

import random

import pytest

from tests.support.cast import hero, mob, pack, single
from tests.support.play import answer_at_random, random_play, seeded, table_of
from throng.fight.action import Action
from throng.fight.flow import Skip
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.library.examples import example
from throng.records.plain import from_json, to_json
from throng.rules.foes.beast import Beast, Special
from throng.rules.foes.beast.attacks import Undivided
from throng.rules.foes.beast.circle import Dealing
from throng.rules.foes.beast.holds import Gripped, Hold, held_by
from throng.rules.foes.beast.power import SIZES, Rampager
from throng.rules.foes.berserker import Berserker
from throng.rules.foes.swarm_x import SwarmX, SwarmXRulings
from throng.rules.model import Fight

EXAMPLES = ["swarm-x", "rampage", "mixed"]


def check(table):
    fight = table.fight
    assert from_json(Fight, to_json(fight)) == fight
    assert [from_json(Action, to_json(action)) for action in table.actions] == list(table.actions)
    assert next(table.log(), None) == table.latest
    for me in fight.fighters:
        left, full = me.sheet.gauge(fight)
        assert 0 <= left <= full
        assert me.sheet.standing == (left > 0)
        assert all(fight.engaged(me.id, each.beast) for each in me.conditions if isinstance(each, Hold))
        if isinstance(me.sheet, SwarmX):
            assert (me.sheet.level_now(fight) > 0) == me.sheet.standing
        if isinstance(me.sheet, Rampager):
            assert (me.sheet.held or 0) <= me.sheet.points(fight)
        if isinstance(me.sheet, Beast):
            assert not (me.sheet.aloft and any(melee.foe == me.id for melee in fight.melees))
            assert len(held_by(fight, me.id, Gripped)) <= 1


def menagerie(source):
    def beast():
        return Beast(
            size=source.choice(list(SIZES)),
            specials=tuple(source.sample(["pounce", "charge", "attach", "dive-bomb"], source.randint(1, 4))),
            others=(Special(targets=2, condition="dazed", rounds=1, ranged=source.random() < 0.5),),
            temper=source.choice(["stomps", "mixed"]),
        )

    return table_of(
        SwarmXRulings(modifier_to=source.choice(["hero", "swarm"])),
        Alice=hero(fight_modifier=2),
        Bruna=Berserker(max_hp=70, hp=70, size=source.choice(list(SIZES))),
        Cy=hero(reach="ranged"),
        Roc=beast(),
        Boar=beast(),
        Ants=SwarmX(level=source.randint(1, 5)),
        Rest=source.choice([mob(3, 3, 3, 3), pack(4, 4, 4), single(9, attacks=2)]),
    )


def fiddled(move, fight, source):
    """After a few taps on the circle."""
    for _ in range(source.randrange(4)):
        if isinstance(move, Dealing):
            taps = [
                move.tapped(fight, source.choice(move.seats(fight))),
                move.all_on_one(fight),
                move.evenly(fight),
            ]
            move = source.choice(taps + [move.holding_one(fight), move.dealing({})] * move.holds_back)
        elif isinstance(move, Undivided):
            move = move.tapped(fight, (source.choice(fight.standing_heroes).id, 0))
    return move


@pytest.mark.parametrize("seed", range(12))
def test_any_moves_and_deals_come_to_an_end_and_undo_to_the_start(seed):
    source, dice = random.Random(seed), seeded(seed)
    table = start = menagerie(source)
    for _ in range(3000):
        fight = table.fight
        if table.waiting:
            table = answer_at_random(table, source, dice)
        elif fight.ending:
            break
        else:
            move = fiddled(
                source.choice(moves_of(fight, fight[fight.turn]) or [Skip(fight.turn)]), fight, source
            )
            assert isinstance(move.summary(fight), str)
            table = table.advance(Action(move, dice=source.choice(["real", "app"])), dice)
        check(table)
    assert table.fight.ending
    while table.done:
        table = table.undo(dice)
    assert table.fight == start.fight


@pytest.mark.parametrize("name", EXAMPLES)
def test_random_play_of_an_example(name):
    for table in random_play(Table(example(name)), 1):
        check(table)
    assert table.fight.ending


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_party_usually_wins_an_example(name):
    dice, endings = seeded(0), []
    for _ in range(30):
        table = Table(example(name))
        while not table.fight.ending:
            table = table.play(moves_of(table.fight, table.fight[table.fight.turn])[0], dice)
        endings.append(table.fight.ending)
    assert endings.count("victory") > 20
