"""The odds of the move on offer, of its alternatives, and of clearing its target."""

from contextlib import suppress
from time import perf_counter

from throng.odds.action import odds_of
from throng.odds.outlook import Odds
from throng.odds.seen import DOWN, counts_heads
from throng.odds.tactics import CAUGHT
from throng.odds.totals import average
from throng.odds.work import Work
from throng.records import Record, Refusal
from throng.records.plain import load
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Move
from throng.ui.alternatives import alternatives, worded
from throng.ui.charts import Chart, by_round, method, number, percent, spread
from throng.ui.handlers import handler
from throng.ui.offer import offer
from throng.ui.parts import Part, part
from throng.ui.place import Hand, Panel
from throng.ui.slices import job
from throng.ui.state import App

HEAD_START = 0.07  # seconds from the tap: about all that can still be drawn and painted within 100 ms

type Facts = tuple[tuple[str, str], ...]


class Shown(Record):
    """A move's odds, in words and charts."""

    facts: Facts
    becomes: Facts
    heroes: tuple[tuple[str, ...], ...]  # name, hit, average damage, what they become
    charts: tuple[Chart, ...]
    method: str
    assumed: str


def _facts(fight: Fight, move: Move, odds: Odds) -> Facts:
    hit = "Hit" if fight[move.actor].sheet.is_hero else "Any hit"
    facts = [(hit, percent(odds.hit)), ("Mean damage", number(average(odds.damage), 1))] if odds.hit else []
    if any(counts_heads(fight[id]) for id in odds.fates):
        facts.append(("Mean felled", number(average(odds.felled), 2)))
    if odds.downs or not fight[move.actor].sheet.is_hero:
        facts.append(("A hero down", percent(odds.downs)))
    return tuple(facts)


def _becomes(fight: Fight, odds: Odds, *, heroes: bool = True) -> Facts:
    return tuple(
        (f"{each.name}: {word}", percent(chance))
        for each in fight.fighters
        if each.id in odds.fates and (heroes or not each.sheet.is_hero)
        for word, chance in sorted(odds.fates[each.id].becomes.items(), key=lambda pair: -pair[1])
    )


def _shown(fight: Fight, move: Move) -> Work[Shown]:
    odds, charts = (yield from odds_of(fight, move)), []
    by_hero = fight[move.actor].sheet.is_hero
    if dealt := {amount: chance for amount, chance in odds.damage.items() if amount}:
        several = by_hero and any(getattr(fight[id].sheet, "spread_name", "") for id in odds.fates)
        title = "Damage, to all those hit" if several else "Damage" if by_hero else "Damage to the party"
        none = odds.damage.get(0, 0.0)
        charts.append(
            spread(title, dealt, f"None {percent(none)}, else usually {{}}." if none else "Usually {}.")
        )
    if len(odds.felled) > 1:
        charts.append(
            spread("Members felled", odds.felled, f"At least one: {percent(1 - odds.felled.get(0, 0))}.")
        )
    heroes = tuple(
        (
            hero.name,
            percent(fate.struck),
            number(fate.lost, 1),
            ", ".join(f"{word} {percent(chance)}" for word, chance in fate.becomes.items()),
        )
        for hero in (() if by_hero else fight.heroes)
        if (fate := odds.fates.get(hero.id))
    )
    becomes = _becomes(fight, odds, heroes=by_hero)
    assumed = (
        f"If it catches up to {CAUGHT} of a group, and no one saves." if move.tag.endswith(".area") else ""
    )
    return Shown(_facts(fight, move, odds), becomes, heroes, tuple(charts), method(odds.tries), assumed)


def _compared(fight: Fight, hand: Hand) -> Work[list[tuple[Hand, str, Facts, bool]]]:
    rows, choices = [], (yield from alternatives(fight, hand))
    for its, move in choices if choices[1:] else ():
        with suppress(Refusal):
            odds = yield from odds_of(fight, move)
            becomes = [each for each in _becomes(fight, odds) if not each[0].endswith(f": {DOWN}")]
            facts = (*_facts(fight, move, odds), *becomes[: 0 if odds.felled.keys() - {0} else 3])
            if odds.hit or any(chance != percent(1) for _, chance in becomes):  # it takes a roll
                words = worded(fight, move)
                rows.append((its, words[:1].upper() + words[1:], facts, bool(odds.tries)))
    return rows if rows[1:] or (rows and rows[0][0] is not hand) else []


def _cleared(fight: Fight, group: Fighter) -> Work[tuple[Chart, str]]:
    from throng.odds.clearing import clearing  # not wanted until the move's own odds are drawn

    yield
    odds = yield from clearing(fight, group.id)
    return by_round(f"Clearing {group.name}", fight.round, odds.chances), method(odds.tries)


@handler
def open(app: App) -> None:
    app.open_panel(Panel("odds.panel"))


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    fight, hand = app.fight, app.place.hand
    offered = offer(fight, hand)
    if not (offered.actor and offered.moves and fight.standing_heroes) or offered.moves[0].real_dice:
        return "Odds", part("odds.nothing", "Odds need a hero, a foe, and a roll that is about to be made.")
    move = offered.moves[0]
    spare = app.tapped_at + HEAD_START - perf_counter()  # a first use spends it on imports
    own = job(app, "move", (fight, move), lambda: _shown(fight, move), start=spare)
    compared = job(app, "choices", (fight, hand), lambda: _compared(fight, hand))
    group, cleared = fight.get(offered.target or move.actor), None
    if group and group.acts and not (group.sheet.is_hero or group.glimpse):
        armed = fight.with_fighter(offered.actor)  # with the weapon chosen on the tray
        cleared = job(app, "clearing", (armed, group.id), lambda: _cleared(armed, group))
    return "Odds", part(
        "odds.panel",
        offered.actor.name,
        worded(fight, move),
        own.result,
        own.refusal,
        compared.result,
        hand,
        cleared and (cleared.result, cleared.refusal),
        any([each and each.work for each in (own, compared, cleared)]),  # noqa: C419
        not any(each.glimpse for each in fight.groups),
    )


@handler
def choose(app: App, hand: object) -> None:
    """Put an alternative on the tray."""
    app.go(hand=load(Hand, hand), panels=())
