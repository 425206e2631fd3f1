"""The parts of the fight screen, for whoever holds the phone."""

from contextlib import suppress
from typing import Any

from throng.dice.decisions import Pick
from throng.dice.requests import Request
from throng.fight.action import Progress
from throng.fight.table import Table, read_step
from throng.records import Refusal
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Command, Move
from throng.ui.cards import Card
from throng.ui.offer import Offer, offer
from throng.ui.pad import Pad
from throng.ui.parts import Part, Screen, part
from throng.ui.state import App

SIDE_LOG = 8
MOST_OPEN = 3  # cards, where there is room for more than one


def waited_for(app: App) -> Progress | None:
    """The newest unfinished action. The GM's own come before those that a player's phone will answer."""
    waiting, taken = app.table.waiting, app.seat.taken
    own = [each for each in waiting if each.request and each.request.who not in taken]
    return (own or waiting)[-1] if waiting else None


def board(app: App) -> Screen:
    table, fight, progress, seat = app.table, app.fight, waited_for(app), app.seat
    offered = Offer() if progress else offer(fight, app.place.hand)
    move = progress.action.command if progress else offered.moves[0] if offered.moves else None
    acting = move.owner if move else offered.actor.id if offered.actor else 0
    actor = {"gm": acting, "snapshot": 0}.get(seat.role, fight.turn)
    cards = _cards(app, move if isinstance(move, Move) else None, actor, progress)
    heroes = [hero for hero in fight.heroes if seat.role != "snapshot" or seat.hero in (0, hero.id)]
    hand = _hand(app, offered, progress)
    invites = hand[0] != "tray.no_foes" and _setting_up(app)
    parts = {
        "frame": part("fight.frame", tuple(cards), app.wide, seat.role),
        "bar": part(
            "fight.bar", fight.name, fight.round, undone(table, progress), _redone(table), seat.role, app.mark
        ),
        "party": part("fight.party", [_chip(app, hero, actor) for hero in heroes], seat, invites),
        **cards,
        "line": _line(app, progress),
        "hand": hand,
    }
    if app.wide:
        parts["side"] = part("log.side", table.steps[max(0, table.done - SIDE_LOG) : table.done], read_step)
    return parts


def undone(table: Table, progress: Progress | None) -> str:
    if progress:
        return f"{progress.action.command.verb}, in progress"
    return table.latest.label if table.latest else ""


def _redone(table: Table) -> str:
    return read_step(table.steps[table.done])[0].label if table.done < len(table.steps) else ""


def _setting_up(app: App) -> bool:
    """In round 1: there are no heroes, or the GM has just changed a fight that has not begun."""
    fight, latest = app.fight, app.table.latest
    if app.seat.role != "gm" or fight.round > 1:
        return False
    if not fight.heroes:
        return True
    unbegun = fight.turn == fight.heroes[0].id and not fight.spent
    return bool(unbegun and latest and not (latest.actor or latest.events))


def _badges(fight: Fight, me: Fighter) -> str:
    away = ["not revealed"] if me.hidden else ["fled"] if me.fled and not me.sheet.is_hero else []
    own = [each.words(fight) for each in me.conditions if each.member is None]
    return ", ".join([*away, *(() if me.glimpse else me.sheet.badges(fight)), *own])


def _gauge(fight: Fight, me: Fighter) -> tuple[int | str, int]:
    return (me.glimpse.state, 0) if me.glimpse and not me.sheet.numbered else me.sheet.gauge(fight)


def _chip(app: App, hero: Fighter, actor: int) -> tuple[Any, ...]:
    fight, latest = app.fight, app.table.latest
    lost = sum([event.lost for event in latest.events if event.about == hero.id]) if latest else 0
    notes = _badges(fight, hero)
    state = "fled" if hero.fled else "" if hero.sheet.standing else "down"
    struck = (lost, app.table.beat) if lost else None
    return (
        hero.id,
        hero.name,
        *hero.sheet.gauge(fight),
        hero.sheet.unit,
        state,
        hero.id == actor,
        struck,
        notes,
    )


