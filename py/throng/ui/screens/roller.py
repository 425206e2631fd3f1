"""The free roller: any notation, typed or built from buttons."""

import json
import re

from throng.dice.parse import parse
from throng.fight.action import Action
from throng.fight.flow import FreeRoll
from throng.records import Refusal
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.state import App


def dice_of(panel: Panel) -> str:
    text: str = json.loads(panel.typed).get("dice", [""])[0]
    return text


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    latest = app.table.latest if panel.id else None
    return "Dice", part("roller.panel", dice_of(panel), panel.text, latest)


@handler
def add(app: App, term: str) -> None:
    """Add a die or ±1 to the notation; nothing clears it."""
    text = dice_of(app.place.panels[-1]).strip()
    if term.startswith("d") and (last := re.search(rf"(?<![\w%])(\d{{0,3}}){term}$", text)):
        text = f"{text[: last.start()]}{int(last[1] or 1) + 1}{term}"
    elif term.startswith("d"):
        text = f"{text}+{term}".removeprefix("+")
    elif term:
        last = re.search(r"[+-]\d{1,9}$", text)
        plus = int(term) + (int(last[0]) if last else 0)
        text = (text[: last.start()] if last else text) + (f"{plus:+}" if plus else "")
    app.change_panel(typed=json.dumps({"dice": [text if term else ""]}), text="")


@handler
def roll(app: App, real: bool = False) -> None:
    text = dice_of(app.place.panels[-1])
    try:
        parse(text)
    except Refusal as refusal:
        return app.change_panel(text=str(refusal), id=0)
    app.table = app.table.advance(Action(FreeRoll(text.strip()), dice="real" if real else "app"), app.dice)
    app.change_panel(text="", id=1)
    if real:
        app.go(panels=())
