"""A table on a player's device. It shows the GM's view, and turns each change into a call."""

from collections.abc import Callable

from throng.dice.requests import Answer
from throng.fight.action import Action, Progress, Thrown
from throng.fight.table import Dice, Table, read_step
from throng.live.ahead import Ahead, Awaited
from throng.live.messages import Call, View, moment
from throng.live.view import request_of
from throng.records import Refusal
from throng.rules.model import Fight
from throng.rules.scene import Move, Scene


class Asked(Progress):
    """The part of someone's action that this player is asked for, or waits on."""

    def __init__(self, ahead: Ahead, hero: int, fight: Fight) -> None:
        super().__init__(Action(ahead.command), Scene(fight))
        ask, self._so_far = ahead.ask, ahead.so_far
        self.token, self.begun = (ask.token, ask.begun) if ask else ("", Answer())
        self.request = request_of(ask) if ask else Awaited("", "…", hero)
        if ask and ahead.hoping:
            self.request = self.request.but(purpose=f"If it hits: {self.request.purpose}")

    def rolls(self, last: int | None = None) -> tuple[Thrown, ...]:
        return tuple(Thrown(result=result) for result in self._so_far)


class RemoteTable(Table):
    changes: int = 0
    call: Callable[..., Table | None] | None = None  # gives the table as it stands once the call is made

    @classmethod
    def showing(
        cls, view: View, hero: int, call: Callable[..., Table | None], outbox: tuple[Call, ...] = ()
    ) -> RemoteTable:
        ahead = Ahead(view, hero, outbox)
        mine = (Asked(ahead, hero, view.fight),) if ahead.ask or ahead.busy else ()
        log = tuple(filter(None, view.log.split("\n")))
        latest = read_step(log[-1])[0] if log and view.fresh else None
        return cls(view.fight, log, len(log), mine, latest, changes=view.changes, call=call)

    @property
    def token(self) -> str:
        """That of the roll on the pad, if there is one."""
        return next((each.token for each in self.waiting if isinstance(each, Asked)), "")

    @property
    def beat(self) -> int:
        return self.changes % 2

    def _send(self, op: str, **details: object) -> Table:
        if op != "play":
            if not self.token:
                raise Refusal("No roll is wanted just now.")
            details |= {"token": self.token, "seen": self.changes}
        return (self.call and self.call(op, **details)) or self

    def advance(self, action: Action, dice: Dice) -> Table:
        move = action.command
        if not isinstance(move, Move):
            raise Refusal("Only the GM can do that.")
        return self._send("play", move=move, dice=action.dice, moment=moment(self.fight, move.actor))

    def enter(self, owner: int, dice: Dice, faces: tuple[int, ...] = (), said: tuple[int, ...] = ()) -> Table:
        asked = self.progress(owner)
        if asked.request:
            asked.request.read(asked.begun.but(faces=asked.begun.faces + faces, said=said))
        return self._send("enter", faces=faces, said=said)

    def unpick(self, owner: int, face: int, dice: Dice) -> Table:
        return self._send("unpick", faces=(face,))

    def roll(self, owner: int, dice: Dice) -> Table:
        return self._send("roll")

    def roll_rest(self, owner: int, dice: Dice) -> Table:
        return self._send("roll rest")

    def back(self, owner: int, dice: Dice) -> Table:
        return self._send("back")
