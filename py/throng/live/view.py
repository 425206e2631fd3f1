"""The table as the players may see it: the fight, the latest of the log, and the rolls asked of them."""

from functools import lru_cache
from typing import Any

from throng.dice.d20 import Test
from throng.dice.requests import GM, Request
from throng.fight.action import Entry, Progress
from throng.fight.flow import Skip
from throng.fight.table import Table, read_step
from throng.fight.view import for_player, players_view
from throng.live.messages import MOST_EARLIER, Ask, View
from throng.live.numbering import Numbering
from throng.records import Refusal
from throng.records.plain import dump, load, to_json
from throng.rules.scene import Move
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
def _public_step(
    step: str, heroes: frozenset[int], foes: frozenset[int], exact: bool, numbering: Numbering
) -> str:
    try:
        entry = public_entry(read_step(step)[0], heroes, foes, exact)
    except Refusal:  # a damaged step must not silence the table
        return ""
    return to_json([dump(numbering.told(entry)), []]) if entry else ""


def veiled(request: Request[Any]) -> Request[Any]:
    test = getattr(request, "test", None)
    return request.but(test=test.but(number=0, veiled=True)) if isinstance(test, Test) else request


def open_to_players(table: Table) -> list[Progress]:
    """Unfinished actions, the newest first, less quick entry: its questions name a foe's weaknesses."""
    return [
        each
        for each in reversed(table.waiting)
        if not (isinstance(move := each.action.command, Move) and move.by_player)
        or for_player(table.fight, move)
    ]


def ask_of(progress: Progress, request: Request[Any], numbering: Numbering | None, *, exact: bool) -> Ask:
    """With no numbering, the action is in the players' numbers already."""
    hero, action = request.who, progress.action
    own = action.command.owner == hero
    shown = request if exact else veiled(request)
    ask = Ask(
        hero,
        action.command if own else Skip(action.command.owner),  # a foe's plans stay unseen
        type(request).__name__,
        to_json(numbering.told(shown) if numbering else shown),
        progress.begun,
        tuple(roll.result[:200] for roll in progress.rolls(last=3) if exact or roll.who == hero),
        tuple([answer for asked, answer, _ in progress.answered if asked.who == hero][-MOST_EARLIER:]),
        action.dice if own else "usual",
    )
    return numbering.told(ask) if numbering else ask


def request_of(ask: Ask) -> Request[Any]:
    kinds: list[type[Request[Any]]] = [Request]
    for kind in kinds:
        kinds += kind.__subclasses__()
        if kind.__name__ == ask.kind and hasattr(kind, "pad"):
            return load(kind, parse_foreign(ask.request))
    raise Refusal("The GM has a newer Throng. Update this one to roll.")


def live_view(table: Table, numbering: Numbering, *, exact: bool) -> View:
    fight = players_view(table.fight, exact=exact)
    heroes, foes = (frozenset(each.id for each in side) for side in (fight.heroes, fight.groups))
    recent = table.steps[max(0, table.done - LOOKED_AT) : table.done]
    steps = [_public_step(step, heroes, foes, exact, numbering) for step in recent]
    waiting = open_to_players(table)
    asks: dict[int, Ask] = {}
    for each in waiting:
        if each.request and each.request.who in heroes - asks.keys():
            asks[each.request.who] = ask_of(each, each.request, numbering, exact=exact)
    rolling = tuple(sorted(heroes & {each.action.command.owner for each in waiting}))
    log = "\n".join([*filter(None, steps)][-LOG:])
    changes = table.done - numbering.start
    view = View(fight.but(last_id=len(numbering.ids)), log, changes, bool(steps and steps[-1]), (), rolling)
    return numbering.told(view).but(wanted=tuple(asks.values()))
