"""The pad that a player's unanswered calls will lead to, so that it can be shown before the GM replies.

This is only a forecast. Each tap names the roll on whose pad it was made, and the GM uses it for no other.
"""

from contextlib import suppress
from typing import Any, ClassVar

from throng.dice.d20 import Check
from throng.dice.requests import Answer, Procedure, Request
from throng.fight.action import Action, answering, replay, taken_back
from throng.fight.flow import Skip
from throng.fight.update import Prefer
from throng.live.messages import Ask, Call, View
from throng.live.view import ask_of, request_of, veiled
from throng.records import Refusal
from throng.rules.model import Fight
from throng.rules.scene import Command, Scene


class Awaited(Request[None]):
    """Stands in for a pad while only the GM's device can say what comes next."""

    pad: ClassVar[str] = "awaited"


class _Hopeful(Command):
    """A command played against foes whose numbers are hidden, where any face but a 1 is taken to hit."""

    command: Command

    def run(self, scene: Scene) -> Procedure[None]:
        procedure, value = self.command.run(scene), None
        with suppress(StopIteration):
            while True:
                value = yield veiled(procedure.send(value))


def _no_die(sides: int) -> int:
    raise Refusal("The app's dice are rolled on the GM's device.")


def _in_doubt(request: Request[Any], answer: Answer) -> bool:
    """Whether only the GM's device knows how this answer turns out."""
    if not (isinstance(request, Check) and request.test.veiled and answer.faces):
        return False
    return not (request.test.naturals and request.test.kept(answer.faces) in (1, 20))


def _result(request: Request[Any], answer: Answer, value: object) -> str:
    if isinstance(request, Check) and _in_doubt(request, answer):
        return f"{request.purpose} {request.test.kept(answer.faces)}"
    return request.result(answer, value)[:200]


class Ahead:
    def __init__(self, view: View, hero: int, outbox: tuple[Call, ...]) -> None:
        self._fight, self._hero = view.fight, hero
        self.ask = view.asked_of(hero)
        self.command = self.ask.command if self.ask else Skip(hero)
        self.so_far = self.ask.so_far if self.ask else ()
        self.busy = hero in view.rolling  # with no ask, the player can only wait
        self.hoping = False  # the ask stands only if a roll not yet judged is a hit
        self._judged = self.ask.earlier if self.ask else ()
        for call in outbox:
            try:
                self._take(call)
            except Refusal:
                self.ask = None

    def _take(self, call: Call) -> None:
        if isinstance(call.move, Prefer):
            self._fight = self._fight.with_fighter(self._fight[self._hero].but(real_dice=call.move.real))
        elif call.op != "sit":
            self.busy = True
            if call.move and not self.ask:
                self.command = call.move
                self._go_on(Action(call.move, dice=call.dice))
            elif self.ask and call.token == self.ask.token:
                self._answer(self.ask, call)

    def _answer(self, ask: Ask, call: Call) -> None:
        request, begun, self.ask = request_of(ask), ask.begun, None
        action = Action(ask.command, ask.earlier, ask.dice)
        if call.op == "enter":
            begun = begun.but(faces=begun.faces + call.faces, said=call.said)
        elif call.op == "unpick":
            begun = begun.but(faces=tuple(face for face in begun.faces if face not in call.faces))
        elif call.op == "back" and begun.faces:
            begun = begun.but(faces=begun.faces[:-1])
        else:
            if call.op == "back" and self._own(ask) and (before := taken_back(action)):
                self._go_on(before)
            return
        if (value := request.read(begun)) is None:
            self.ask = ask.but(begun=begun)
            return
        self.so_far = (*self.so_far, *filter(None, [_result(request, begun, value)]))
        if self._own(ask):
            self._go_on(answering(action, begun))

    def _own(self, ask: Ask) -> bool:
        return ask.command.owner == self._hero

    def _go_on(self, action: Action) -> None:
        """Replay the action here. That leads nowhere if it needs anything that only the GM's device has."""
        fight, hero = self._fight, self._hero
        played = action.but(command=_Hopeful(action.command)) if _hidden(fight) else action
        progress = replay(fight, played, _no_die, lambda who: not (who == hero and fight[hero].real_dice))
        if not progress.request or progress.request.who != hero or progress.dropped:
            return
        progress.action = progress.action.but(command=action.command)
        judged = [each for each in progress.answered if each[1] in self._judged]
        results = (
            request.result(*rest) if (request, *rest) in judged else _result(request, *rest)
            for request, *rest in progress.answered[-3:]
        )
        self.so_far = tuple(filter(None, results))
        self.hoping = any(_in_doubt(*each[:2]) for each in progress.answered if each not in judged)
        self.ask = ask_of(progress, progress.request, None, exact=True)


def _hidden(fight: Fight) -> bool:
    return any(group.glimpse for group in fight.groups)
