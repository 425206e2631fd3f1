"""This tab's copy of one fight, kept in step with the shelf."""

import asyncio
from collections.abc import Callable

from throng.fight.table import Dice, Table
from throng.records import Refusal
from throng.records.plain import from_json
from throng.storage.saves import Cover, first_unsaved, read_save, write_save
from throng.ui.browser import new_id, now
from throng.ui.place import Seat
from throng.ui.shelf import Conflict, Shelf, StorageError


class Missing(Refusal):
    """No such fight is saved here."""


class Damaged(Refusal):
    """What is saved cannot be read. It is left as it is."""


class Copy:
    def __init__(self, shelf: Shelf, cover: Cover, table: Table, *, saved: bool = False) -> None:
        self.shelf = shelf
        self.cover = cover
        self.table = table
        self.trouble = ""  # why the last write failed
        self.taken: tuple[int, ...] = ()  # the heroes that players' phones hold, while it is live
        self.forked = False  # another tab got there first, so this went on under a new id
        self.on_written: Callable[[Copy], object] = lambda copy: None
        self._stored: tuple[Cover, Table] | None = (cover, table) if saved else None
        self._writing: asyncio.Future[None] | None = None

    @classmethod
    async def read(cls, shelf: Shelf, id: str, dice: Dice) -> Copy:
        stored = await shelf.read(id)
        if not stored:
            raise Missing("That fight is not saved on this device. To pass a fight on, use Share.")
        cover, save, steps = stored
        try:
            return cls(shelf, from_json(Cover, cover).but(id=id), read_save(save, steps, dice), saved=True)
        except Refusal as refusal:
            raise Damaged(
                f"That fight cannot be opened. It is kept, and can be exported. {refusal}"
            ) from None

    @property
    def seat(self) -> Seat:
        return Seat("snapshot", self.cover.hero) if self.cover.player else Seat(taken=self.taken)

    def sit(self, hero: int) -> None:
        self.cover = self.cover.but(hero=hero)

    @property
    def saved(self) -> bool:
        return self._stored is not None and self._stored[0] is self.cover and self._stored[1] is self.table

    def save(self) -> None:
        """Begin writing now, or as soon as the write in flight is over."""
        if not (self.saved or self._writing):
            self._writing = asyncio.Task(self._write(), loop=asyncio.get_event_loop(), eager_start=True)
            if self._writing.done():
                self._writing = None

    async def flushed(self) -> None:
        self.save()
        if self._writing:
            await self._writing

    async def _write(self) -> None:
        try:
            while not self.saved:
                if not self.shelf.connected:
                    await self.shelf.connect()
                try:
                    await self._write_once()
                except Conflict:
                    self.cover, self._stored = self.cover.but(id=new_id(), revision=0, live=""), None
                    self.forked = True
            self.trouble = ""
        except StorageError as error:
            self.trouble = str(error)
        finally:
            self._writing = None
        asyncio.get_event_loop().call_soon(self.on_written, self)

    async def _write_once(self) -> None:
        table, before = self.table, self.cover
        cover = before.showing(table.fight).but(revision=before.revision + 1, mark=new_id(), changed=now())
        if self._stored and table is not self._stored[1]:
            cover = cover.but(deleted=False)  # deleted in another tab, but still being played
        first = first_unsaved(table.steps, self._stored[1].steps if self._stored else ())
        whole = await self.shelf.write(cover, before.mark, write_save(table), table.steps, first)
        self.cover = (
            cover if self.cover is before else self.cover.but(revision=cover.revision, mark=cover.mark)
        )
        self._stored = (cover, table) if whole else None
