"""A table on a player's device. It shows the GM's view, and turns each change into a call."""

from collections.abc import Callable

from throng.fight.action import Action, Progress, Thrown
from throng.fight.table import Dice, Table, read_step
from throng.live.messages import Ask, View, moment
from throng.live.view import request_of
from throng.records import Refusal
from throng.rules.model import Fight
from throng.rules.scene import Move, Scene


class Asked(Progress):
    """The part of someone's action that this player is asked for."""

    def __init__(self, ask: Ask, fight: Fight) -> None:
        super().__init__(Action(ask.command), Scene(fight))
        self.ask, self.request, self.begun = ask, request_of(ask), ask.begun

    def rolls(self, last: int | None = None) -> tuple[Thrown, ...]:
        return tuple(Thrown(result=result) for result in self.ask.so_far)


class RemoteTable(Table):
    changes: int = 0
    call: Callable[..., None] | None = None

    @classmethod
    def showing(cls, view: View, hero: int, call: Callable[..., None]) -> RemoteTable:
        asks = [Asked(ask, view.fight) for ask in view.wanted]
        mine = tuple(each for each in asks if each.request and each.request.who == hero)
        log = tuple(filter(None, view.log.split("\n")))
        latest = read_step(log[-1])[0] if log and view.fresh else None
        return cls(view.fight, log, len(log), mine, latest, changes=view.changes, call=call)

    @property
    def beat(self) -> int:
        return self.changes % 2

    def _send(self, op: str, **details: object) -> Table:
        if op != "play":
            details["token"] = next((each.ask.token for each in self.waiting if isinstance(each, Asked)), "")
        if self.call:
            self.call(op, **details)
        return self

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
