"""The save format: a cover for lists, the present fight, and one step for each change."""

from throng.fight.action import Action
from throng.fight.table import Dice, Table
from throng.records import Record, Refusal, field
from throng.records.plain import dump, load, parse_json, to_json
from throng.rules.model import MOST_GROUPS, MOST_HEROES, Ending, Fight

FORMAT = 1

type Stored = tuple[str, str, tuple[str, ...]]  # the cover, the save and the steps, as JSON


def plain_id(id: str) -> None:
    if not (id.isascii() and id.replace("-", "").isalnum()):
        raise Refusal("Its id must be letters and digits.")


def known_format(format: object) -> None:
    if type(format) is not int or format < 1:
        raise Refusal("It is not in any of Throng's formats.")
    if format > FORMAT:
        raise Refusal("It was made by a newer Throng. Update this one, then try again.")


class Cover(Record):
    """What the list of saved fights shows, and what tells one copy from another."""

    id: str = field("", longest=40)
    name: str = ""
    round: int = 1
    ending: Ending | None = None
    foes: str = ""
    changed: int = field(0, low=0, high=2**40)  # seconds since 1970
    revision: int = field(0, low=0, high=2**40)  # counts the writes
    mark: str = field("", longest=40)  # random, and new with each write
    deleted: bool = False
    link: str = field("", longest=8)  # the checksum of the link that it came from
    player: bool = False  # it is a player's snapshot
    hero: int = 0  # that player's
    live: str = field("", longest=200_000)  # a live table's keys and receipts, which are never exported

    def showing(self, fight: Fight) -> Cover:
        foes = ", ".join([group.name for group in fight.groups[:4]])
        return self.but(name=fight.name, round=fight.round, ending=fight.ending, foes=foes)


class Save(Record):
    fight: Fight
    actions: tuple[Action, ...] = field((), longest=MOST_HEROES + MOST_GROUPS + 1)
    done: int = field(0, low=0)


def stamped(record: Record) -> str:
    """JSON that says which format it is in."""
    return to_json({"format": FORMAT, **dump(record)})


def unstamped[R: Record](cls: type[R], plain: object) -> R:
    if type(plain) is not dict:
        raise Refusal("It is not in any of Throng's formats.")
    known_format(plain.get("format"))
    return load(cls, {name: value for name, value in plain.items() if name != "format"})


def write_save(table: Table) -> str:
    return stamped(Save(table.fight, table.actions, table.done))


def read_save(text: str, steps: tuple[str, ...], dice: Dice) -> Table:
    save = unstamped(Save, parse_json(text))
    if save.done > len(steps):
        raise Refusal("Part of its history is missing.")
    return Table.opened(save.fight, steps, save.done, save.actions, dice)


def first_unsaved(steps: tuple[str, ...], saved: tuple[str, ...]) -> int:
    """Where two histories part. A step that they share is the same object, as are all before it."""
    at = min(len(steps), len(saved))
    while at and steps[at - 1] is not saved[at - 1]:
        at -= 1
    return at
