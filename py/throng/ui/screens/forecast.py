"""The forecast of the whole fight, and the balance that sets its difficulty."""

from collections.abc import Callable

from throng.fight.action import Action
from throng.odds.balance import AIMS, Balance, Knob, knobs
from throng.odds.forecast import VERDICTS, Estimate, Forecast, staged
from throng.odds.work import Work
from throng.records import Refusal
from throng.rules.model import Fight, Fighter
from throng.ui.charts import curve, number, percent, spread
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.slices import job
from throng.ui.state import App

PLAYS, FEWEST = 2_000, 8  # in all, and before anything is shown
GOOD = 0.05  # a margin that is worth drawing at once
DIFFICULTIES = list(AIMS)


def _held[T](app: App, name: str, key: object, make: Callable[[], T]) -> T:
    """What has been played so far, until the fight changes."""
    if app.kept.get(name, (None,))[0] != key:
        app.kept[name] = key, make()
    held: T = app.kept[name][1]
    return held


def _rough(forecast: Forecast) -> bool:
    return not forecast.plays or forecast.wins.margin > GOOD


def _refine(forecast: Forecast) -> Work[None]:
    """In two stages, since the end of each is drawn without waiting for the next redraw."""
    if not _rough(forecast):
        return (yield from forecast.play(PLAYS - forecast.plays))
    while _rough(forecast):
        yield from forecast.play(1)


def _points(estimate: Estimate) -> tuple[str, str]:
    return percent(estimate.value), f"±{estimate.margin * 100:.1f}"


def _amount(estimate: Estimate) -> tuple[str, str]:
    return number(estimate.value, 1), f"±{max(0.01, estimate.margin):.{1 if estimate.margin > 1 else 2}f}"


def _figures(forecast: Forecast) -> tuple[tuple[str, str, str], ...]:
    figures = (
        ("Party wins", *_points(forecast.wins)),
        ("Rounds", *_amount(forecast.rounds)),
        ("Heroes lost", *_amount(forecast.lost)),
    )
    return (*figures, ("Stalemate", *_points(forecast.stalemates))) if forecast.stalemates.value else figures


@handler
def open(app: App) -> None:
    app.open_panel(Panel("forecast.panel"))


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    fight = app.fight
    try:
        forecast = _held(app, "forecast", fight, lambda: Forecast(fight))
    except Refusal as refusal:
        return "Forecast", part("odds.nothing", str(refusal))
    playing = job(app, "forecast", (forecast, _rough(forecast)), lambda: _refine(forecast), live=True)
    if playing.refusal:
        return "Forecast", part("odds.nothing", playing.refusal)
    plays, found = forecast.plays, None
    if plays >= FEWEST or forecast.endings[None]:
        lengths = spread("Rounds it lasts", {each: count / plays for each, count in forecast.lengths.items()})
        falls = tuple((hero.name, percent(forecast.falls[hero.id] / plays)) for hero in forecast.party)
        found = forecast.verdict, _figures(forecast), lengths, falls
    waiting = [group.name for group in fight.groups if group.hidden]
    return "Forecast", part(
        "forecast.panel", found, tuple(VERDICTS), plays, PLAYS, waiting, app.seat.role == "gm"
    )


def _chosen(fight: Fight, panel: Panel) -> tuple[list[Fighter], list[Knob], Knob]:
    groups = [group for group in staged(fight).groups if group.acts and knobs(fight, group)]
    if not groups:
        raise Refusal("No foe here has a figure to turn.")
    own = knobs(fight, next((group for group in groups if group.id == panel.id), groups[0]))
    return groups, own, next((knob for knob in own if knob.name == panel.text), own[0])


@handler
def balance(app: App, panel: Panel) -> tuple[str, Part]:
    """The panel's id is the group, its text the knob, and its member the difficulty."""
    fight, difficulty = app.fight, DIFFICULTIES[2 if panel.member is None else panel.member]
    try:
        groups, own, knob = _chosen(fight, panel)
    except Refusal as refusal:
        return "Balance", part("odds.nothing", str(refusal))
    balance = _held(app, "balance", (fight, knob), lambda: Balance(fight, knob))
    search = job(app, "balance", (balance, difficulty), lambda: balance.search(difficulty), live=True)
    tolls, found = balance.curve(), None
    if tolls:
        value = search.result or balance.best(difficulty)
        points = {each: (toll, balance.tried[each].wins.value) for each, toll in tolls.items()}
        gist = "Solid: the share of the party lost. Dashed: the chance to win."
        chart, forecast = curve(f"{knob.label}, and how it goes", gist, points, value), balance.tried[value]
        found = value, forecast.verdict, _figures(forecast), chart
    plays = sum([each.plays for each in balance.tried.values()])
    return "Balance", part(
        "forecast.balance",
        tuple((group.id, group.name) for group in groups),
        tuple((each.name, each.label) for each in own),
        knob,
        tuple(enumerate(map(str.capitalize, DIFFICULTIES))),
        DIFFICULTIES.index(difficulty),
        found,
        plays if search.work else None,
        search.refusal,
    )


@handler
def choose(app: App, changes: dict[str, object]) -> None:
    app.change_panel(**changes)


@handler
def apply(app: App, value: int) -> None:
    """One step, which Undo takes back. The app rolls any new members' HP."""
    knob = _chosen(app.fight, app.place.panels[-1])[2]
    app.table = app.table.advance(Action(knob.revision(app.fight, value), dice="app"), app.dice)
    app.said = f"{app.fight[knob.group].name}: {knob.label} is now {value:,}."
    app.close_panel()