def _cards(app: App, move: Move | None, actor: int, progress: Progress | None) -> dict[str, Part]:
    """The group in play is open, as is one just struck. The rest fold to a line."""
    fight, table, hand = app.fight, app.table, app.place.hand
    groups, events = fight.groups, table.latest.events if table.latest and not progress else ()
    target = getattr(move, "target", 0)
    picking = progress.request if progress and isinstance(progress.request, Pick) else None
    ids = [group.id for group in groups]
    wanted = [picking.group] if picking else [hand.looking, target, actor]
    opened = [id for id in wanted if id in ids][:1]
    opened += [event.about for event in events if event.pictured and event.about in ids][
        : not (hand.looking or hand.aim)
    ]
    follow = opened[-1] if opened else 0
    if ids and not (progress or hand.looking or hand.aim) and _just_added(table, groups[-1]):
        follow = ids[-1]
    if app.roomy and len(ids) <= MOST_OPEN:
        opened = ids
    shown = opened or [group.id for group in fight.standing_groups or groups][:1]
    cards = {}
    for group in groups:
        head = (
            _gauge(fight, group),
            _badges(fight, group),
            group.id == actor,
            len(ids) > 1 and group.id == follow,
        )
        if group.id not in shown:
            cards[f"group-{group.id}"] = part("cards/card.folded", group, *head)
            continue
        marked = aimed_at(move, group)
        if picking and progress:
            marked = progress.begun.faces if picking.group == group.id else ()
        own = tuple([event for event in events if event.about == group.id])
        mine = move if group.id in (target, actor) else None
        card = Card(fight, group, own, table.beat if own else 0, mine, marked, app.place.page)
        aims = bool(target) and group.id not in (target, actor) and group.active and not progress
        aside = not app.roomy and group.id in opened[1:] and group.id != opened[0]
        cards[f"group-{group.id}"] = part("cards/card.open", card, *head, aside, aims)
    return cards


def aimed_at(move: Any, group: Fighter) -> tuple[int, ...]:
    """The member of this group that a move strikes first, if it has one."""
    if getattr(move, "target", 0) == group.id and hasattr(move, "member") and group.sheet.standing:
        return (group.sheet.living()[0] if move.member is None else move.member,)
    return ()


def _just_added(table: Table, group: Fighter) -> bool:
    return table.latest is not None and table.latest.label == f"Add {group.name}"


def _line(app: App, progress: Progress | None) -> Part:
    if progress and progress.request:
        pad = Pad(progress.request, progress.begun, app.place.keys, app.settings.switched)
        roller = app.fight.get(progress.request.who)
        so_far = [each.result for each in progress.rolls(last=3)]
        lead = "" if so_far else _lead(app.fight, progress.action.command, progress.request, roller)
        return part("tray.prompt", pad, so_far, roller and roller.name, lead)
    latest = app.table.latest
    result = latest.say() if latest else ""
    if latest and not latest.events and ":" not in result:  # alone, "Add Wolves." reads as an order
        result = f"Done: {result}"
    return part("tray.result", app.said or result, bool(app.table.finished))


def _lead(fight: Fight, command: Command, request: Request[Any], roller: Fighter | None) -> str:
    """What an action's first question is about. A bare amount does not say which move asks for it."""
    if not isinstance(command, Move):
        return roller.name if roller else ""
    if request.pad == "amount":
        with suppress(Refusal):  # someone that it names has left the fight
            return command.label(fight)
    whose = roller or fight.get(command.actor)
    return whose.name if whose else ""


def _hand(app: App, offered: Offer, progress: Progress | None) -> Part:
    fight = app.fight
    if progress and progress.request:
        pad = Pad(progress.request, progress.begun, app.place.keys, app.settings.switched)
        return part("tray.pad", pad, len(progress.answered) > 3)
    if app.seat.role != "gm" and not offered.moves:
        return part("player.idle", fight, app.seat)
    if fight.ending:
        return part("tray.ending", fight.ending, fight.round)
    if not offered.moves:
        hidden = [group for group in fight.groups if group.hidden][:2]
        reason = "No foe is within reach." if fight.groups else ""
        return part("tray.no_foes", hidden, offered.actor, reason)
    by_app = app.dice.app_rolls(fight)(offered.actor.roller if offered.actor else 0)
    return part("tray.offer", fight, offered, by_app, bool(app.place.hand.acting), app.seat.role)
