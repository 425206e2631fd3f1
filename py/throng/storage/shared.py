"""What a #fight= link carries."""

from throng.fight.view import snapshot
from throng.records import Record, Refusal, field
from throng.rules.model import Fight
from throng.storage.links import pack
from throng.storage.saves import plain_id


class Shared(Record):
    id: str = field("", longest=24, check=plain_id)  # the same in every link of one fight
    fight: Fight = field(Fight())
    player: bool = False

    def check(self) -> None:
        plain_id(self.id)
        if not self.player and any(each.glimpse for each in self.fight.fighters):
            raise Refusal("A GM's fight cannot have veiled foes.")

    @property
    def copy_id(self) -> str:
        """One device can hold both the GM's copy and a player's."""
        return f"{self.id}-p" if self.player else self.id


def gm_link(id: str, fight: Fight) -> str:
    return f"#fight={pack(Shared(id, fight))}"


def player_link(id: str, fight: Fight, *, exact: bool) -> str:
    return f"#fight={pack(Shared(id, snapshot(fight, exact=exact), player=True))}"
