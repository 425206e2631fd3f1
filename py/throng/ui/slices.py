"""Long work for a panel, done in slices between taps, and only for as long as the panel asks for it."""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import Any

from throng.odds.work import Work
from throng.records import Refusal
from throng.ui.browser import give_way
from throng.ui.state import App

SLICE, REDRAW = 0.015, 0.45  # seconds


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


class Jobs:
    def __init__(self, app: App) -> None:
        self.by_name: dict[object, Job[Any]] = {}
        self.asked: list[Job[Any]] = []  # by the draw in progress
        self.wanted: list[Job[Any]] = []  # by the last one
        self._task: asyncio.Future[None] | None = None
        app.watchers.append(self._drawn)

    def _drawn(self, app: App) -> None:
        self.wanted, self.asked = self.asked, []
        if not app.place.panels:
            self.by_name.clear()
        if self.wanted and (not self._task or self._task.done()):
            self._task = asyncio.ensure_future(self._work(app))

    async def _work(self, app: App) -> None:
        drawn = perf_counter()
        while job := next((each for each in self.wanted if each.work), None):
            try:
                job.run(SLICE)
            except Exception as error:
                job.refusal = "Something went wrong in working this out."
                asyncio.get_running_loop().call_exception_handler(
                    {"message": job.refusal, "exception": error}
                )
            await give_way()
            if not job.work or (job.live and perf_counter() > drawn + REDRAW):
                app.refresh()
                drawn = perf_counter()
                await asyncio.sleep(0.004)  # time for the page to paint


def job[T](
    app: App, name: object, key: object, begin: Callable[[], Work[T]], *, live: bool = False
) -> Job[T]:
    """Called while drawing. The work goes on from where it was, unless its key has changed."""
    jobs: Jobs = app.kept.get("slices") or app.kept.setdefault("slices", Jobs(app))
    found = jobs.by_name.get(name)
    if not found or found.key != key:
        found = jobs.by_name[name] = Job(key, begin(), live)
    jobs.asked.append(found)
    return found
