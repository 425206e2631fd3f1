"""The panel that edits any command, and then plays it or keeps it as the tray's draft."""

import json
from typing import Any

from throng.dice.d20 import Modifier
from throng.fight.flow import SetRulings
from throng.fight.roster import AddCondition
from throng.records import Refusal
from throng.records.plain import load, to_json
from throng.rules.model import Fight, Noted
from throng.rules.scene import Command, Move
from throng.ui import forms
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.state import App

USUAL_CONDITIONS = (
    "Prone",
    "Stunned",
    "Poisoned",
    "Frightened",
    "Restrained",
    "Blinded",
    "Burning",
    "Asleep",
)


def open_form(app: App, command: Command, title: str = "") -> None:
    app.open_panel(Panel("form.panel", text=title or command.verb, subject=to_json(command)))


def _command(panel: Panel) -> Command:
    return load(Command, json.loads(panel.subject))


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    command = _command(panel)
    inputs = forms.inputs(command, json.loads(panel.typed), app.fight, command.creates)
    verb = "Done" if isinstance(command, Move) else command.verb if command.creates else "Save"
    errors = json.loads(panel.errors)
    names = set(forms.names(inputs))
    strays = [message for name, message in errors.items() if name not in names]
    about, total = command.about(app.fight), _sum(app, command, panel)
    presets = [(name, each == command) for name, each in command.presets().items()]
    words = _conditions(app.fight) if isinstance(command, AddCondition) else []
    return panel.text, part("form.form", inputs, errors, strays, verb, about, total, presets, words)


def _conditions(fight: Fight) -> list[str]:
    """Names to tap, so that the keyboard can stay shut. Those in use come first."""
    used = [each.name for me in fight.fighters for each in me.conditions if isinstance(each, Noted)]
    return list(dict.fromkeys([*used, *USUAL_CONDITIONS]))[: len(USUAL_CONDITIONS)]


@handler
def word(app: App, name: str, text: str) -> None:
    _type(app, name, [text])


@handler
def preset(app: App, name: str) -> None:
    app.change_panel(subject=to_json(_command(app.place.panels[-1]).presets()[name]), typed="{}", errors="{}")


def _sum(app: App, command: Command, panel: Panel) -> tuple[str, list[Modifier]] | None:
    """What the choices so far add up to. A field at fault counts as it was."""
    if not forms.summed(command):
        return None
    record = forms.summed(forms.filled(command, json.loads(panel.typed), {}, command.creates))
    record = record.rested(app.fight) if command.creates else record
    return record.adds_up_to, record.addends(app.fight)


@handler
def open(app: App, command: object, title: str = "") -> None:
    open_form(app, load(Command, command), title)


def _type(app: App, name: str, values: list[str]) -> None:
    app.change_panel(typed=json.dumps(json.loads(app.place.panels[-1].typed) | {name: values}))


@handler
def typed(app: App, event: Any) -> None:
    """Keep each keystroke, so that neither a redraw nor a reload loses it."""
    field = event.target
    if name := field.getAttribute("data-typed"):
        app.move_on()  # the same field, but with something new in it
        app.tap(name, field)
    elif field.form and app.place.panels:
        same = field.form.querySelectorAll(f"[name='{field.name}']")
        _type(
            app,
            field.name,
            [each.value for each in same if each.type not in ("checkbox", "radio") or each.checked],
        )
        if field.form.querySelector("output"):
            app.refresh()
        else:
            app.keep_place()


@handler
def submitted(app: App, event: Any) -> None:
    event.preventDefault()
    app.tap(event.target.getAttribute("data-submit"))


@handler
def step(app: App, name: str, shown: str, by: int, low: int, high: int) -> None:
    """The − and + beside a number, since a phone's number keys may have no minus."""
    text = json.loads(app.place.panels[-1].typed).get(name, [shown])[0]
    _type(app, name, [str(min(high, max(low, (forms.whole_number(text) if text.strip() else 0) + by)))])


@handler
def row(app: App, name: str, drop: int | None) -> None:
    panel = app.place.panels[-1]
    command, typed = forms.with_row(_command(panel), json.loads(panel.typed), name, drop)
    app.change_panel(subject=to_json(command), typed=json.dumps(typed), errors="{}")


@handler
def submit(app: App) -> None:
    panel = app.place.panels[-1]
    errors: dict[str, str] = {}
    command = _command(panel)
    command = forms.filled(command, json.loads(panel.typed), errors, command.creates)
    try:
        if not errors and isinstance(command, Move):
            app.hold(draft=command)
        elif not errors:
            app.play(command)
    except Refusal as refusal:
        errors[forms.input_name(refusal.path)] = str(refusal)
    if errors:
        app.change_panel(errors=json.dumps(errors))
        app.reveal = "[aria-invalid=true], .form > [role=alert]"
    elif isinstance(command, SetRulings):  # back to the rules page that it came from
        app.close_panel()
    else:
        app.go(panels=())
