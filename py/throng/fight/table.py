"""The one door. A command goes in; a new fight and one log entry come out. Undo and saving hang on it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from throng.dice.requests import GM, Answer, Die
from throng.fight.action import Action, Entry, Progress, answering, replay, taken_back
from throng.records import Record, Refusal
from throng.records.delta import AFTER, BEFORE, changes, patched
from throng.records.plain import dump, load, parse_json, to_json
from throng.rules.model import Fight
from throng.rules.scene import Command


class Dice(Record):
    """Where the app's rolls come from, and whether the GM would rather throw real ones."""

    die: Die
    gm_real: bool = False

    def app_rolls(self, fight: Fight) -> Callable[[int], bool]:
        real = {fighter.id for fighter in fight.fighters if fighter.real_dice}
        return lambda who: not (self.gm_real if who == GM else who in real)


@lru_cache(maxsize=32)
def read_step(step: str) -> tuple[Entry, Any]:
    """A step's log entry, and the changes that it made."""
    plain = parse_json(step)
    if type(plain) is not list or len(plain) != 2:
        raise Refusal("This step of the history is damaged.")
    return load(Entry, plain[0]), plain[1]


class Table(Record):
    """A fight with its history and its unfinished actions. Every method gives a new table."""

    fight: Fight
    steps: tuple[str, ...] = ()  # JSON, read only when needed
    done: int = 0  # steps past this are undone, and can be redone
    waiting: tuple[Progress, ...] = ()  # the newest last
    latest: Entry | None = None  # that of the last step done
    finished: Action | None = None  # the action of that step, while its last face can be taken back
    notice: str = ""  # about the last call only

    @classmethod
    def opened(
        cls, fight: Fight, steps: tuple[str, ...], done: int, actions: tuple[Action, ...], dice: Dice
    ) -> Table:
        table = cls(fight, steps, done, latest=read_step(steps[done - 1])[0] if done else None)
        return table._resume(actions, dice, may_finish=False)

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple([progress.action for progress in self.waiting])

    @property
    def beat(self) -> int:
        """Flips with each change, so that a picture can tell a new blow from the last."""
        return self.done % 2

    def progress(self, owner: int) -> Progress:
        for progress in self.waiting:
            if progress.action.command.owner == owner:
                return progress
        raise Refusal("That roll is no longer wanted.")

    def log(self, skip: int = 0) -> Iterator[Entry]:
        """The entries, newest first."""
        return (read_step(self.steps[at])[0] for at in range(self.done - 1 - skip, -1, -1))

    def play(self, command: Command, dice: Dice) -> Table:
        return self.advance(Action(command), dice)

    def advance(self, action: Action, dice: Dice) -> Table:
        """Take an action as far as it will go, in place of any that its owner had begun."""
        table = self.cancel(action.command.owner)
        progress = replay(self.fight, action, dice.die, dice.app_rolls(self.fight))
        if progress.request:
            return table.but(waiting=(*table.waiting, progress))
        return table._commit(progress)._resume(table.actions, dice, may_finish=True)

    def enter(self, owner: int, dice: Dice, faces: tuple[int, ...] = (), said: tuple[int, ...] = ()) -> Table:
        """Add to the answer that the owner's action waits for. An impossible value is refused."""
        begun = self.progress(owner).begun
        return self._answer(owner, begun.but(faces=begun.faces + faces, said=said), dice)

    def unpick(self, owner: int, face: int, dice: Dice) -> Table:
        begun = self.progress(owner).begun
        return self._answer(owner, begun.but(faces=tuple(each for each in begun.faces if each != face)), dice)

    def roll(self, owner: int, dice: Dice) -> Table:
        """Have the app make the one roll that is waited for."""
        progress = self.progress(owner)
        answer = progress.request and progress.request.rolled(progress.begun, dice.die)
        if not answer:
            raise Refusal("Only the table can answer that.")
        return self._answer(owner, answer, dice)

    def roll_rest(self, owner: int, dice: Dice) -> Table:
        return self.advance(self.progress(owner).action.but(dice="app"), dice)

    def back(self, owner: int, dice: Dice) -> Table:
        """Take back the last thing entered; with nothing entered, give the action up."""
        action = taken_back(self.progress(owner).action)
        return self.advance(action, dice) if action else self.cancel(owner)

    def reopen(self, dice: Dice) -> Table:
        """Undo the last action, and return to the last face entered in it."""
        action = self.finished and taken_back(self.finished)
        if not action:
            raise Refusal("There is no face to take back.")
        return self.undo(dice).advance(action.but(dice="real") if action.dice == "app" else action, dice)

    def cancel(self, owner: int) -> Table:
        return self.but(
            waiting=tuple([p for p in self.waiting if p.action.command.owner != owner]), notice=""
        )

    def undo(self, dice: Dice) -> Table:
        if not self.done:
            raise Refusal("There is nothing to undo.")
        return self._travel(self.done - 1, BEFORE, self.done - 1, dice)

    def redo(self, dice: Dice) -> Table:
        if self.done == len(self.steps):
            raise Refusal("There is nothing to redo.")
        return self._travel(self.done, AFTER, self.done + 1, dice)

    def _travel(self, step: int, side: int, done: int, dice: Dice) -> Table:
        fight = patched(self.fight, read_step(self.steps[step])[1], side)
        return Table.opened(fight, self.steps, done, self.actions, dice)

    def _answer(self, owner: int, answer: Answer, dice: Dice) -> Table:
        progress = self.progress(owner)
        if progress.request:
            progress.request.read(answer)
        return self.advance(answering(progress.action, answer), dice)

    def _commit(self, progress: Progress) -> Table:
        fight, entry = progress.scene.fight, progress.entry(self.fight)
        step = to_json([dump(entry), list(changes(self.fight, fight))])
        entered = progress.action if taken_back(progress.action) else None
        return Table(fight, (*self.steps[: self.done], step), self.done + 1, (), entry, entered, self.notice)

    def _resume(self, actions: tuple[Action, ...], dice: Dice, *, may_finish: bool) -> Table:
        """Replay unfinished actions on a changed fight, and say what no longer fits."""
        table, notices = self, [self.notice]
        for action in actions:
            try:
                progress = replay(table.fight, action, dice.die, dice.app_rolls(table.fight))
                if not (progress.request or may_finish):
                    raise Refusal("The fight has changed.")
            except Refusal as refusal:
                notices.append(f"An unfinished roll ({action.command.verb}) was dropped. {refusal}")
                continue
            if progress.dropped:
                label = action.command.label(table.fight)
                notices.append(
                    f"{label}: the fight has changed, so {progress.dropped} of its rolls no longer fit."
                )
            if progress.request:
                table = table.but(waiting=(*table.waiting, progress))
            else:
                table = table._commit(progress)._resume(table.actions, dice, may_finish=True)
                notices.append(table.notice)
        return table.but(notice=" ".join(filter(None, dict.fromkeys(notices))))
