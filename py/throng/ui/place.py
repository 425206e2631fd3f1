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


class Seat(Record):
    """Who holds the phone: the GM, a player with a snapshot, or a player or display at a live table."""

    role: Literal["gm", "snapshot", "live", "display"] = "gm"
    hero: int = 0
    taken: tuple[int, ...] = ()  # heroes that other devices hold
    stage: Literal["joining", "open", "ended"] = "open"


class Hand(Record):
    """What has been chosen for the next action, and is forgotten once it is made."""

    seat: Seat = Seat()  # the app keeps this true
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
    exact: bool = False  # players see foes' figures
    backed_up: int = field(0, high=2**40)  # when a backup was last made or declined
    theme: Literal["auto", "dark", "light"] = "auto"
    switched: tuple[str, ...] = field((), longest=50)  # sorts of roll not entered the usual way; see Pad.sort
