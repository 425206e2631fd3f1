"""How players count fighters and changes. The GM's own counts would betray an unrevealed group."""

from throng.fight.ids import with_ids
from throng.fight.table import Table
from throng.live.messages import Call
from throng.records import Record, field

NO_ONE = -1


class Numbering(Record):
    """Fighters are numbered from 1 as they come into sight, and changes from when the table began."""

    ids: tuple[int, ...] = field((), longest=20_000)  # the GM's, in the order of the players' numbers
    start: int = field(0, low=0)

    def met(self, table: Table) -> Numbering:
        fight, ids = table.fight, self.ids
        while ids and ids[-1] > fight.last_id:  # its joining was undone, so its id is free again
            ids = ids[:-1]
        ids += tuple(sorted({each.id for each in fight.fighters if not each.hidden}.difference(ids)))
        return self if ids == self.ids else Numbering(ids, self.start if self.ids else table.done)

    def told[R: Record](self, record: R) -> R:
        return with_ids(record, lambda id: self.ids.index(id) + 1 if id in self.ids else 0)

    def heard(self, call: Call) -> Call:
        call = with_ids(call, lambda number: self.ids[number - 1] if 0 < number <= len(self.ids) else NO_ONE)
        return call.but(seen=call.seen + self.start)
