"""The pad's buttons."""

from typing import Any

from throng.dice.decisions import Pick
from throng.records import Refusal
from throng.ui.board import waited_for
from throng.ui.handlers import handler
from throng.ui.pad import Pad
from throng.ui.place import Keys
from throng.ui.state import App


def current(app: App) -> tuple[int, Pad]:
    """Whose action is waiting, and its pad."""
    progress = waited_for(app)
    if not (progress and progress.request):
        raise Refusal("No roll is wanted just now.")
    pad = Pad(progress.request, progress.begun, app.place.keys, app.settings.switched)
    return progress.action.command.owner, pad


@handler
def faces(app: App, *faces: int) -> None:
    owner, pad = current(app)
    app.table = app.table.enter(owner, app.dice, faces=faces)
    if (still := waited_for(app)) and still.begun.key == pad.begun.key:
        app.go(keys=Keys(way=pad.keys.way))


@handler
def say(app: App, *said: int) -> None:
    app.table = app.table.enter(current(app)[0], app.dice, said=said)


@handler
def pick_all(app: App) -> None:
    owner, pad = current(app)
    if isinstance(pad.request, Pick):
        app.table = app.table.enter(owner, app.dice, pad.request.rest(pad.begun), said=(1,))


@handler
def number(app: App, number: int) -> None:
    """A face, or a total or count, whichever the pad is taking."""
    pad = current(app)[1]
    if pad.saying:
        say(app, number, *([pad.keys.also] if pad.keys.also else []))
    else:
        faces(app, number)


@handler
def digit(app: App, digit: int) -> None:
    pad = current(app)[1]
    typed = int(f"{pad.keys.digits}{digit}")
    if pad.numbers and typed > pad.numbers[-1]:
        raise Refusal(f"This can be {pad.numbers[-1]:,} at most, so it cannot be {typed:,}.")
    if pad.numbers:
        app.go(keys=pad.keys.but(digits=str(typed)))


@handler
def erase(app: App) -> None:
    app.go(keys=app.place.keys.but(digits=app.place.keys.digits[:-1]))


@handler
def enter(app: App) -> None:
    if not app.place.keys.digits:
        raise Refusal("Enter a number first.")
    number(app, int(app.place.keys.digits))


@handler
def way(app: App, way: Any) -> None:
    """A choice between faces and one number holds for later rolls of the same sort."""
    app.go(keys=Keys(way=way))
    if way in ("faces", "said"):
        pad = current(app)[1]
        others = tuple(sort for sort in pad.switched if sort != pad.sort)
        app.prefer(switched=others if (way == "said") == pad.request.usually_said else (*others, pad.sort))


@handler
def also(app: App, count: int) -> None:
    app.go(keys=app.place.keys.but(also=count))


@handler
def roll(app: App) -> None:
    app.table = app.table.roll(current(app)[0], app.dice)


@handler
def roll_rest(app: App) -> None:
    app.table = app.table.roll_rest(current(app)[0], app.dice)


@handler
def back(app: App) -> None:
    if app.place.keys.digits:
        erase(app)
    else:
        app.table = app.table.back(current(app)[0], app.dice)
