"""Keeps the GM's creatures and parties on the shelf."""

import asyncio
from collections.abc import Callable
from functools import cached_property

from throng.library.collection import Collection, salvaged
from throng.library.search import Index
from throng.library.stock import stock_creatures
from throng.records import Refusal
from throng.records.plain import parse_json
from throng.storage.saves import FORMAT, stamped, unstamped
from throng.ui.shelf import StorageError
from throng.ui.state import App

NAME, SET_ASIDE = "collection", "collection, damaged"


class Stored:
    """The collection as it was last read or written."""

    def __init__(self, text: str, collection: Collection) -> None:
        self.text, self.collection = text, collection

    @cached_property
    def own(self) -> set[str]:
        """The text of each of the GM's own creatures."""
        return {entry.text for entry in self.collection.creatures}

    @cached_property
    def index(self) -> Index:
        """The GM's own by name, and then the stock."""
        own = sorted(self.collection.creatures, key=lambda entry: entry.name.casefold())
        return Index([*own, *(entry for entry in stock_creatures() if entry.text not in self.own)])


def _collection(text: str) -> Collection | None:
    """None if it is damaged. One from a newer Throng is refused, and so is never written over."""
    plain = None
    try:
        plain = parse_json(text)
        return unstamped(Collection, plain)
    except Refusal as refusal:
        if type(plain) is dict and type(plain.get("format")) is int and plain["format"] > FORMAT:
            raise Refusal(f"Your creatures and parties cannot be read. {refusal}") from None
        return None


class Keeper:
    def __init__(self, app: App) -> None:
        self._app, self._shelf = app, app.shelf
        self._busy = asyncio.Lock()
        self._first: asyncio.Future[None] | None = None
        self.stored = Stored("", Collection())
        self.loaded = False
        self.trouble = ""  # why the GM's own cannot be read
        self.set_aside = ""  # damaged text, as it was found

    async def _read(self) -> None:
        while (text := await self._shelf.kept(NAME)) != self.stored.text:
            if collection := _collection(text) if text else Collection():
                self.stored = Stored(text, collection)
                return
            await self._mend(text)

    async def _mend(self, text: str) -> None:
        """Put the damaged text by before anything takes its place."""
        earlier = await self._shelf.kept(SET_ASIDE)
        if text in earlier or await self._shelf.swap(SET_ASIDE, earlier, f"{earlier}{text}\n"):
            await self._shelf.swap(NAME, text, stamped(salvaged(text)))

    async def load(self) -> Collection:
        """Catch up with other tabs. If that fails, the stock still works."""
        async with self._busy:
            try:
                await self._read()
                self.trouble, self.set_aside = "", await self._shelf.kept(SET_ASIDE)
            except (Refusal, StorageError) as error:
                self.trouble = str(error)
            self.loaded = True
        return self.stored.collection

    def wake(self) -> None:
        """For a panel that a reload has brought back: load, and then draw again."""
        if not (self.loaded or self._first):
            self._first = asyncio.ensure_future(self._wake())

    async def _wake(self) -> None:
        await self.load()
        self._app.refresh()

    async def change(self, how: Callable[[Collection], Collection]) -> None:
        """Change what is stored now. If another tab gets in first, change what that tab stored."""
        async with self._busy:
            while True:
                await self._read()
                after = how(self.stored.collection)
                text = stamped(after)
                if await self._shelf.swap(NAME, self.stored.text, text):
                    self.stored = Stored(text, after)
                    return

    async def forget_damage(self) -> None:
        await self._shelf.swap(SET_ASIDE, self.set_aside, "")
        await self.load()


def keeper(app: App) -> Keeper:
    if "keeper" not in app.kept:
        app.kept["keeper"] = Keeper(app)
    found: Keeper = app.kept["keeper"]
    return found
