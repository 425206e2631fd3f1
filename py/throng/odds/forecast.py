"""The whole fight, played many times over with the usual moves."""

from collections import Counter
from math import sqrt

from throng.fight.flow import Skip
from throng.fight.turns import first_turn
from throng.odds.tactics import Chance, played, seeded, usual_move
from throng.odds.work import Work, done
from throng.records import Record, Refusal
from throng.rules.model import Fight

MOST_ROUNDS, QUIET_ROUNDS = 300, 60  # past either, the fight is a stalemate
MOST_MOVES = 100  # in one turn
SURE = 1.96  # margins hold 95 times in 100

# Each verdict, and the toll that it stays below. The toll is the share of the party that falls.
VERDICTS = {"trivial": 0.02, "easy": 0.12, "fair": 0.30, "hard": 0.55, "deadly": 2.0}


class Estimate(Record):
    value: float
    margin: float


def share(count: int, tries: int) -> Estimate:
    """The margin reaches the further end of Wilson's interval, so it is never zero."""
    value, pull = count / tries, SURE**2 / tries
    centre = (value + pull / 2) / (1 + pull)
    half = sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return Estimate(value, abs(centre - value) + half)


def mean(seen: Counter[int]) -> Estimate:
    """One unit of spread is assumed besides what was seen, so a few like results claim no certainty."""
    tries = seen.total()
    value = sum([each * count for each, count in seen.items()]) / tries
    squares = sum([(each - value) ** 2 * count for each, count in seen.items()])
    return Estimate(value, SURE * sqrt((squares + 1) / max(1, tries - 1) / tries))


def staged(fight: Fight) -> Fight:
    """The fight that is simulated: groups not yet revealed stay out of it."""
    if any(group.glimpse for group in fight.groups):
        raise Refusal("The foes' figures are hidden, so there is no forecast.")
    if not fight.standing_heroes or not any(group.acts for group in fight.groups):
        raise Refusal("A forecast needs a standing hero and a standing foe.")
    fight = fight.but(fighters=tuple([each for each in fight.fighters if not each.hidden]), ended=False)
    holder = fight.get(fight.turn)
    return fight if holder and holder.acts else fight.but(turn=first_turn(fight), spent=0)


def fought(fight: Fight, chance: Chance) -> Work[Fight]:
    """One play of the fight, to its end or to a stalemate."""
    last, round, quiet, moves = fight.round + MOST_ROUNDS - 1, fight.round, 0, 0
    sheets = [each.sheet for each in fight.fighters]
    while not fight.ending:
        turn = fight.turn
        move = usual_move(fight, fight[turn]) if moves < MOST_MOVES else Skip(turn)
        after = yield from played(fight, move, chance)
        moves = moves + 1 if (after.turn, after.round) == (turn, round) else 0
        if after.round != round:
            before, sheets = sheets, [each.sheet for each in after.fighters]
            round, quiet = after.round, quiet + 1 if sheets == before else 0
            if not after.ending and (round > last or quiet >= QUIET_ROUNDS):
                break
        fight = after
    return fight


class Forecast:
    """What has come of the plays so far. The fight itself is never changed."""

    def __init__(self, fight: Fight, seed: int = 0) -> None:
        self.fight = staged(fight)
        self.party = self.fight.standing_heroes
        self.plays = 0
        self.endings: Counter[str | None] = Counter()
        self.lengths: Counter[int] = Counter()  # in rounds, counting this one
        self.losses: Counter[int] = Counter()  # heroes down at the end
        self.falls: Counter[int] = Counter()  # by hero
        self._chance = seeded(seed)

    def play(self, times: int) -> Work[None]:
        for _ in range(times):
            end = yield from fought(self.fight, self._chance)
            fallen = [hero.id for hero in self.party if not end[hero.id].sheet.standing]
            self.plays += 1
            self.endings[end.ending] += 1
            self.lengths[end.round - self.fight.round + 1] += 1
            self.losses[len(fallen)] += 1
            self.falls.update(fallen)

    @property
    def wins(self) -> Estimate:
        return share(self.endings["victory"], self.plays)

    @property
    def stalemates(self) -> Estimate:
        return share(self.endings[None], self.plays)

    @property
    def rounds(self) -> Estimate:
        return mean(self.lengths)

    @property
    def lost(self) -> Estimate:
        return mean(self.losses)

    @property
    def toll(self) -> float:
        return self.lost.value / len(self.party)

    @property
    def danger(self) -> float:
        """The toll, or the share of plays that are not won if that is more."""
        return max(self.toll, 1 - self.wins.value)

    @property
    def verdict(self) -> str:
        return "stalemate" if self.stalemates.value > 0.5 else verdict(self.danger)


def verdict(toll: float) -> str:
    return next(word for word, below in VERDICTS.items() if toll < below)


def forecast(fight: Fight, plays: int = 400, seed: int = 0) -> Forecast:
    """A finished forecast: see its `wins`, `rounds`, `lost` and `verdict`."""
    result = Forecast(fight, seed)
    done(result.play(plays))
    return result
