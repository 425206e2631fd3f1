"""The odds of one move."""

from collections import Counter
from typing import TYPE_CHECKING, cast

from throng.dice.requests import Procedure
from throng.odds.branches import Explorer, merged
from throng.odds.repeats import Case, Cases
from throng.odds.seen import DOWN, Seen, counts_heads, seen
from throng.odds.tactics import rolled, seeded
from throng.odds.totals import MOST_SUMS, Chances, added
from throng.odds.work import Allowance, TooMuch, Work
from throng.records import Record, Refusal
from throng.records.record import fields
from throng.rules.model import Fight
from throng.rules.scene import Move, Scene

if TYPE_CHECKING:
    from throng.rules.d20.attack import Attack

MOST_REPLAYS = 5_000  # for an exact answer
TRIES, FEWER_TRIES, CROWDED = 2_000, 400, 100  # otherwise; fewer where a group this big is attacking
HIDDEN = "The foe's figures are hidden, so there are no odds against it."


class Fate:
    """One fighter's chances."""

    def __init__(self) -> None:
        self.struck = 0.0
        self.lost = 0.0  # on average
        self.becomes: Chances[str] = {}


class Odds(Record):
    hit: float  # the chance that someone on the other side is struck
    damage: Chances[int]  # to the other side, all together
    felled: Chances[int]  # members of groups
    downs: float  # the chance that a hero goes down
    fates: dict[int, Fate]
    tries: int = 0  # none where they are exact


def _add[V](chances: Chances[V], value: V, chance: float) -> None:
    chances[value] = chances.get(value, 0.0) + chance


def summed(fight: Fight, actor: int, cases: list[Case], tries: int = 0) -> Work[Odds]:
    side = fight[actor].sheet.is_hero
    enemies = {each.id for each in fight.fighters if each.sheet.is_hero != side}
    fates: dict[int, Fate] = {}
    damage: Chances[int] = {}
    felled: Chances[int] = {}
    hit, downs, allowance = 0.0, 0.0, Allowance(MOST_SUMS)
    for weight, parts in cases:
        all_lost, all_felled, unstruck, standing = {0: 1.0}, {0: 1.0}, 1.0, 1.0
        for part in parts:
            lost: Chances[int] = {}
            fell: Chances[int] = {}
            struck = down = 0.0
            for marks, chance in part.items():
                for mark in marks:
                    fate = fates.get(mark.id) or fates.setdefault(mark.id, Fate())
                    fate.struck += weight * chance * mark.struck
                    fate.lost += weight * chance * mark.lost
                    for word in mark.words:
                        _add(fate.becomes, word, weight * chance)
                theirs = [mark for mark in marks if mark.id in enemies]
                _add(lost, sum([mark.lost for mark in theirs]), chance)
                _add(fell, sum([mark.felled for mark in theirs]), chance)
                struck += chance * any([mark.struck for mark in theirs])  # noqa: C419
                down += chance * any([DOWN in mark.words for mark in marks])  # noqa: C419
                yield
            all_lost = lost if part is parts[0] else (yield from added(all_lost, lost, allowance))
            all_felled = fell if part is parts[0] else (yield from added(all_felled, fell, allowance))
            unstruck, standing = unstruck * (1 - struck), standing * (1 - down)
        for whole, own in ((damage, all_lost), (felled, all_felled)):
            for number, chance in own.items():
                _add(whole, number, weight * chance)
        hit, downs = hit + weight * (1 - unstruck), downs + weight * (1 - standing)
    return Odds(hit, damage, felled, downs, fates, tries)


def real(move: Move) -> Move:
    """A player's call is a free copy of the move that the GM will make of it."""
    kind = next((base for base in type(move).__mro__[1:] if getattr(base, "tag", "")), None)
    return kind(**{name: getattr(move, name) for name in fields(kind)}) if kind and move.free else move


def _watched(fight: Fight, move: Move) -> Procedure[Seen]:
    scene = Scene(fight)
    yield from move.run(scene)
    return seen(fight, scene)


def simulated(fight: Fight, move: Move, tries: int) -> Work[Odds]:
    counts, chance = Counter[Seen](), seeded(0)
    for _ in range(tries):
        counts[(yield from rolled(_watched(fight, move), chance))] += 1
        yield
    shares = {marks: count / tries for marks, count in counts.items()}
    return (yield from summed(fight, move.actor, [(1.0, [shares])], tries))


def _unanswered(fight: Fight, move: Move) -> Work[list[Case]]:
    """The outcomes of a plain attack that meets no answer on the way in. Nothing for any other move."""
    if move.tag != "d20.attack":
        return []
    from throng.odds.blows import Settled, landed  # only the d20 core needs it

    scene, attack = Scene(fight), cast("Attack", move)
    first = next(move.run(scene), None)
    if scene.events or not first or first.key != next(attack.blow(fight)).key:
        return []
    outcomes = []
    for blow, chance in (yield from Settled.of(fight, attack).blows(fight, Explorer(MOST_REPLAYS))).items():
        outcomes.append((seen(fight, landed(fight, attack, blow)), chance))
        yield
    return [(1.0, [merged(outcomes)])]


def exact(fight: Fight, move: Move) -> Work[Odds]:
    cases: list[Case] = []
    for independent in getattr(move, "apart", lambda _: [move])(fight):
        own = yield from _unanswered(fight, independent)
        own = own or (yield from Cases(fight, independent, MOST_REPLAYS).all())
        if cases and len(cases) * len(own) > 1:
            raise TooMuch
        cases = [(1.0, cases[0][1] + own[0][1])] if cases else own
    return (yield from summed(fight, move.actor, cases))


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
