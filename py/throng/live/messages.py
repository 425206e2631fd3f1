"""What passes between the GM's device and the players'."""

import re
import zlib
from typing import Literal

from throng.dice.requests import Answer, Id
from throng.records import Record, Refusal, field
from throng.records.plain import dump, to_json
from throng.rules.model import MOST_HEROES, Fight
from throng.rules.scene import Command, Move

MOST_DEVICES = 200  # that one link can serve
LARGE = 2**50
MOST_EARLIER = 12


def hex_key(text: str) -> None:
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise Refusal("A key is damaged.")


def websocket_address(text: str) -> None:
    if not re.fullmatch(r"wss?://[^\s/?#@:\[][^\s#@]*|wss?://\[[^\s#@]+", text):
        raise Refusal("A relay's address begins with wss:// or ws://, as in wss://relay.example:8884/mqtt.")


class Relay(Record):
    address: str = field("", "Address", longest=300, check=websocket_address, hint="MQTT over WebSocket")
    user: str = field("", "User name", longest=200, narrow=True)
    password: str = field("", "Password", longest=200, narrow=True)


class Invite(Record):
    """What a #live= link carries."""

    relay: Relay
    secret: str = field("", check=hex_key)  # whoever has it can read the table's messages
    gm: str = field("", check=hex_key)  # the public key that signs the GM's

    def check(self) -> None:
        hex_key(self.secret)
        hex_key(self.gm)
        websocket_address(self.relay.address)


class Ask(Record):
    """A request that waits for a hero."""

    hero: Id
    command: Command
    kind: str
    request: str = field("", longest=100_000)  # JSON
    begun: Answer = Answer()
    so_far: tuple[str, ...] = ()
    earlier: tuple[Answer, ...] = field((), longest=MOST_EARLIER)  # the hero's own, in this action
    dice: Literal["usual", "real", "app"] = "usual"

    @property
    def token(self) -> str:
        """Names this very die of this roll, so that an answer cannot land on another."""
        facts = [dump(self.command), dump(self.earlier), dump(self.begun)]
        return f"{zlib.crc32(to_json(facts).encode()):08x}"


class View(Record):
    fight: Fight
    log: str = field("", longest=2_000_000)  # a line for each step, with no changes in it
    changes: int = 0  # since the table began; Undo can take it below 0
    fresh: bool = False  # the log's last entry is the last thing that happened
    wanted: tuple[Ask, ...] = field((), longest=MOST_HEROES)
    rolling: tuple[Id, ...] = field((), longest=MOST_HEROES)  # heroes with an unfinished move

    def asked_of(self, hero: int) -> Ask | None:
        return next((ask for ask in self.wanted if ask.hero == hero), None)


class Receipt(Record):
    """What became of a device's last call."""

    device: str
    number: int = field(0, low=0, high=LARGE)
    id: str = ""
    refusal: str = ""
    hero: Id = 0  # the one that the device holds


class State(Record):
    """From the GM to everyone. Each is whole, so only the newest matters."""

    epoch: int = field(0, low=0, high=LARGE)  # grows with each of the GM's reloads
    count: int = field(0, low=0, high=LARGE)
    view: View | None = None  # none once the table has ended
    receipts: tuple[Receipt, ...] = field((), longest=MOST_DEVICES)


class Call(Record):
    """From a player to the GM. All but "hello" are numbered, and each number counts once."""

    op: Literal["hello", "sit", "play", "enter", "unpick", "roll", "roll rest", "back"]
    number: int = field(0, low=0, high=LARGE)
    id: str = field("", longest=16)
    epoch: int = field(0, low=0, high=LARGE)  # of the newest state that the sender has, for "hello"
    count: int = field(0, low=0, high=LARGE)
    hero: Id = 0
    move: Move | None = None
    dice: Literal["usual", "real", "app"] = "usual"
    moment: tuple[int, ...] = field((), longest=3)  # when the move was chosen
    token: str = field("", longest=16)
    seen: int = 0  # the view's `changes` when the answer was given
    faces: tuple[int, ...] = ()
    said: tuple[int, ...] = field((), longest=8)


def moment(fight: Fight, hero: int) -> tuple[int, ...]:
    """A move chosen in turn is good for that attack only; one out of turn, for that round."""
    return (fight.round, fight.spent) if fight.turn == hero else (fight.round,)
