"""The keyboard. A button with data-key is pressed by that key, digits go to the pad, and focus is kept."""

from typing import Any

import js

from throng.dice.decisions import Choice
from throng.ui import browser
from throng.ui.board import waited_for
from throng.ui.handlers import handler
from throng.ui.offer import offer
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.screens import dice
from throng.ui.state import App

FIELDS = "input:not([type=checkbox], [type=radio], [type=file]), textarea"
EDGES = {"v": "advantage", "d": "disadvantage"}
VERDICTS = {"x": 0, "h": 1}
STEPS = {"arrowleft": -1, "arrowright": 1}
# Where focus goes when it has nowhere else to be, by preference.
RESTS = (".sheet", "#hand [data-main]", "#hand button:enabled", "#screen button:enabled")


@handler
def pressed(app: App, event: Any) -> None:
    if not hasattr(event, "key") or event.isComposing:  # autofill sends key events with no key
        return
    key, target = _key(event), event.target
    typing = target.matches(FIELDS)
    if not typing and _keep_focus not in app.watchers:  # a phone's own keyboard types only in fields
        app.watchers.append(_keep_focus)
        js.document.documentElement.setAttribute("data-keyboard", "")
    if key == "escape" and typing:  # closing at once would lose what was typed
        event.preventDefault()
        _rest()
    elif key == "escape" and (app.place.panels or app.alert):
        app.tap("fight.dismiss" if app.alert else "fight.close")
    elif key == "enter" and event.repeat and not typing:  # or a held key would play turn after turn
        event.preventDefault()
    elif not (app.place.panels or event.repeat or target.matches("input, textarea")) and _press(
        app, key, target
    ):
        event.preventDefault()
        if not app.place.panels:
            _rest()


def _key(event: Any) -> str:
    """What was pressed, or nothing if it is the browser's own shortcut."""
    key: str = event.key.lower()
    if not key.isascii() and event.code.startswith("Key"):  # another alphabet goes by the key's place
        key = event.code[3:].lower()
    if event.altKey:
        return ""
    if event.ctrlKey or event.metaKey:
        return {"z": "y" if event.shiftKey else "z", "y": "y"}.get(key, "")
    return "" if len(key) == 1 and key.isalpha() and browser.recall("letters") == "off" else key


def _press(app: App, key: str, target: Any) -> bool:
    if key == "?":
        app.tap("fight.panel", "keys.panel")
        return True
    if not app.copy:
        return False
    if _answer(app, key) if waited_for(app) else _aim(app, key):
        return True
    if not key.isalpha() or (key == "enter" and target.closest("button, a, summary")):
        return False
    if button := js.document.querySelector(f"[data-key~='{key}']:enabled"):
        button.click()
    return bool(button)


def _answer(app: App, key: str) -> bool:
    pad = dice.current(app)[1]
    request, digit = pad.request, len(key) == 1 and key in "0123456789"
    if digit and isinstance(request, Choice):
        # A list of options is numbered from 1. Points are their own numbers, if each is one digit.
        if request.pad == "choice" and 0 < int(key) <= len(request.options):
            app.tap("dice.say", int(key) - 1)
        elif request.pad != "choice" and int(key) < len(request.options) <= 10:
            app.tap("dice.say", int(key))
    elif digit:
        app.tap("dice.digit", int(key))
    elif key == "enter" and pad.keys.digits:
        app.tap("dice.enter")
    elif key in VERDICTS and request.pad == "check" and not pad.veiled:
        app.tap("dice.say", VERDICTS[key])
    else:
        return False
    return True


def _aim(app: App, key: str) -> bool:
    if key not in ("w", "t", *EDGES, *STEPS):
        return False
    offered = offer(app.fight, app.place.hand)
    move: Any = offered.moves[0] if offered.moves else None
    groups = [group.id for group in app.fight.standing_groups]
    weapons = js.document.querySelectorAll("#hand [data-do='fight.weapon']").length
    if key == "w" and weapons:
        app.tap("fight.weapon", (move.weapon + 1) % weapons)
    elif key == "t" and offered.target in groups:
        app.tap("fight.group", _beside(groups, offered.target, 1))
    elif key in EDGES and js.document.querySelector("#hand [data-with*='\"edge\"']"):
        app.tap("fight.choose", "edge", "normal" if move.edge == EDGES[key] else EDGES[key])
    elif key in STEPS and offered.target in groups and hasattr(move, "member"):
        living = list(app.fight[offered.target].sheet.living())
        if len(living) > 1:
            member = move.member if move.member in living else living[0]
            app.tap("fight.tile", offered.target, _beside(living, member, STEPS[key]))
    else:
        return False
    return True


def _beside(ring: list[int], item: int, step: int) -> int:
    return ring[(ring.index(item) + step) % len(ring)]


def _keep_focus(app: App) -> None:
    """A draw may remove, disable or cover the control that had it."""
    if js.document.activeElement.matches("body, :disabled, [inert] *, [hidden], [hidden] *"):
        _rest()


def _rest() -> None:
    next(filter(None, map(js.document.querySelector, RESTS))).focus()


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    return "Keys", part("keys.panel", browser.recall("letters") != "off")


@handler
def letters(app: App, on: bool) -> None:
    """Dictation can set off a one-letter shortcut, so they can be turned off."""
    browser.remember("letters", "on" if on else "off")
