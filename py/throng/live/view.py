"""The table as the players may see it: the fight, the latest of the log, and the rolls asked of them."""

import zlib
from functools import lru_cache
from typing import Any

from throng.dice.d20 import Test
from throng.dice.requests import GM, Request
from throng.fight.action import Entry, Progress
from throng.fight.flow import Skip
from throng.fight.table import Table, read_step
from throng.fight.view import players_view
from throng.live.messages import Ask, View
from throng.records import Refusal
from throng.records.plain import dump, load, to_json
from throng.rules.model import Fight
from throng.storage.foreign import parse_foreign

LOG, LOOKED_AT = 8, 24


def public_entry(entry: Entry, heroes: frozenset[int], foes: frozenset[int], exact: bool) -> Entry | None:
    """None for what the GM did out of sight, such as an edit or a private roll."""
    events = tuple(
        event
        for event in entry.events
        if event.about in heroes or (event.about in foes and (exact or not event.secret))
    )
    in_sight = entry.actor in heroes or entry.actor in foes
    if not (in_sight or (events and entry.actor == GM)):
        return None
    rolls = tuple(
        roll if exact else roll.but(against="")
        for roll in entry.rolls
        if roll.who in heroes or (exact and in_sight)
    )
    return Entry(entry.label if in_sight else "The GM", entry.round, entry.actor, rolls, events)


@lru_cache(maxsize=2 * LOOKED_AT)
def _public_step(step: str, heroes: frozenset[int], foes: frozenset[int], exact: bool) -> str:
    entry = public_entry(read_step(step)[0], heroes, foes, exact)
    return to_json([dump(entry), []]) if entry else ""


def token(progress: Progress, fight: Fight) -> str:
    earlier = [dump(answer) for _, answer, _ in progress.answered[-8:]]
    facts = [fight.round, fight.turn, fight.spent, dump(progress.action.command), earlier, progress.begun.key]
    return f"{zlib.crc32(to_json(facts).encode()):08x}"


def asked_of(table: Table, hero: int) -> Progress | None:
    return next((each for each in reversed(table.waiting) if each.request and each.request.who == hero), None)


def _ask(progress: Progress, request: Request[Any], fight: Fight, exact: bool) -> Ask:
    test = getattr(request, "test", None)
    if isinstance(test, Test) and not exact:
        request = request.but(test=test.but(number=0, veiled=True))
    command = progress.action.command
    command = command if command.owner == request.who else Skip(command.owner)  # a foe's plans stay unseen
    so_far = tuple(roll.result[:200] for roll in progress.rolls(last=3) if exact or roll.who == request.who)
    return Ask(
        token(progress, fight), command, type(request).__name__, to_json(request), progress.begun, so_far
    )


def request_of(ask: Ask) -> Request[Any]:
    kinds: list[type[Request[Any]]] = [Request]
    for kind in kinds:
        kinds += kind.__subclasses__()
        if kind.__name__ == ask.kind and hasattr(kind, "pad"):
            return load(kind, parse_foreign(ask.request))
    raise Refusal("The GM has a newer Throng. Update this one to roll.")


def live_view(table: Table, *, exact: bool) -> View:
    fight = players_view(table.fight, exact=exact)
    heroes, foes = (frozenset(each.id for each in side) for side in (fight.heroes, fight.groups))
    recent = table.steps[max(0, table.done - LOOKED_AT) : table.done]
    steps = [_public_step(step, heroes, foes, exact) for step in recent]
    asked = (asked_of(table, hero.id) for hero in fight.heroes)
    asks = tuple(_ask(each, each.request, table.fight, exact) for each in asked if each and each.request)
    return View(fight, "\n".join([*filter(None, steps)][-LOG:]), table.done, bool(steps and steps[-1]), asks)
