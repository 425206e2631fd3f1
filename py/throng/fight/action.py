"""An action in progress is data: a command and its answers so far. Replay brings it back to life."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Literal

from throng.dice.requests import Answer, Die, Id, Request
from throng.fight.turns import finish
from throng.records import Record, Refusal, field
from throng.rules.model import Fight
from throng.rules.scene import Command, Event, Scene

MOST_LOGGED = 300  # rolls in one entry


class Action(Record):
    command: Command
    answers: tuple[Answer, ...] = field((), longest=100_000)
    dice: Literal["usual", "real", "app"] = "usual"  # "usual" follows each roller's preference


class Thrown(Record):
    """One answered request, as the log shows it."""

    who: Id = 0
    purpose: str = ""
    result: str = ""
    working: str = field("", longest=20_000)
    against: str = ""
    by_app: bool = False

    def __str__(self) -> str:
        working = " ".join(filter(None, (self.working, self.against and f"against {self.against}")))
        purpose = "" if self.result.startswith(self.purpose.rstrip("?")) else f"{self.purpose.rstrip('?')}: "
        return f"{purpose}{self.result}" + (f" · {working}" if working else "")


class Entry(Record):
    """What one command did."""

    label: str = ""
    round: int = 1
    actor: Id = 0
    rolls: tuple[Thrown, ...] = field((), longest=MOST_LOGGED)
    events: tuple[Event, ...] = field((), longest=5000)
    unlisted: int = 0  # rolls past the limit

    def say(self) -> str:
        return " ".join(event.say() for event in self.events) or f"{self.label}."


class Progress:
    """How far an action has come: to its end, or to a request that a person must answer."""

    def __init__(self, action: Action, scene: Scene) -> None:
        self.action = action
        self.scene = scene
        self.request: Request[Any] | None = None
        self.begun = Answer()  # the part of the request's answer already entered
        self.answered: list[tuple[Request[Any], Answer, Any]] = []
        self.dropped = 0  # answers that no longer fitted

    def rolls(self, last: int | None = None) -> tuple[Thrown, ...]:
        return tuple(
            Thrown(
                asked.who,
                asked.purpose,
                result,
                asked.working(answer, value),
                asked.against(),
                answer.by_app or answer.unasked,
            )
            for asked, answer, value in (self.answered[-last:] if last else self.answered[:MOST_LOGGED])
            if (result := asked.result(answer, value))
        )

    def entry(self, before: Fight) -> Entry:
        command, unlisted = self.action.command, max(0, len(self.answered) - MOST_LOGGED)
        events = tuple(self.scene.events)
        return Entry(command.label(before), before.round, command.owner, self.rolls(), events, unlisted)


def replay(fight: Fight, action: Action, die: Die, app_rolls: Callable[[int], bool]) -> Progress:
    """Run an action as far as its answers go, rolling on for whoever leaves their dice to the app."""
    progress = Progress(action, Scene(fight))
    kept = {answer.key: answer for answer in action.answers}
    dice = "real" if action.dice == "usual" and action.command.real_dice else action.dice
    seen: Counter[str] = Counter()
    answers: list[Answer] = []
    procedure, value = action.command.run(progress.scene), None
    while True:
        try:
            request = procedure.send(value)
        except StopIteration:
            finish(progress.scene, action.command)
            progress.dropped += len(kept)
            kept.clear()
            break
        seen[request.key] += 1
        key = f"{request.key} #{seen[request.key]}"
        answer, value = Answer(key, request.shape), None
        if old := kept.pop(key, None):
            try:
                if old.shape != answer.shape:
                    raise Refusal("The roll has changed.")
                answer, value = old, request.read(old)
            except Refusal:
                progress.dropped += 1
        left_to_app = value is None and (dice == "app" or (dice == "usual" and app_rolls(request.who)))
        if left_to_app and (rolled := request.rolled(answer.but(unasked=True), die)):
            answer, value = rolled, request.read(rolled)
        if value is None:
            progress.request, progress.begun = request, answer
            answers += [answer] if answer.faces else []
            break
        answers.append(answer)
        progress.answered.append((request, answer, value))
    progress.action = action.but(answers=(*answers, *kept.values()))  # later answers may yet fit
    return progress


def answering(action: Action, answer: Answer) -> Action:
    return action.but(answers=(*(each for each in action.answers if each.key != answer.key), answer))


def taken_back(action: Action) -> Action | None:
    """The action without the last thing that a person entered. None if they have entered nothing."""
    answers = list(action.answers)
    while answers and answers[-1].unasked:
        answers.pop()
    if not answers:
        return None
    last = answers.pop()
    if not last.by_app and (faces := last.faces if last.said else last.faces[:-1]):
        answers.append(last.but(faces=faces, said=()))
    return action.but(answers=tuple(answers))
