"""One creature: its figures, adding it to a fight, and the form that makes or edits it."""

import json

from throng.fight.roster import Add
from throng.library.collection import Entry, creature_of
from throng.library.creature import Creature, foe_kinds
from throng.library.stock import stock_creatures
from throng.records import Refusal
from throng.records.plain import from_json, to_json
from throng.rules.model import Fight, Fighter, Sheet
from throng.ui import forms
from throng.ui.handlers import handler
from throng.ui.keeper import keeper
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.screens import bestiary, route
from throng.ui.state import App

OF_A_FIGHT = ("fighter.initiative", "fighter.hidden")  # the form's inputs that no creature keeps


def _as_run(panel: Panel) -> Creature:
    """The panel's subject is the creature as it is kept, and its text the kind to run it as."""
    creature = creature_of(panel.subject)
    return creature.run_as(Sheet.find(panel.text)) if panel.text else creature


def _counted(panel: Panel) -> Creature:
    """With the count that was typed."""
    creature, errors = _as_run(panel), dict[str, str]()
    sheet = forms.filled(creature.sheet, json.loads(panel.typed), errors, True)
    for message in errors.values():
        raise Refusal(f"How many: {message}")
    return creature.but(sheet=sheet)


def _takes(app: App, sheet: Sheet) -> bool:
    """Whether the open fight could take it."""
    return (
        bool(app.copy) and app.seat.role == "gm" and (not app.fight.fighters or sheet.core == app.fight.core)
    )


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    keeper(app).wake()
    try:
        creature = _as_run(panel)
    except Refusal as refusal:
        return "A damaged creature", part("bestiary.damaged", str(refusal), panel.subject)
    me = creature.fighter().but(id=1)
    fight = Fight(core=me.sheet.core, fighters=(me,), last_id=1)
    count = [
        each for each in forms.inputs(me.sheet, json.loads(panel.typed), fight, True) if each.name == "count"
    ]
    kinds = [kind for kind in foe_kinds() if kind.core == fight.core]
    forecasts = (forecast for entry, forecast in stock_creatures().items() if entry.text == panel.subject)
    forecast = next(forecasts, []) if creature == creature_of(panel.subject) else []
    own, adds = panel.subject in keeper(app).stored.own, _takes(app, me.sheet)
    return creature.name, part(
        "bestiary.creature", creature, fight, count, kinds, forecast, own, adds, app.said
    )


@handler
def run_as(app: App, tag: str) -> None:
    app.change_panel(text=tag)
    if _as_run(app.place.panels[-1]).count is None:
        app.change_panel(typed="{}")


def _told_apart(fighter: Fighter, fight: Fight) -> Fighter:
    """A second group of one name is numbered."""
    taken = {each.name for each in fight.fighters}
    if fighter.name not in taken:
        return fighter
    names = (f"{fighter.name[:55]} ({number})" for number in range(2, len(taken) + 2))
    member_name = fighter.one if fighter.sheet.numbered else ""
    return fighter.but(name=next(name for name in names if name not in taken), member_name=member_name)


@handler
def add(app: App) -> None:
    """To the open fight, or else to a new one, which then asks for its party."""
    fighter = _counted(app.place.panels[-1]).fighter()
    if starting := not _takes(app, fighter.sheet):
        route.begin(app, Fight(fighter.name))
    app.play(Add(_told_apart(fighter, app.fight)))
    app.go(panels=(Panel("party.panel"),) if starting else ())


@handler
def share(app: App) -> None:
    creature = _counted(app.place.panels[-1])
    bestiary.show_link(app, f"Share {creature.name}", [creature])


@handler
async def delete(app: App) -> None:
    panel = app.place.panels[-1]
    await bestiary.delete(app, [e for e in keeper(app).stored.collection.entries if e.text == panel.subject])
    app.go(panels=tuple(each for each in app.place.panels if each is not panel))


def _open_form(app: App, creature: Creature, replaces: bool) -> None:
    """The form's id is 1 if it replaces the creature of the panel beneath it."""
    app.open_panel(Panel("creature.editor", int(replaces), subject=to_json(Add(creature.fighter()))))


@handler
def edit(app: App) -> None:
    _open_form(app, _counted(app.place.panels[-1]), replaces=True)


@handler
def copy(app: App) -> None:
    creature = _counted(app.place.panels[-1])
    one = creature.fighter().one if creature.sheet.numbered else ""
    _open_form(app, creature.but(name=f"{creature.name[:53]} (copy)", member_name=one), replaces=False)


@handler
def kinds(app: App, panel: Panel) -> tuple[str, Part]:
    return "A new creature", part("fighter.kinds", foe_kinds(), "creature.new")


@handler
def new(app: App, tag: str) -> None:
    kind = Sheet.find(tag)
    app.close_panel()
    _open_form(app, Creature(kind.usual_name, kind()), replaces=False)


@handler
async def keep_group(app: App, id: int) -> None:
    """From a fight, as it was before any wound."""
    entry = Entry.of(Creature.of(app.fight[id]).checked())
    await keeper(app).change(lambda kept: kept.changed(add=[entry]))
    app.go(panels=())
    app.said = f"{entry.name}: saved to the bestiary."


def _draft(panel: Panel) -> tuple[Add, str]:
    """The form edits an Add, as that of a fight does. The origin is held apart from the notes."""
    fighter = from_json(Add, panel.subject).fighter
    creature = Creature.of(fighter)
    return Add(fighter.but(notes=creature.notes)), creature.origin


@handler
def editor(app: App, panel: Panel) -> tuple[str, Part]:
    (draft, _), typed, errors = _draft(panel), json.loads(panel.typed), json.loads(panel.errors)
    inputs = [each for each in forms.inputs(draft, typed, Fight(), True) if each.name not in OF_A_FIGHT]
    names = set(forms.names(inputs))
    strays = [message for name, message in errors.items() if name not in names]
    sheet = forms.filled(draft, typed, {}, True).fighter.sheet.rested(Fight())
    return sheet.title, part("bestiary.editor", inputs, errors, strays, sheet, forms.summed(sheet), Fight())


@handler
async def save(app: App) -> None:
    *under, panel = app.place.panels
    (draft, origin), errors = _draft(panel), dict[str, str]()
    typed = forms.filled(draft, json.loads(panel.typed), errors, True).fighter
    creature = Creature.of(typed).but(notes=typed.notes)
    try:
        if not errors:
            creature = creature.adapted(Creature.of(draft.fighter).but(origin=origin)).checked()
    except Refusal as refusal:
        errors[forms.input_name(("fighter", *refusal.path))] = str(refusal)
    if errors:
        app.reveal = "[aria-invalid=true], .form > [role=alert]"
        return app.change_panel(errors=json.dumps(errors))
    entry, replaced = Entry.of(creature), [under[-1].subject] if panel.id else []
    await keeper(app).change(lambda kept: kept.changed([entry], replaced))
    under = [each for each in under if each.name != "creature.panel"]
    app.go(panels=(*under, Panel("creature.panel", subject=entry.text)))
    app.said = "Saved."
