"""How the request that is waited for is being entered."""

from typing import Any

from throng.dice.requests import Answer, Request
from throng.records import Record
from throng.ui.place import Keys

MOST_BUTTONS = 21


class Pad(Record):
    """Drawn by the request's template in templates/pads."""

    request: Request[Any]
    begun: Answer
    keys: Keys
    switched: tuple[str, ...] = ()  # as in Settings

    @property
    def sort(self) -> str:
        """Rolls of one sort are entered the same way: the one chosen last."""
        return f"{self.request.pad} {'said' if self.request.usually_said else 'faces'}"

    @property
    def veiled(self) -> bool:
        """The roller does not know what is needed, and so cannot count successes."""
        return bool(getattr(getattr(self.request, "test", None), "veiled", False))

    @property
    def saying(self) -> bool:
        """A total or a count is being entered, rather than faces."""
        if not self.request.sayable or self.keys.way == "faces" or self.veiled:
            return False
        if self.keys.way != "usual":
            return True
        said = self.request.usually_said
        if self.switched and self.sort in self.switched:
            said = not said and len(self.request.dice) > 1
        return said and not self.begun.faces

    @property
    def numbers(self) -> range:
        """What can be entered next."""
        if self.saying:
            return self.request.sayable
        dice = self.request.dice
        return range(1, dice[len(self.begun.faces)] + 1) if dice else range(0)

    @property
    def keypad(self) -> bool:
        return self.keys.way == "keypad" or (len(self.numbers) > MOST_BUTTONS and bool(self.request.dice))
