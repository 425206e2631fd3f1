"""The odds of one move."""

from typing import TYPE_CHECKING, cast

from throng.dice.requests import Procedure
from throng.odds.branches import Explorer
from throng.odds.outlook import Case, Odds, Outlook, summed
from throng.odds.seen import Seen, counts_heads, seen
from throng.odds.tactics import rolled, seeded
from throng.odds.work import TooMuch, Work
from throng.records import Refusal
from throng.records.record import fields
from throng.rules.model import Fight
from throng.rules.scene import Move, Scene

if TYPE_CHECKING:
    from throng.rules.d20.attack import Attack

MOST_REPLAYS = 5_000  # for an exact answer
TRIES, FEWER_TRIES, CROWDED = 2_000, 400, 100  # otherwise; fewer where a group this big is attacking
HIDDEN = "The foe's figures are hidden, so there are no odds against it."


def real(move: Move) -> Move:
    """A player's call is a free copy of the move that the GM will make of it."""
    kind = next((base for base in type(move).__mro__[1:] if getattr(base, "tag", "")), None)
    return kind(**{name: getattr(move, name) for name in fields(kind)}) if kind and move.free else move


def _watched(fight: Fight, move: Move) -> Procedure[Seen]:
    scene = Scene(fight)
    yield from move.run(scene)
    return seen(fight, scene)


def simulated(fight: Fight, move: Move, tries: int) -> Work[Odds]:
    outlook, chance = Outlook(fight, move.actor), seeded(0)
    for _ in range(tries):
        outlook.add((yield from rolled(_watched(fight, move), chance)), 1 / tries)
        yield
    return (yield from summed([(outlook,)], tries))


def _unanswered(fight: Fight, move: Move) -> Work[list[Case]]:
    """The outcomes of a plain attack that meets no answer on the way in. Nothing for any other move."""
    if move.tag != "d20.attack":
        return []
    from throng.odds.blows import Settled, landed  # only the d20 core needs it

    scene, attack = Scene(fight), cast("Attack", move)
    first = next(move.run(scene), None)
    if scene.events or not first or first.key != next(attack.blow(fight)).key:
        return []
    blows = yield from Settled.of(fight, attack).blows(fight, Explorer(MOST_REPLAYS))
    outcomes = ((seen(fight, landed(fight, attack, blow)), chance) for blow, chance in blows.items())
    return (yield from Outlook(fight, move.actor).adding(outcomes))


def _cases(fight: Fight, move: Move) -> Work[list[Case]]:
    if cases := (yield from _unanswered(fight, move)):
        return cases
    from throng.odds.repeats import Cases  # the usual first use does not need it

    return (yield from Cases(fight, move, MOST_REPLAYS).all())


def exact(fight: Fight, move: Move) -> Work[Odds]:
    cases: list[Case] = []
    for independent in getattr(move, "apart", lambda _: [move])(fight):
        own = yield from _cases(fight, independent)
        if cases and len(cases) * len(own) > 1:
            raise TooMuch
        cases = [cases[0] + own[0]] if cases else own
    return (yield from summed(cases))


def odds_of(fight: Fight, move: Move) -> Work[Odds]:
    """Exact within the limits, and simulated past them."""
    veiled = {group.id for group in fight.groups if group.glimpse}
    if veiled and (move.actor in veiled or getattr(move, "target", min(veiled)) in veiled):
        raise Refusal(HIDDEN)
    move = real(move)
    try:
        odds = yield from exact(fight, move)
    except TooMuch:
        me = fight[move.actor]
        crowded = counts_heads(me) and me.sheet.gauge(fight)[0] > CROWDED
        odds = yield from simulated(fight, move, FEWER_TRIES if crowded else TRIES)
    if veiled & odds.fates.keys():
        raise Refusal(HIDDEN)
    return odds
