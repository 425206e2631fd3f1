"""A tap that must wait, for storage or a download, is an errand. A later tap overtakes it.

An overtaken errand still does its work, but ends where it would have moved the screen.
"""

import asyncio
from typing import Any

import js


class Overtaken(Exception):
    """The user has gone on to something else."""


class Errands:
    def __init__(self) -> None:
        self._latest: asyncio.Task[Any] | None = None
        self._tap: object = None
        self._overtaken: set[asyncio.Task[Any]] = set()

    def under_way(self, tap: object) -> bool:
        return self._latest is not None and tap == self._tap

    def begin(self, tap: object, task: asyncio.Task[Any]) -> None:
        self._latest, self._tap = task, tap
        js.document.documentElement.setAttribute("data-busy", "")

    def end(self, task: asyncio.Task[Any]) -> None:
        if task is self._latest:
            self.overtake()
        self._overtaken.discard(task)

    def overtake(self) -> None:
        if self._latest:
            self._overtaken.add(self._latest)
            self._latest = self._tap = None
            js.document.documentElement.removeAttribute("data-busy")

    def check(self) -> None:
        """Stop here if the running errand has been overtaken."""
        if self._overtaken and asyncio.current_task() in self._overtaken:
            raise Overtaken
