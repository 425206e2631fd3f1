"""Long work for a panel, done in slices between taps, and only for as long as the panel asks for it."""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import Any

import js
from pyodide.ffi import create_proxy

from throng.odds.work import Work
from throng.records import Refusal
from throng.ui.state import App

SLICE, REDRAW = 0.01, 0.45  # seconds


class Job[T]:
    def __init__(self, key: object, work: Work[T], live: bool) -> None:
        self.key = key
        self.live = live  # it has something new to show as it goes
        self.result: T | None = None
        self.refusal = ""
        self.work: Work[T] | None = work

    def run(self, seconds: float) -> None:
        until, work, self.work = perf_counter() + seconds, self.work, None
        try:
            while work and perf_counter() < until:
                next(work)
            self.work = work
        except StopIteration as end:
            self.result = end.value
        except Refusal as refusal:
            self.refusal = str(refusal)
        except Exception as error:
            self.refusal = "Something went wrong in working this out."
            asyncio.get_event_loop().call_exception_handler({"message": self.refusal, "exception": error})


class Jobs:
    """Each slice and each redraw is a task of its own, so a tap waits for one at most.

    They are called by messages on one channel: going through asyncio cost a phone 5 ms a slice.
    """

    def __init__(self, app: App) -> None:
        self.app = app
        self.by_name: dict[object, Job[Any]] = {}
        self.asked: list[Job[Any]] = []  # by the draw in progress
        self.wanted: list[Job[Any]] = []  # by the last one
        self._called = False  # a step is on its way
        self._unpainted = self._news = False  # a draw that the page has yet to paint; a result not yet drawn
        self._drawn_at = 0.0
        self._channel = js.MessageChannel.new()
        self._channel.port1.onmessage = create_proxy(self._step)
        self._post = self._channel.port2.postMessage
        self._in_frame = create_proxy(lambda _time: self._post(0))
        app.watchers.append(self._drawn)

    def _drawn(self, app: App) -> None:
        self.wanted, self.asked = self.asked, []
        self._unpainted, self._news, self._drawn_at = True, False, perf_counter()
        if not app.place.panels:
            self.by_name.clear()
        self._call()

    def _next(self) -> Job[Any] | None:
        return next((each for each in self.wanted if each.work), None)

    def _call(self) -> None:
        """A draw is painted before work goes on. A page out of sight paints nothing, so its work waits."""
        if not self._called and (self._news or self._next()):
            if self._unpainted:
                js.requestAnimationFrame(self._in_frame)
            else:
                self._post(0)
            self._called, self._unpainted = True, False

    def _step(self, _message: object) -> None:
        self._called = False
        if self._news:
            self._news = False
            self.app.refresh()
        elif not self._unpainted and (job := self._next()):
            job.run(SLICE)
            self._news = not job.work or (job.live and perf_counter() > self._drawn_at + REDRAW)
        self._call()


def job[T](
    app: App, name: object, key: object, begin: Callable[[], Work[T]], *, live: bool = False, start: float = 0
) -> Job[T]:
    """Called while drawing. The work goes on from where it was, unless its key has changed.

    New work is given `start` seconds at once. If that is enough, the result is drawn with the tap.
    """
    jobs: Jobs = app.kept.get("slices") or app.kept.setdefault("slices", Jobs(app))
    found = jobs.by_name.get(name)
    if not found or found.key != key:
        found = jobs.by_name[name] = Job(key, begin(), live)
        found.run(start)
    jobs.asked.append(found)
    return found
