"""What a #fight= link carries."""

from throng.fight.view import snapshot
from throng.records import Record, Refusal, field
from throng.rules.model import Fight
from throng.storage.links import pack

LONGEST_ID = 24


class Shared(Record):
    id: str = field("", longest=LONGEST_ID)  # the same in every link of one fight
    fight: Fight = field(Fight())
    player: bool = False

    def check(self) -> None:
        if not (self.id.isascii() and self.id.isalnum()):  # or a GM link could name a player's copy
            raise Refusal("Its id must be letters and digits.")
        if not self.player and any(each.glimpse for each in self.fight.fighters):
            raise Refusal("A GM's fight cannot have veiled foes.")

    @property
    def copy_id(self) -> str:
        """One device can hold both the GM's copy and a player's."""
        return f"{self.id}-p" if self.player else self.id


def _link(id: str, fight: Fight, *, player: bool) -> str:
    return f"#fight={pack(Shared(id.replace('-', '')[:LONGEST_ID], fight, player))}"


def gm_link(id: str, fight: Fight) -> str:
    return _link(id, fight, player=False)


def player_link(id: str, fight: Fight, *, exact: bool) -> str:
    return _link(id, snapshot(fight, exact=exact), player=True)
