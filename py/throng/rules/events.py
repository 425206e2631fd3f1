"""Events that every kind shares."""

from typing import ClassVar

from throng.rules.scene import Event
from throng.rules.words import counted


class Hurt(Event, tag="hurt"):
    amount: int = 0
    down: bool = False
    absorbed: int = 0  # by temporary HP

    pictured: ClassVar[bool] = True

    @property
    def lost(self) -> int:
        return self.amount

    def say(self) -> str:
        absorbed = f" ({self.absorbed} from temporary HP)" if self.absorbed else ""
        return f"{self.name} takes {self.amount}{absorbed}{' and is down' if self.down else ''}."


class Healed(Event, tag="healed"):
    amount: int = 0

    secret: ClassVar[bool] = True

    def say(self) -> str:
        return f"{self.name}: {self.amount} healed."


class Missed(Event, tag="missed"):
    def say(self) -> str:
        return f"{self.name} misses."


class Attacking(Event, tag="attacking"):
    """How many of a group strike, and how many of their blows land."""

    attacks: int = 0
    hits: int | None = None

    def say(self) -> str:
        hits = "" if self.hits is None else f", {counted(self.hits, 'hit')}"
        return f"{self.name}: {counted(self.attacks, 'attack')}{hits}."


class Lapsed(Event, tag="lapsed"):
    condition: str = ""

    def say(self) -> str:
        return f"{self.name}: “{self.condition}” ends."


class CallOut(Event, tag="callout"):
    """What a player with a snapshot tells the GM, and the cascade that it would make."""

    words: str = ""
    members: tuple[int, ...] = ()
    shares: tuple[int, ...] = ()
    cascade: bool = False

    pictured: ClassVar[bool] = True

    def say(self) -> str:
        return f"Call out: {self.words}."
