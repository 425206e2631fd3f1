"""A player's end: it keeps the newest state, and repeats each call until the GM has answered it."""

import os
from typing import Any

from throng.live.envelope import Crypto, Post
from throng.live.messages import LARGE, Call, Invite, Receipt, State
from throng.records import Record, field

MOST_WAITING = 50


class Visit(Record):
    """Saved on the player's device, so that a reload keeps the hero and any call not yet answered."""

    invite: Invite
    seed: str
    state: State = State()
    outbox: tuple[Call, ...] = field((), longest=MOST_WAITING)  # only the first has a number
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
        outbox = (*self.visit.outbox, Call(op, id=os.urandom(6).hex(), **details))
        self._queue(outbox[:MOST_WAITING])
        if outbox[MOST_WAITING:]:
            self.refusals.append("Too much is waiting to be sent.")

    def hello(self, clock: int) -> bytes:
        """Hellos are numbered by the clock, or onward from the last if it has gone back."""
        self.visit = visit = self.visit.but(hellos=max(clock, self.visit.hellos + 1))
        return self.post.seal(
            "calls", Call("hello", visit.hellos, epoch=visit.state.epoch, count=visit.state.count)
        )

    def waiting(self) -> bytes | None:
        """The call to send now, for the first time or again."""
        return self.post.seal("calls", self.visit.outbox[0]) if self.visit.outbox else None

    def receive(self, data: bytes) -> bool:
        """Whether this was a newer state from the GM."""
        opened, held = self.post.open("state", State, data, sender=self.visit.invite.gm), self.visit.state
        if not opened or self.ended or (opened[1].epoch, opened[1].count) <= (held.epoch, held.count):
            return False
        self.visit = self.visit.but(state=opened[1])
        outbox, receipt = self.visit.outbox, self.receipt
        if outbox and self.ended:
            self.refusals.append("The table ended before that arrived.")
            self._queue(())
        elif outbox and receipt.number >= outbox[0].number:
            if receipt.id != outbox[0].id:
                self.refusals.append("Another tab on this device acted at the same time. Check the log.")
            elif receipt.refusal:
                self.refusals.append(receipt.refusal)
            self._queue(outbox[1:])
        return True

    def _queue(self, outbox: tuple[Call, ...]) -> None:
        if outbox and not outbox[0].number:
            outbox = (outbox[0].but(number=self.receipt.number + 1), *outbox[1:])
        self.visit = self.visit.but(outbox=outbox)
