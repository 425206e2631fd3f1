"""Saved fights in IndexedDB."""

import asyncio
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from throng.records.plain import to_json
from throng.storage.saves import Cover, Stored
from throng.ui.browser import SCOPE, event_of, options

# covers and saves are keyed by a fight's id, steps by id and number, marks by id and mark, and kept by name.
STORES = ("covers", "saves", "steps", "marks", "kept")


class StorageError(Exception):
    """The browser would not read or write."""


class Conflict(Exception):
    """Another tab has written since this one last read or wrote."""


def _key(id: str, number: int) -> str:
    return f"{id}/{number:09}"


def _from(id: str, number: int = 0) -> Any:
    return js.IDBKeyRange.bound(_key(id, number), f"{id}/~")


def _failure(error: Any) -> StorageError:
    name = f"{getattr(error, 'name', '')} {error}"
    return StorageError(
        "This device's storage is full." if "Quota" in name else "This browser is blocking storage."
    )


def _furnish(event: Any) -> None:
    stores = {name: event.target.result.createObjectStore(name) for name in STORES}
    stores["marks"].createIndex("fight", "", options(unique=True))  # a mark's value is its fight's id


class Shelf:
    def __init__(self) -> None:
        self._database: Any = None
        self._opening = asyncio.Lock()
        self._names = to_js(STORES)
        self._on_close = create_proxy(lambda _: setattr(self, "_database", None))
        self._on_upgrade = create_proxy(_furnish)

    @property
    def connected(self) -> bool:
        return self._database is not None

    async def connect(self) -> None:
        """Browsers may drop a connection, so every use begins here."""
        async with self._opening:
            if self.connected:
                return
            try:
                request = js.indexedDB.open(SCOPE, 1)
            except (JsException, AttributeError) as error:
                raise _failure(error) from error
            request.onupgradeneeded = self._on_upgrade
            if await event_of(request, "success", "error") == "error":
                raise _failure(request.error)
            self._database = request.result
            self._database.onclose = self._on_close

    def _begin(self, mode: str) -> Any:
        try:
            return self._database.transaction(self._names, mode)
        except JsException as error:
            self._database = None
            raise _failure(error) from error

    async def _end(self, transaction: Any, *requests: Any) -> None:
        """After commit(), WebKit gives the cause of an abort only to the request that failed."""
        if await event_of(transaction, "complete", "abort") == "abort":
            errors = (each.error for each in (transaction, *requests) if each.error)
            error = next(errors, None)
            raise Conflict() if error and error.name == "ConstraintError" else _failure(error)

    async def _get(self, *queries: tuple[str, Any]) -> list[list[str]]:
        await self.connect()
        transaction = self._begin("readonly")
        requests = [transaction.objectStore(store).getAll(key) for store, key in queries]
        await self._end(transaction)
        return [[str(each) for each in request.result.to_py()] for request in requests]

    async def covers(self) -> dict[str, str]:
        await self.connect()
        transaction = self._begin("readonly")
        ids, covers = (
            transaction.objectStore("covers").getAllKeys(),
            transaction.objectStore("covers").getAll(),
        )
        await self._end(transaction)
        return dict(zip(ids.result.to_py(), map(str, covers.result.to_py()), strict=True))

    async def read(self, id: str) -> Stored | None:
        """A fight's cover, save and steps, as they are stored."""
        covers, saves, steps = await self._get(("covers", id), ("saves", id), ("steps", _from(id)))
        return (covers[0], "".join(saves), tuple(steps)) if covers else None

    async def write(
        self, cover: Cover, last_mark: str, save: str, steps: tuple[str, ...], first: int
    ) -> bool:
        """Store the steps from `first` on, with the cover and save: all or nothing. Connect first.

        A fight can have only one mark, so a tab that does not know the last one fails the whole transaction.
        Nothing waits for a reply, so the write goes through even if the page closes at once.
        False if the earlier steps have been erased, by another tab or by the browser.
        """
        id, transaction = cover.id, self._begin("readwrite")
        try:
            marks = transaction.objectStore("marks")
            marks.delete(f"{id}/{last_mark}")
            writes = [
                marks.add(id, f"{id}/{cover.mark}"),
                transaction.objectStore("covers").put(to_json(cover), id),
                transaction.objectStore("saves").put(save, id),
            ]
            store = transaction.objectStore("steps")
            earlier = store.count(_key(id, first - 1)) if first else None
            store.delete(_from(id, len(steps)))
            writes += (store.put(steps[number], _key(id, number)) for number in range(first, len(steps)))
            transaction.commit()
        except JsException as error:
            transaction.abort()
            raise _failure(error) from error
        await self._end(transaction, *writes)
        return earlier is None or bool(earlier.result)

    async def erase(self, id: str) -> None:
        await self.connect()
        transaction = self._begin("readwrite")
        for store, key in (("covers", id), ("saves", id), ("steps", _from(id)), ("marks", _from(id))):
            transaction.objectStore(store).delete(key)
        await self._end(transaction)

    async def kept(self, name: str) -> str:
        """Text kept under a name, for what is not a fight."""
        return "".join((await self._get(("kept", name)))[0])

    async def keep(self, name: str, text: str) -> None:
        await self.connect()
        transaction = self._begin("readwrite")
        transaction.objectStore("kept").put(text, name)
        await self._end(transaction)

    async def swap(self, name: str, was: str, text: str) -> bool:
        """Keep the text, unless another tab has changed what was kept. One transaction decides it."""
        await self.connect()
        transaction = self._begin("readwrite")
        store, swapped = transaction.objectStore("kept"), []

        def compare(event: Any) -> None:
            if "".join(map(str, event.target.result.to_py())) == was:
                swapped.append(store.put(text, name))

        store.getAll(name).onsuccess = create_once_callable(compare)
        await self._end(transaction)
        return bool(swapped)
