"""A player's end: it keeps the newest state, and repeats each call until the GM has answered it."""

import os
from contextlib import suppress
from typing import Any

from throng.fight.table import read_step
from throng.live.envelope import Crypto, Post
from throng.live.messages import LARGE, Call, Invite, Receipt, State, View
from throng.live.view import LOG
from throng.records import Record, Refusal, field

MOST_WAITING = 250  # enough for the largest roll, die by die
DROPPED = "Your unfinished roll was dropped: the GM took it back, or the fight changed."


class Visit(Record):
    """Saved on the player's device, so that a reload keeps the hero and any call not yet answered."""

    invite: Invite
    seed: str
    state: State = State()
    outbox: tuple[Call, ...] = field((), longest=MOST_WAITING)  # sent one at a time
    hellos: int = field(0, high=LARGE)
    display: bool = False


class Guest:
    def __init__(self, crypto: Crypto, visit: Visit) -> None:
        self.visit = visit
        self.post = Post(crypto, visit.invite.secret, visit.seed)
        self.refusals: list[str] = []  # for the player to be told

    @property
    def ended(self) -> bool:
        return bool(self.visit.state.count) and self.visit.state.view is None

    @property
    def receipt(self) -> Receipt:
        mine = (each for each in self.visit.state.receipts if each.device == self.post.device)
        return next(mine, Receipt(self.post.device))

    def call(self, op: Any, **details: Any) -> None:
        """A call keeps its number, so it counts once even if a stale copy of the outbox is sent again."""
        outbox = self.visit.outbox
        if len(outbox) == MOST_WAITING:
            raise Refusal("Too much is waiting to be sent.")
        number = (outbox[-1] if outbox else self.receipt).number + 1
        self.visit = self.visit.but(outbox=(*outbox, Call(op, number, os.urandom(6).hex(), **details)))

    def hello(self, clock: int, *, asking: bool = False) -> bytes:
        """Hellos are numbered by the clock, or onward from the last if it has gone back.

        One that is `asking` claims to have heard nothing, so the GM answers even if there is no news.
        """
        self.visit = visit = self.visit.but(hellos=max(clock, self.visit.hellos + 1))
        count = 0 if asking else visit.state.count
        return self.post.seal("calls", Call("hello", visit.hellos, epoch=visit.state.epoch, count=count))

    def waiting(self) -> bytes | None:
        """The call to send now, for the first time or again."""
        return self.post.seal("calls", self.visit.outbox[0]) if self.visit.outbox else None

    def receive(self, data: bytes) -> bool:
        """Whether this was a newer state from the GM."""
        opened, held = self.post.open("state", State, data, sender=self.visit.invite.gm), self.visit.state
        if not opened or self.ended or (opened[1].epoch, opened[1].count) <= (held.epoch, held.count):
            return False
        self.visit = self.visit.but(state=opened[1])
        view, outbox, receipt = opened[1].view, self.visit.outbox, self.receipt
        answered = [call for call in outbox if call.number <= receipt.number]
        left = outbox[len(answered) :]
        if answered and receipt.id != answered[-1].id:
            self.refusals.append("Another tab on this device acted at the same time. Check the log.")
        elif answered and receipt.refusal:
            self.refusals.append(receipt.refusal)
        if not view:
            self.refusals += ["The table ended before that arrived."] * len(left)
            left = ()
        elif answered:
            ask = view.asked_of(receipt.hero)
            while left and left[0].token not in ("", ask and ask.token):  # made on a pad that never came
                self.refusals.append("That roll was not needed, so it was not used.")
                left = left[1:]
        given_up = any(call.op == "back" for call in answered)
        if view and held.view and not given_up and _dropped(receipt.hero, held.view, view):
            self.refusals.append(DROPPED)
        self.visit = self.visit.but(outbox=left)
        return True


def _dropped(hero: int, was: View, view: View) -> bool:
    """Whether the hero's unfinished move has gone and left nothing in the log."""
    steps = max(0, view.changes - was.changes)
    if hero not in was.rolling or hero in view.rolling or steps > LOG:
        return False
    latest = view.log.split("\n")[-steps:] if steps and view.log else []
    with suppress(Refusal):
        return all(read_step(step)[0].actor != hero for step in latest)
    return False
