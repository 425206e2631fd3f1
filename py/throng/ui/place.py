"""Where the user is: everything on screen that is not part of the fight. A reload returns here."""

from typing import Literal

from throng.records import Record, field
from throng.rules.model import Aim
from throng.rules.scene import Move


class Panel(Record):
    """A sheet over the screen. Its name is the function that draws it, as "module.function"."""

    name: str
    id: int = 0
    member: int | None = None
    text: str = field("", longest=10_000)
    subject: str = field("", longest=2_000_000)  # a form's record, as JSON
    typed: str = field("{}", longest=2_000_000)  # a form's inputs by name, as JSON
    errors: str = field("{}", longest=200_000)


class Hand(Record):
    """What has been chosen for the next action, and is forgotten once it is made."""

    acting: int = 0  # someone acting out of turn
    aim: Aim | None = None
    draft: Move | None = None
    looking: int = 0  # a group unfolded by hand


class Keys(Record):
    """What has been begun on the pad, and is forgotten once the roll is answered."""

    digits: str = ""
    way: Literal["usual", "faces", "said", "keypad"] = "usual"
    also: int = 0  # a second count that goes with what is said, such as natural 20s


class Place(Record):
    fight: str = ""  # the id of the open fight; none on the home screen
    hand: Hand = Hand()
    keys: Keys = Keys()
    page: int | None = None  # of a big group's members, when they are all shown
    panels: tuple[Panel, ...] = ()


class Settings(Record):
    gm_real: bool = False
    theme: Literal["auto", "dark", "light"] = "auto"
