"""The Rampage Circle: how points are dealt among those round it."""

from collections.abc import Sequence
from typing import ClassVar, Self

from throng.dice.requests import Id
from throng.records import Record, Refusal, field
from throng.rules.foes.beast.power import MOST_POINTS, Rampager
from throng.rules.model import MOST_MEMBERS, Fight
from throng.rules.scene import Move
from throng.rules.words import counted

type Seat = tuple[int, int]  # a fighter's id, and which of its members
type Deal = dict[Seat, int]


class Share(Record):
    id: Id = 0
    member: int = field(0, low=0, high=MOST_MEMBERS - 1)
    points: int = field(1, low=1, high=MOST_POINTS)


def even_spread(points: int, seats: Sequence[Seat], round: int) -> Deal:
    """One at a time round the circle, starting one further on each round."""
    deal: Deal = {}
    for point in range(points if seats else 0):
        seat = seats[(round - 1 + point) % len(seats)]
        deal[seat] = deal.get(seat, 0) + 1
    return deal


def seat_name(fight: Fight, seat: Seat) -> str:
    return fight[seat[0]].called(seat[1])


class Dealing(Move):
    """A move that divides its maker's power. The points not dealt are held back."""

    shares: tuple[Share, ...] = field((), longest=MOST_POINTS)  # the one last tapped comes last
    dealt_by_hand: bool = False

    holds_back: ClassVar[bool] = True

    def seats(self, fight: Fight) -> list[Seat]:
        """Those on the circle."""
        raise NotImplementedError

    def usual(self, fight: Fight) -> list[Seat]:
        """Those who share the points unless they are dealt by hand."""
        raise NotImplementedError

    def points(self, fight: Fight) -> int:
        return fight[self.actor].sheet_as(Rampager).points(fight)

    def deal(self, fight: Fight) -> Deal:
        if not self.dealt_by_hand:
            return even_spread(self.points(fight), self.usual(fight), fight.round)
        deal: Deal = {}
        for share in self.shares:
            other = fight.get(share.id)
            enemy = other and other.sheet.is_hero != fight[self.actor].sheet.is_hero
            if other and enemy and other.active and other.sheet.still_living((share.member,)):
                deal[share.id, share.member] = deal.get((share.id, share.member), 0) + share.points
        return deal

    def kept(self, fight: Fight) -> int:
        """The points held back."""
        points, dealt = self.points(fight), sum(self.deal(fight).values())
        if dealt > points:
            raise Refusal(f"{fight[self.actor].name} has {counted(points, 'point')}, and {dealt} are dealt.")
        return points - dealt

    def dealt_words(self, fight: Fight) -> str:
        weak = fight[self.actor].sheet_as(Rampager).power(fight) < 1
        words = [
            f"{'one attack' if weak else points} on {seat_name(fight, seat)}"
            for seat, points in self.deal(fight).items()
        ]
        held = self.points(fight) - sum(self.deal(fight).values())
        return ", ".join([*words, *([f"{held} held back"] if held > 0 and self.holds_back else [])])

    def dealing(self, deal: Deal) -> Self:
        shares = tuple(Share(*seat, points) for seat, points in deal.items() if points)
        return self.but(shares=shares, dealt_by_hand=True)

    def tapped(self, fight: Fight, seat: Seat) -> Self:
        """One more point: from those held back, or else from whoever else has most."""
        deal = self.deal(fight)
        own = deal.pop(seat, 0)
        if own + sum(deal.values()) < self.points(fight):
            own += 1
        elif deal:
            deal[max(deal, key=deal.__getitem__)] -= 1
            own += 1
        return self.dealing(deal | {seat: own})

    def holding_one(self, fight: Fight) -> Self:
        """Take a point back from whoever has most."""
        deal = self.deal(fight)
        if deal:
            deal[max(deal, key=deal.__getitem__)] -= 1
        return self.dealing(deal)

    def all_on_one(self, fight: Fight) -> Self:
        """On the one last tapped. If they have it all already, on the next."""
        deal, seats, points = self.deal(fight), self.seats(fight), self.points(fight)
        seat = next(reversed(deal)) if deal and self.dealt_by_hand else next(iter(deal), seats[0])
        if deal.get(seat) == points and self.dealt_by_hand and seat in seats:
            seat = seats[(seats.index(seat) + 1) % len(seats)]
        return self.dealing({seat: points})

    def evenly(self, fight: Fight) -> Self:
        """Over those in melee. If that is one alone, or is done already, over the whole circle."""
        points, usual = self.points(fight), self.usual(fight)
        deal = even_spread(points, usual, fight.round)
        if len(usual) < 2 or (self.dealt_by_hand and deal == self.deal(fight)):
            deal = even_spread(points, self.seats(fight), fight.round)
        return self.dealing(deal)
