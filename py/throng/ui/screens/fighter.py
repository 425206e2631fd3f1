"""The panel of one hero, group or member, and the choice of what to add."""

from throng.fight.flow import GiveTurn, SetNeeds
from throng.fight.roster import (
    Add,
    AddCondition,
    EndCondition,
    Enter,
    Flee,
    Harm,
    Heal,
    PartMelee,
    Remove,
    Revise,
)
from throng.records.record import fields
from throng.rules.model import Fighter, Sheet
from throng.rules.scene import Command
from throng.ui.handlers import handler
from throng.ui.offer import offer
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.screens.form import open_form
from throng.ui.state import App

MOST_PARTIES = 3  # offered before the kinds of hero


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    fight, id, member = app.fight, panel.id, panel.member
    me = fight[id]
    opponents = [
        fight[melee.foe if me.sheet.is_hero else melee.hero].name
        for melee in fight.melees
        if id in (melee.hero, melee.foe) and (member is None or member in melee.members)
    ]
    often: list[Command] = [Harm(id, member), Heal(id, member), AddCondition(id, member)]
    moves: list[Command] = [PartMelee(id, member)] if opponents else []
    seldom = list(me.sheet.edits(fight, me, member))
    if member is None:
        if me.active and fight.turn not in (0, id):
            moves.insert(0, GiveTurn(id))
        if me.fled or me.hidden:
            moves.append(Enter(id))
        else:
            seldom.append(Flee(id))
        if (others := fight.groups if me.sheet.is_hero else fight.heroes) and fight.core == "d20":
            seldom.append(_needs(app, id, offer(fight, app.place.hand).target or others[0].id, others))
    conditions = [
        (condition, EndCondition(id, condition.member, place))
        for place, condition in enumerate(me.conditions)
        if member in (None, condition.member)
    ]
    rows = [[(command, _has_form(command)) for command in row] for row in (often, moves, seldom)]
    shown = part("fighter.panel", fight, me, member, *rows, Remove(id), conditions[:50], opponents)
    return me.called(member), shown


def _has_form(command: Command) -> bool:
    return any(spec.label for spec in fields(type(command)).values())


def _needs(app: App, attacker: int, target: int, others: list[Fighter]) -> SetNeeds:
    target = target if any(each.id == target for each in others) else others[0].id
    known = (each.number for each in app.fight.needs if (each.attacker, each.target) == (attacker, target))
    return SetNeeds(attacker, target, next(known, None))


@handler
def edit(app: App, id: int) -> None:
    open_form(app, Revise(app.fight[id], app.fight[id]), f"Edit {app.fight[id].name}")


@handler
def dice(app: App, id: int, real: bool) -> None:
    me = app.fight[id]
    if me.real_dice != real:
        app.play(Revise(me, me.but(real_dice=real)))


def _kinds(app: App, heroes: bool) -> list[type[Sheet]]:
    """An empty fight takes its core from whoever joins first."""
    fight = app.fight
    return [
        kind
        for kind in Sheet.kinds()
        if kind.is_hero == heroes and (kind.core == fight.core or not fight.fighters)
    ]


@handler
async def choose(app: App, heroes: bool) -> None:
    if heroes:
        from throng.ui.keeper import keeper

        await keeper(app).load()
    app.open_panel(Panel("fighter.kinds", int(heroes)))


@handler
def kinds(app: App, panel: Panel) -> tuple[str, Part]:
    if not panel.id:
        return "Add foes", part("fighter.foes", _kinds(app, False))
    from throng.ui.screens import party

    return "Add a hero", part(
        "fighter.heroes", _kinds(app, True), party.rows(app, examples=False)[:MOST_PARTIES]
    )


@handler
def add(app: App, tag: str) -> None:
    kind = Sheet.find(tag)
    name = f"{kind.usual_name} {len(app.fight.heroes) + 1}" if kind.is_hero else kind.usual_name
    open_form(app, Add(Fighter(name=name, sheet=kind())), kind.title)


@handler
def plan(app: App, panel: Panel) -> tuple[str, Part]:
    """The panel that a kind's card offers for arranging its move."""
    offered = offer(app.fight, app.place.hand)
    me = app.fight[panel.id]
    return me.name, part(f"cards/{me.sheet.card}.plan", app.fight, me, offered.moves[0], panel.member or 0)


@handler
def turn_page(app: App, page: int) -> None:
    app.change_panel(member=page)
