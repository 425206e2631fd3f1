"""Fights made and played in plain Python."""

import random

from throng.dice.decisions import Pick
from throng.fight.action import Action
from throng.fight.flow import Skip
from throng.fight.roster import join
from throng.fight.table import Dice, Table
from throng.fight.turns import moves_of
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Scene


def _no_die(sides):
    raise AssertionError(f"The app rolled a d{sides}")


REAL = Dice(_no_die, gm_real=True)


def seeded(seed):
    source = random.Random(seed)
    return Dice(lambda sides: source.randint(1, sides))


def table_of(*rulings, **sheets):
    """Fighters by name, as they are given, wounds included. Their ids count from 1 in this order."""
    scene = Scene(Fight(rulings=rulings))
    for name, sheet in sheets.items():
        assert not list(join(scene, Fighter(name=name, sheet=sheet)))
    return Table(scene.fight)


def begin(table, command, *entries):
    """Play with real dice. A number is a face; a tuple is said: a total, a count or a choice."""
    table = table.advance(Action(command, dice="real"), REAL)
    for entry in entries:
        given = {"said": entry} if isinstance(entry, tuple) else {"faces": (entry,)}
        table = table.enter(command.owner, REAL, **given)
    return table


def play(table, command, *entries):
    """As begin, with exactly the entries that finish the action."""
    table = begin(table, command, *entries)
    assert not table.waiting, f"Still wanted: {table.waiting[-1].request}"
    return table


def answer_at_random(table, source, dice):
    """One legal entry for the newest unfinished action."""
    progress = table.waiting[-1]
    owner, request = progress.action.command.owner, progress.request
    if isinstance(request, Pick):
        rest = request.rest(progress.begun)
        if request.exactly is None and (not rest or source.random() < 0.3):
            return table.enter(owner, dice, said=(1,))
        return table.enter(owner, dice, faces=(source.choice(rest),))
    if request.dice:
        return table.roll(owner, dice)
    choices = request.sayable[:12] or range(len(request.options))
    return table.enter(owner, dice, said=(source.choice(choices),))


def random_play(table, seed, most=3000):
    """Each table on the way to the end of a fight played with any of the moves on offer."""
    source, dice = random.Random(seed), seeded(seed)
    for _ in range(most):
        if table.waiting:
            table = answer_at_random(table, source, dice)
        elif table.fight.ending:
            return
        else:
            moves = moves_of(table.fight, table.fight[table.fight.turn]) or [Skip(table.fight.turn)]
            move = moves[0] if source.random() < 0.6 else source.choice(moves)
            table = table.advance(Action(move, dice=source.choice(["real", "app"])), dice)
        yield table
    raise AssertionError("The fight did not end")
