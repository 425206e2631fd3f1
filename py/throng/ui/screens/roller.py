"""The free roller: any notation, typed or built from buttons."""

import json
import re
from contextlib import suppress

from throng.dice.notation import Notation
from throng.dice.parse import parse
from throng.fight.action import Action
from throng.fight.flow import FreeRoll
from throng.odds.totals import average, spread_of
from throng.odds.work import Work
from throng.records import Refusal
from throng.ui.charts import Chart, method, number, spread
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.slices import job
from throng.ui.state import App

HEAD_START = 0.005  # seconds: enough for common dice to be drawn with the tap


def dice_of(panel: Panel) -> str:
    text: str = json.loads(panel.typed).get("dice", [""])[0]
    return text


def _chances(notation: Notation) -> Work[tuple[Chart, str]]:
    found = yield from spread_of(notation)
    facts = f"{number(notation.least)} to {number(notation.most)}, mean {number(average(found.chances), 1)}"
    yield
    return spread(f"Totals of {notation}", found.chances, facts + "; usually {}."), method(found.tries)


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    latest = app.table.latest if panel.id else None
    chances = None
    with suppress(Refusal):  # unfinished notation is refused only when it is rolled
        if (notation := parse(dice_of(panel))).terms:
            totals = job(app, "roller", notation, lambda: _chances(notation))
            totals.run(HEAD_START)
            chances = totals.result
    return "Dice", part("roller.panel", dice_of(panel), panel.text, latest, chances)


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
