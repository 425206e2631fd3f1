"""The chance that the party has cleared one group by each round, if no hero falls."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate
from typing import Any

from throng.dice.requests import Procedure
from throng.odds.blows import Settled, landed
from throng.odds.branches import Explorer, merged
from throng.odds.line_chain import Blows, LineChain, Shares
from throng.odds.tactics import CAUGHT, rolled, seeded
from throng.odds.totals import Chances
from throng.odds.work import Allowance, TooMuch, Work
from throng.records import Record, Refusal
from throng.rules.d20.attack import Attack
from throng.rules.d20.damage import lessened, total
from throng.rules.d20.line import Line
from throng.rules.d20.quick import Area
from throng.rules.d20.sheet import Blow, D20Foe
from throng.rules.model import MOST_HP, Fight, Fighter, Sheet
from throng.rules.scene import Move, Scene

ROUNDS = 30
MOST_STEPS, MOST_REPLAYS = 4_000_000, 30_000  # for an exact answer
TRIES = 400  # otherwise


class Clearing(Record):
    chances: tuple[float, ...]  # by the end of this round, the next, and so on
    tries: int = 0  # none where they are exact


def attack_by(fight: Fight, hero: int) -> Move | None:
    moves = fight[hero].sheet.moves(fight, fight[hero])
    return moves[0] if moves and not moves[0].real_dice else None


def facing(fight: Fight, group: Fighter) -> Fight:
    """The party alone with the group, aiming at its first member. Whatever hinders a hero stays."""
    heroes = [
        hero.but(
            aim=hero.aim.but(target=group.id, member=None),
            conditions=tuple([each for each in hero.conditions if each.hinders]),
        )
        for hero in fight.standing_heroes
    ]
    return fight.but(fighters=(*heroes, group), melees=())


def attackers(fight: Fight, rounds: int) -> list[list[int]]:
    """Who attacks in each round. In this one, that is whoever has yet to."""
    turns = [(each.id, each.sheet.moves_per_turn) for each in fight.standing_heroes]
    ids = [each.id for each in fight.fighters]
    to_come = ids[ids.index(fight.turn) :] if fight.turn else ids
    now = [
        id for id, moves in turns if id in to_come for _ in range(moves - fight.spent * (id == fight.turn))
    ]
    return [now] + [[id for id, moves in turns for _ in range(moves)]] * (rounds - 1)


def _after(fight: Fight, group: int, move: Move) -> Procedure[Any]:
    """The group's sheet after a move that it does not answer."""
    scene = Scene(fight)
    yield from move.strike(scene) if isinstance(move, Attack) else move.run(scene)
    return scene.fight[group].sheet


def _line_blows(fight: Fight, group: Fighter, hero: int, explorer: Explorer) -> Work[Chances[Shares]]:
    """What a hero's move costs each member from the front."""
    line, move = group.sheet_as(Line), attack_by(fight, hero)
    if move is None:
        return {(): 1.0}
    if isinstance(move, Attack):
        blows: Chances[Any] = yield from Settled.of(fight, move).blows(fight, explorer)
        shares: list[tuple[Shares, float]] = [((), blows.pop(None, 0.0))]
        living = len(line.living())
        taken = cache(lambda damage, share: line.taken(lessened(damage, share)))
        for blow, chance in blows.items():
            dealt = line.shares(total(blow.damage), min(living, line.reach(blow.spread)))
            shares.append((tuple([taken(blow.damage, share) for share in dealt]), chance))
            yield
        return merged(shares)
    if not isinstance(move, Area):
        raise TooMuch
    tough = (MOST_HP,) * CAUGHT
    dummies = fight.with_fighter(group.but(sheet=line.but(hp=tough, max_hp=tough, temp_hp=())))
    lines = yield from explorer.results(partial(_after, dummies, group.id, move))
    return {tuple([MOST_HP - hp for hp in after.hp]): chance for after, chance in lines.items()}


def _line_odds(fight: Fight, group: Fighter, rounds: Sequence[Sequence[int]]) -> Work[list[float]]:
    line, explorer = group.sheet_as(Line), Explorer(MOST_REPLAYS)
    hp = [line.hp[member] + (line.temp_hp[member] if line.temp_hp else 0) for member in line.living()]
    chain, shares = LineChain(hp, Allowance(MOST_STEPS)), {}
    for hero in fight.heroes:
        shares[hero.id] = yield from _line_blows(fight, group, hero.id, explorer)
    try:
        chances = yield from _by_rounds(chain, shares, rounds)
    except TooMuch:
        yield from chain.forget()
        raise
    yield from chain.forget()
    return chances


def _by_rounds(
    chain: LineChain, shares: dict[int, Chances[Shares]], rounds: Sequence[Sequence[int]]
) -> Work[list[float]]:
    first, *others = shares.values()
    if all(each == first for each in others):
        return (yield from _by_hits(chain, first, list(accumulate(map(len, rounds)))))
    blows = {id: Blows(each, chain) for id, each in shares.items()}
    chances = []
    for heroes in rounds:
        for id in heroes:
            yield from chain.strike(blows[id])
        chances.append(chain.cleared)
    return chances


