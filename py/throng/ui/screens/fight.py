"""The choices made on the fight screen before an action begins."""

from typing import Any

from throng.dice.decisions import Pick
from throng.fight.action import Action
from throng.records.plain import dump, load
from throng.rules.model import Aim
from throng.rules.scene import Command, Move
from throng.ui.board import aimed_at, board, undone, waited_for
from throng.ui.handlers import handler
from throng.ui.offer import offer
from throng.ui.parts import Screen
from throng.ui.place import Hand, Panel
from throng.ui.state import App

PLAYERS_PANELS = {"fighter.panel": "player.panel", "menu.panel": "player.menu"}


@handler
def screen(app: App) -> Screen:
    return board(app)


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
    """Pick a member when asked to, or aim at it. The one aimed at opens its panel."""
    progress, offered = waited_for(app), offer(app.fight, app.place.hand)
    aiming = not progress and offered.target and app.fight[id].active
    if progress and isinstance(progress.request, Pick) and progress.request.group == id:
        owner = progress.action.command.owner
        if member in progress.begun.faces:
            app.table = app.table.unpick(owner, member, app.dice)
        else:
            app.table = app.table.enter(owner, app.dice, faces=(member,))
    elif (
        aiming
        and member in app.fight[id].sheet.living()
        and member not in aimed_at(offered.moves[0], app.fight[id])
    ):
        _aim(app, target=id, member=member)
    else:
        panel(app, "fighter.panel", id, member)


@handler
def page(app: App, page: int | None) -> None:
    app.go(page=page)


@handler
def act(app: App, id: int) -> None:
    """Let someone act out of turn; 0 returns to the turn."""
    app.go(hand=Hand(acting=0 if id == app.fight.turn else id), panels=())


@handler
def undo(app: App) -> None:
    progress = waited_for(app)
    label = undone(app.table, progress)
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
    app.open_panel(Panel(name if app.seat.role == "gm" else PLAYERS_PANELS.get(name, name), id, member, text))


@handler
def close(app: App, every: bool = False) -> None:
    app.go(panels=() if every else app.place.panels[:-1])


@handler
def dismiss(app: App) -> None:
    """Any tap clears the alert; this one does nothing else."""
