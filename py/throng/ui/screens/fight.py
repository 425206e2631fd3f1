"""The fight screen, and the choices made on it before an action begins."""

from typing import Any

from throng.dice.decisions import Pick
from throng.fight.action import Action, Progress
from throng.fight.table import Table, read_step
from throng.records.plain import dump, load
from throng.rules.model import Aim, Fight, Fighter
from throng.rules.scene import Command, Move
from throng.ui.cards import Card
from throng.ui.handlers import handler
from throng.ui.offer import Offer, offer
from throng.ui.pad import Pad
from throng.ui.parts import Part, Screen, part
from throng.ui.place import Hand, Panel
from throng.ui.state import App

SIDE_LOG = 8
MOST_OPEN = 3  # cards, where there is room for more than one


def waited_for(app: App) -> Progress | None:
    return app.table.waiting[-1] if app.table.waiting else None


@handler
def screen(app: App) -> Screen:
    table, fight, progress = app.table, app.fight, waited_for(app)
    offered = Offer() if progress else offer(fight, app.place.hand)
    move = progress.action.command if progress else offered.moves[0] if offered.moves else None
    actor = move.owner if move else offered.actor.id if offered.actor else 0
    cards = _cards(app, move if isinstance(move, Move) else None, progress)
    parts = {
        "frame": part("fight.frame", tuple(cards), app.wide),
        "bar": part("fight.bar", fight.name, fight.round, _undone(table), _redone(table)),
        "party": part("fight.party", [_chip(app, hero, actor) for hero in fight.heroes]),
        **cards,
        "line": _line(app, progress),
        "hand": _hand(app, offered, progress),
    }
    if app.wide:
        parts["side"] = part("log.side", table.steps[max(0, table.done - SIDE_LOG) : table.done], read_step)
    return parts


def _undone(table: Table) -> str:
    if table.waiting:
        return f"{table.waiting[-1].action.command.verb}, in progress"
    return table.latest.label if table.latest else ""


def _redone(table: Table) -> str:
    return read_step(table.steps[table.done])[0].label if table.done < len(table.steps) else ""


def _badges(fight: Fight, me: Fighter) -> str:
    away = ["not revealed"] if me.hidden else ["fled"] if me.fled and not me.sheet.is_hero else []
    own = [each.words(fight) for each in me.conditions if each.member is None]
    return ", ".join([*away, *me.sheet.badges(fight), *own])


def _chip(app: App, hero: Fighter, actor: int) -> tuple[Any, ...]:
    fight, latest = app.fight, app.table.latest
    lost = sum([event.lost for event in latest.events if event.about == hero.id]) if latest else 0
    notes = _badges(fight, hero)
    state = "fled" if hero.fled else "" if hero.sheet.standing else "down"
    struck = (lost, app.table.done % 2) if lost else None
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


def _cards(app: App, move: Move | None, progress: Progress | None) -> dict[str, Part]:
    """The group in play is open, as is one just struck. The rest fold to a line."""
    fight, table, hand = app.fight, app.table, app.place.hand
    groups, events = fight.groups, table.latest.events if table.latest and not progress else ()
    target, actor = getattr(move, "target", 0), move.actor if move else 0
    picking = progress.request if progress and isinstance(progress.request, Pick) else None
    ids = [group.id for group in groups]
    wanted = [picking.group] if picking else [hand.looking, target, actor]
    opened = [id for id in wanted if id in ids][:1]
    opened += [event.about for event in events if event.pictured and event.about in ids][
        : not (hand.looking or hand.aim)
    ]
    follow = opened[-1] if opened else 0
    if app.wide and len(ids) <= MOST_OPEN:
        opened = ids
    cards = {}
    for group in groups:
        if group.id not in (opened or ids[:1]):
            gauge = group.sheet.gauge(fight)
            cards[f"group-{group.id}"] = part(
                "cards/card.folded", group, gauge, _badges(fight, group), group.id == actor
            )
            continue
        marked: tuple[int, ...] = ()
        if picking and progress:
            marked = progress.begun.faces if picking.group == group.id else ()
        elif move and group.id == target and hasattr(move, "member") and group.sheet.standing:
            marked = (group.sheet.living()[0] if move.member is None else move.member,)
        own = tuple([event for event in events if event.about == group.id])
        mine = move if group.id in (target, actor) else None
        card = Card(fight, group, own, table.done % 2 if own else 0, mine, marked, app.place.page)
        cards[f"group-{group.id}"] = part(
            "cards/card.open",
            card,
            _badges(fight, group),
            group.id == actor,
            len(ids) > 1 and group.id == follow,
        )
    return cards


