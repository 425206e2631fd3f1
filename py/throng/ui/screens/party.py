"""Saved parties: saving the heroes of a fight, and bringing them to another."""

import json
from contextlib import suppress

from throng.library.collection import Entry, party_of
from throng.library.parties import Muster, Party
from throng.library.stock import stock_parties
from throng.records import Refusal
from throng.rules.model import Fight
from throng.rules.words import listed
from throng.ui import forms
from throng.ui.handlers import handler
from throng.ui.keeper import keeper
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.screens import route
from throng.ui.state import App


def _in_fight(app: App) -> bool:
    return bool(app.copy) and app.seat.role == "gm"


def _parties(app: App) -> list[tuple[Entry, Party]]:
    """The GM's own that could join now, the newest first, and then the examples."""
    core = app.fight.core if _in_fight(app) and app.fight.fighters else None
    found = []
    for entry in (*reversed(keeper(app).stored.collection.parties), *stock_parties()):
        with suppress(Refusal):  # a damaged one stays stored, and goes into an export
            found.append((entry, party_of(entry.text)))
    return [(entry, party) for entry, party in found if core in (None, party.core)]


def rows(app: App, examples: bool) -> list[tuple[int, Party, bool]]:
    """Each party with its place, and whether it is the GM's own."""
    keeper(app).wake()
    found = [(at, party, entry not in stock_parties()) for at, (entry, party) in enumerate(_parties(app))]
    return [row for row in found if examples or row[2]] if keeper(app).loaded else []


def _present(app: App) -> Party | None:
    """The open fight's heroes, under the name of the saved party that most of them are in."""
    if not (_in_fight(app) and app.fight.heroes):
        return None
    names = {hero.name for hero in app.fight.heroes}
    known = (
        p.name for _, p, _ in rows(app, False) if 2 * sum(h.name in names for h in p.heroes) > len(names)
    )
    return Party.of(next(known, f"{app.fight.heroes[0].name[:50]}'s party"), app.fight)


@handler
async def open(app: App) -> None:
    await keeper(app).load()
    app.open_panel(Panel("party.panel"))


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    present = _present(app)
    inputs = forms.inputs(present, json.loads(panel.typed), None, True) if present else []
    deleted = [entry.name for entry in app.kept.get("deleted parties", ())]
    notices = json.loads(panel.errors), app.said, keeper(app).trouble, listed(deleted)
    return "Parties", part("party.panel", rows(app, True), present, inputs, _in_fight(app), *notices)


@handler
async def save(app: App) -> None:
    """In place of a saved party of the same name."""
    present, errors = _present(app), dict[str, str]()
    if not present:
        raise Refusal("This fight has no heroes to save.")
    party = forms.filled(present, json.loads(app.place.panels[-1].typed), errors, True)
    app.change_panel(errors=json.dumps(errors))
    if not errors:
        older = [entry for entry in keeper(app).stored.collection.parties if entry.name == party.name]
        await keeper(app).change(lambda kept: kept.changed([Entry.of(party)], [each.text for each in older]))
        app.said = f"{party.name}: {'saved over the last' if older else 'saved'}."


def _muster(app: App, party: Party, wounds: bool) -> None:
    app.play(Muster(party if wounds else party.rested()))
    app.go(panels=())


@handler
def join(app: App, at: int, wounds: bool) -> None:
    _, party = _parties(app)[at]
    if not _in_fight(app):
        route.begin_empty(app)
    _muster(app, party, wounds)


@handler
def next_fight(app: App, wounds: bool) -> None:
    """The house rulings go along too."""
    if party := _present(app):
        route.begin(app, Fight(rulings=app.fight.rulings))
        _muster(app, party, wounds)


@handler
async def delete(app: App, at: int) -> None:
    entry, _ = _parties(app)[at]
    await keeper(app).change(lambda kept: kept.changed(drop=[entry.text]))
    app.kept.setdefault("deleted parties", []).append(entry)


@handler
async def undelete(app: App) -> None:
    await keeper(app).change(lambda kept: kept.changed(app.kept.get("deleted parties", ())))
    app.kept.pop("deleted parties", None)