def _by_hits(chain: LineChain, shares: Chances[Shares], attacks: list[int]) -> Work[list[float]]:
    """Where all attack alike, only the number of hits matters. The misses are mixed in afterwards."""
    hits = {each: chance for each, chance in shares.items() if any(each)}
    if not (hit := sum(hits.values())):
        return [0.0] * len(attacks)
    blows = Blows({each: chance / hit for each, chance in hits.items()}, chain)
    cleared = [0.0]  # by the number of hits, and then of hits to come after so many attacks
    while len(cleared) <= attacks[-1] and chain.states:
        yield from chain.strike(blows)
        cleared.append(chain.cleared)
    by_attacks = [0.0]
    for _ in range(attacks[-1]):
        cleared = [
            now + (then - now) * hit for now, then in zip(cleared, cleared[1:] + cleared[-1:], strict=True)
        ]
        by_attacks.append(cleared[0])
        yield
    return [by_attacks[count] for count in attacks]


class _Pool:
    """Any other foe: its states are its sheets, numbered as they are found."""

    def __init__(self, fight: Fight, group: Fighter) -> None:
        self.fight, self.group = fight, group
        self.sheets, self.numbers = [group.sheet], {group.sheet: 0}
        self.explorer, self.allowance = Explorer(MOST_REPLAYS), Allowance(MOST_STEPS)
        self._steps: dict[tuple[int, int], Chances[int]] = {}
        self._landings: dict[tuple[int, object], int] = {}
        self._blows: dict[Settled, Chances[Blow | None]] = {}

    def _number(self, sheet: Sheet) -> int:
        if not sheet.gauge(self.fight)[0]:
            return -1
        if (number := self.numbers.setdefault(sheet, len(self.sheets))) == len(self.sheets):
            self.sheets.append(sheet)
        return number

    def _step(self, state: int, hero: int) -> Work[Chances[int]]:
        me = self.group.but(sheet=self.sheets[state])
        fight = self.fight.with_fighter(me)
        move = attack_by(fight, hero)
        if move is None:
            return {state: 1.0}
        if not isinstance(move, Attack):
            sheets = yield from self.explorer.results(partial(_after, fight, me.id, move))
            return merged((self._number(sheet), chance) for sheet, chance in sheets.items())
        foe, attack = me.sheet_as(D20Foe), Settled.of(fight, move)
        if attack not in self._blows:
            self._blows[attack] = yield from attack.blows(fight, self.explorer)
        after = []
        for blow, chance in self._blows[attack].items():
            hit = state, blow and (foe.taken(blow.damage), blow.spread)
            if hit not in self._landings:
                self._landings[hit] = self._number(landed(fight, move, blow).fight[me.id].sheet)
                self.allowance.spend(150)
            after.append((self._landings[hit], chance))
            self.allowance.spend(15)
            yield
        return merged(after)

    def odds(self, rounds: Sequence[Sequence[int]]) -> Work[list[float]]:
        states, cleared, chances = {0: 1.0}, 0.0, []
        for heroes in rounds:
            for hero in heroes:
                after: Chances[int] = {}
                for state, before in states.items():
                    if (step := self._steps.get((state, hero))) is None:
                        step = self._steps[state, hero] = yield from self._step(state, hero)
                    for number, chance in step.items():
                        after[number] = after.get(number, 0.0) + before * chance
                    self.allowance.spend(len(step) + 5)
                    yield
                cleared = min(1.0, cleared + after.pop(-1, 0.0))
                states = {state: chance for state, chance in after.items() if chance > 1e-17}
            chances.append(cleared)
        return chances


def simulated(fight: Fight, group: Fighter, rounds: Sequence[Sequence[int]], tries: int) -> Work[Clearing]:
    cleared, chance = [0] * len(rounds), seeded(0)
    for _ in range(tries):
        now = fight
        for round, hero in ((at, hero) for at, heroes in enumerate(rounds) for hero in heroes):
            if move := attack_by(now, hero):
                sheet = yield from rolled(_after(now, group.id, move), chance)
                if not sheet.gauge(fight)[0]:
                    cleared[round] += 1
                    break
                now = fight.with_fighter(group.but(sheet=sheet))
            yield
    return Clearing(tuple([count / tries for count in accumulate(cleared)]), tries)


def clearing(fight: Fight, id: int, rounds: int = ROUNDS) -> Work[Clearing]:
    """Exact within the limits, and simulated past them."""
    group = fight[id]
    if group.glimpse:
        raise Refusal(f"{group.name}: the figures are hidden, so there are no odds.")
    if not (group.acts and fight.standing_heroes):
        raise Refusal("These odds need a standing hero and a standing foe.")
    order, fight = attackers(fight, rounds), facing(fight, group)
    try:
        exact = (
            _line_odds(fight, group, order)
            if isinstance(group.sheet, Line)
            else _Pool(fight, group).odds(order)
        )
        return Clearing(tuple((yield from exact)))
    except TooMuch:
        return (yield from simulated(fight, group, order, TRIES))