def _line(app: App, progress: Progress | None) -> Part:
    if progress and progress.request:
        pad = Pad(progress.request, progress.begun, app.place.keys)
        roller = app.fight.get(progress.request.who)
        return part(
            "tray.prompt", pad, [each.result for each in progress.rolls(last=3)], roller and roller.name
        )
    latest = app.table.latest
    return part("tray.result", app.said or (latest.say() if latest else ""), bool(app.table.finished))


def _hand(app: App, offered: Offer, progress: Progress | None) -> Part:
    fight = app.fight
    if progress and progress.request:
        return part(
            "tray.pad", Pad(progress.request, progress.begun, app.place.keys), len(progress.answered) > 3
        )
    if fight.ending:
        return part("tray.ending", fight.ending, fight.round)
    if not offered.moves:
        hidden = [group for group in fight.groups if group.hidden][:2]
        reason = "No foe is within reach." if fight.groups else ""
        return part("tray.no_foes", hidden, offered.actor, reason)
    by_app = app.dice.app_rolls(fight)(offered.actor.roller if offered.actor else 0)
    return part("tray.offer", fight, offered, by_app, bool(app.place.hand.acting))


@handler
def play(app: App, command: object, dice: Any = "usual") -> None:
    app.table = app.table.advance(Action(load(Command, command), dice=dice), app.dice)
    app.go(panels=())


@handler
def play_here(app: App, command: object) -> None:
    """Play a command and leave the panel open."""
    app.play(load(Command, command))


@handler
def draft(app: App, move: object) -> None:
    app.hold(draft=load(Move, move))


@handler
def choose(app: App, name: str, value: object) -> None:
    """Set one field of the move on offer."""
    draft(app, dump(offer(app.fight, app.place.hand).moves[0]) | {name: value})


@handler
def options(app: App) -> None:
    from throng.ui.screens.form import open_form

    move = offer(app.fight, app.place.hand).moves[0]
    open_form(app, move, move.label(app.fight))


def _aim(app: App, **changes: Any) -> None:
    actor = offer(app.fight, app.place.hand).actor
    app.hold(aim=(app.place.hand.aim or (actor.aim if actor else Aim())).but(**changes), looking=0)


@handler
def weapon(app: App, place: int) -> None:
    _aim(app, weapon=place)


@handler
def group(app: App, id: int) -> None:
    """Aim at a group where it is a hero's turn, or else just look at it."""
    if offer(app.fight, app.place.hand).target and app.fight[id].active and not waited_for(app):
        _aim(app, target=id, member=None)
    if offer(app.fight, app.place.hand).target != id or waited_for(app):
        app.hold(looking=id)
    app.go(page=None)


@handler
def tile(app: App, id: int, member: int) -> None:
    """Pick a member when asked to, or aim at it. Tapped again, it opens its panel."""
    progress, aim = waited_for(app), app.place.hand.aim
    aiming = not progress and offer(app.fight, app.place.hand).target and app.fight[id].active
    if progress and isinstance(progress.request, Pick) and progress.request.group == id:
        owner = progress.action.command.owner
        if member in progress.begun.faces:
            app.table = app.table.unpick(owner, member, app.dice)
        else:
            app.table = app.table.enter(owner, app.dice, faces=(member,))
    elif (
        aiming
        and member in app.fight[id].sheet.living()
        and not (aim and (aim.target, aim.member) == (id, member))
    ):
        _aim(app, target=id, member=member)
    else:
        app.open_panel(Panel("fighter.panel", id, member))


@handler
def page(app: App, page: int | None) -> None:
    app.go(page=page)


@handler
def act(app: App, id: int) -> None:
    """Let someone act out of turn; 0 returns to the turn."""
    app.go(hand=Hand(acting=0 if id == app.fight.turn else id), panels=())


@handler
def undo(app: App) -> None:
    label = _undone(app.table)
    progress = waited_for(app)
    app.table = app.table.cancel(progress.action.command.owner) if progress else app.table.undo(app.dice)
    app.said = f"Undone: {label}."


@handler
def redo(app: App) -> None:
    app.table = app.table.redo(app.dice)


@handler
def reopen(app: App) -> None:
    app.table = app.table.reopen(app.dice)


@handler
def panel(app: App, name: str, id: int = 0, member: int | None = None, text: str = "") -> None:
    app.open_panel(Panel(name, id, member, text))


@handler
def close(app: App, every: bool = False) -> None:
    app.go(panels=() if every else app.place.panels[:-1])


@handler
def dismiss(app: App) -> None:
    """Any tap clears the alert; this one does nothing else."""
