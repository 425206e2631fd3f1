"""Odds the slow way: every face of every die, through the replay that the table uses."""

from collections import Counter
from itertools import product
from math import prod

from throng.fight.action import Action, answering, replay
from throng.odds.tactics import decided


def _no_die(sides):
    raise AssertionError("Nothing is left to the app")


def _answers(progress):
    """One answer for each value that the request can be read as, with its share of the throws."""
    request, begun = progress.request, progress.begun
    if not request.dice:
        value = decided(request)
        return [
            (begun.but(faces=value, said=(1,)) if isinstance(value, tuple) else begun.but(said=(value,)), 1)
        ]
    throws, first = Counter(), {}
    for faces in product(*(range(1, sides + 1) for sides in request.dice)):
        value = request.from_faces(faces)
        throws[value] += 1
        first.setdefault(value, faces)
    return [(begun.but(faces=first[value]), count / prod(request.dice)) for value, count in throws.items()]


def scenes(fight, move):
    """Each scene in which a move can end, with its chance."""
    waiting, known = [(Action(move, dice="real"), 1.0)], {}
    while waiting:
        action, chance = waiting.pop()
        progress = replay(fight, action, _no_die, lambda who: False)
        if progress.request is None:
            yield progress.scene, chance
            continue
        key = progress.request, progress.begun
        known[key] = known.get(key) or _answers(progress)
        waiting += [(answering(progress.action, answer), chance * its) for answer, its in known[key]]
