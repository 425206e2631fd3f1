"""The running app: the open fight, the user's place, and the cycle of tap, draw and save."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any

import js

from throng.fight.table import Dice, Table
from throng.records import Record, Refusal
from throng.records.plain import from_json, to_json
from throng.rules.model import Fight
from throng.rules.scene import Command
from throng.ui import browser, offline
from throng.ui.address import Address
from throng.ui.bundles import BundleError, template_loader
from throng.ui.copy import Copy
from throng.ui.errands import Errands, Overtaken
from throng.ui.handlers import find
from throng.ui.parts import Painter, Part, Screen, part
from throng.ui.place import Hand, Keys, Panel, Place, Seat, Settings
from throng.ui.shelf import Shelf, StorageError

UNEXPECTED = "Something went wrong, so that was not done. Your fight is as it was."


def recalled[R: Record](cls: type[R], name: str) -> R:
    with suppress(Refusal):
        return from_json(cls, browser.recall(name) or "{}")
    return cls()


class App:
    def __init__(self) -> None:
        self.shelf = Shelf()
        self.address = Address()
        self.errands = Errands()
        self.painter = Painter(template_loader(), js.throng.morph)
        self.settings = recalled(Settings, "settings")
        self.place = Place()
        self.copy: Copy | None = None
        self.alert = ""  # these two last until the next tap
        self.said = ""
        self.reveal = ""  # a selector for what to scroll to and focus after the next draw
        self.tapped_at = 0.0
        self.mark = ""  # the state of a live table's connection
        self.wide = self.roomy = False  # there is room for a side log; for several open cards
        self.kept: dict[str, Any] = {}  # what each screen's module holds between taps, by its name
        self.watchers: list[Callable[[App], object]] = []  # called after each draw
        self._tabs = js.BroadcastChannel.new(browser.SCOPE)
        self._keep = js.throng.keep
        self._trouble = ""
        self._progress: tuple[str, int, int] | None = None
        browser.listen(self._tabs, "message", lambda event: self.run("saved.changed_elsewhere", event.data))

    @property
    def open_copy(self) -> Copy:
        if not self.copy:
            raise Refusal("No fight is open.")
        return self.copy

    @property
    def seat(self) -> Seat:
        return self.copy.seat if self.copy else Seat()

    @property
    def table(self) -> Table:
        return self.open_copy.table

    @table.setter
    def table(self, table: Table) -> None:
        """Choices made for an action, or begun on the pad, end with it."""
        if self.copy:
            moved = table.fight is not self.copy.table.fight or table.latest is not self.copy.table.latest
            hand = self.place.hand
            if moved:  # with no heroes to remember a target, the tray does
                looking = 0 if table.fight.turn else hand.aim.target if hand.aim else hand.looking
                hand = Hand(self.seat, looking=looking)
            self.go(keys=Keys(), hand=hand)
            self.copy.table = table
            self.alert = table.notice or self.alert

    @property
    def fight(self) -> Fight:
        return self.table.fight

    @property
    def dice(self) -> Dice:
        return Dice(browser.die, self.settings.gm_real)

    def play(self, command: Command) -> None:
        self.table = self.table.play(command, self.dice)

    def go(self, **changes: Any) -> None:
        self.errands.check()
        self.place = self.place.but(**changes)

    def hold(self, **changes: Any) -> None:
        self.go(hand=self.place.hand.but(**changes))

    def open_panel(self, panel: Panel) -> None:
        self.go(panels=(*self.place.panels, panel))

    def change_panel(self, **changes: Any) -> None:
        panels = self.place.panels
        self.go(panels=(*panels[:-1], *(top.but(**changes) for top in panels[-1:])))

    def close_panel(self) -> None:
        self.go(panels=self.place.panels[:-1])

    def prefer(self, **changes: Any) -> None:
        self.settings = self.settings.but(**changes)
        browser.remember("settings", to_json(self.settings))

    def show(self, copy: Copy | None) -> None:
        """Open a fight, or with none the home screen."""
        self.errands.check()
        self.copy = copy
        if copy:
            self.track(copy)
        if not copy or self.place.fight != copy.cover.id:
            self.place = Place(copy.cover.id if copy else "")

    def track(self, copy: Copy) -> Copy:
        copy.on_written = self._written
        return copy

    def _written(self, copy: Copy) -> None:
        if not copy.trouble:
            self._tabs.postMessage(copy.cover.id)
        if copy is self.copy and copy.forked:
            copy.forked = False
            self.go(fight=copy.cover.id)
            self.address.replace = True
            self.alert = "This fight was changed in another tab too, so yours goes on as a separate copy."
            self.draw()
        elif copy is self.copy and copy.trouble != self._trouble:
            self.draw()

    def tap(self, name: str, *arguments: Any) -> asyncio.Task[Any] | None:
        """The same tap again, while the first is an errand under way, does nothing."""
        if self.errands.under_way((name, arguments, self.place)):
            return None
        self.move_on()
        if task := self.run(name, *arguments):
            self.errands.begin((name, arguments, self.place), task)
        return task

    def move_on(self) -> None:
        self.alert = self.said = ""
        self.tapped_at = perf_counter()
        self.errands.overtake()

    def run(self, name: str, *arguments: Any) -> asyncio.Task[Any] | None:
        """Call a handler and draw. One that has to wait is drawn when its task ends."""
        waited = self.guarded(lambda: find(name)(self, *arguments))
        if not hasattr(waited, "__await__"):
            return None
        task = asyncio.Task(waited, loop=asyncio.get_event_loop(), eager_start=True)
        if task.done():
            self._finish(task)
            return None
        task.add_done_callback(self._finish)
        return task

    def _finish(self, task: asyncio.Task[Any]) -> None:
        self._progress = None
        self.guarded(task.result)
        self.errands.end(task)

    def refresh(self) -> None:
        self.guarded(lambda: None)

    def guarded(self, work: Callable[[], Any]) -> Any:
        """Only what could be drawn is saved. After a failure the fight is as it was."""
        copy, place, table = self.copy, self.place, self.copy and self.copy.table
        try:
            result = work()
            if not hasattr(result, "__await__"):
                self.draw()
                if self.copy and not self.copy.saved:  # the page paints first
                    asyncio.get_event_loop().call_soon(self.copy.save)
            return result
        except Overtaken:
            pass
        except (Refusal, StorageError, BundleError) as refusal:
            self.alert = str(refusal)
        except Exception as error:
            from traceback import format_exception

            js.console.error("".join(format_exception(error)))
            self.alert = UNEXPECTED
        self.copy, self.place = copy, place
        if copy and table:
            copy.table = table
        self._draw_anything()
        return None

    def _draw_anything(self) -> None:
        """If the place itself cannot be drawn, fall back to the bare fight, then to the home screen."""
        for copy, place in ((self.copy, self.place), (self.copy, Place(self.place.fight)), (None, Place())):
            self.copy, self.place = copy, place
            with suppress(Exception):
                return self.draw()

    def keep_place(self) -> None:
        self._keep(to_json(self.place))

    def progress(self, doing: str, done: int, total: int) -> None:
        """Show how far a long job has come. It is cleared when the job's handler ends."""
        self._progress = (doing, done, total)
        if done % max(1, total // 20) == 0:
            self.draw()

    def _panel(self) -> Part:
        """A panel closes if what it shows has gone, as when another device removes a group."""
        while panels := self.place.panels:
            try:
                return part("frame.panel", *find(panels[-1].name)(self, panels[-1]), len(panels))
            except Refusal as refusal:
                self.alert = str(refusal)
                self.close_panel()
        return part("frame.no_panel")

    def draw(self) -> None:
        if self.place.hand.seat != self.seat:
            self.hold(seat=self.seat)
        screen: Screen = find("fight.screen" if self.copy else "home.screen")(self)
        panel = self._panel()
        panels, self._trouble = self.place.panels, self.copy.trouble if self.copy else ""
        parts = {
            "app": part("frame.app", screen["frame"]),
            **{id: each for id, each in screen.items() if id != "frame"},
            "panel": panel,
            "banner": part("frame.banner", self._trouble, offline.update_waiting()),
            "notices": part("frame.notices", self.alert, self._progress),
        }
        self.painter.paint(parts)
        self.address.show(self.place.fight, bool(panels))
        self.keep_place()
        if self.reveal:
            js.throng.reveal(self.reveal)
            self.reveal = ""
        for watcher in self.watchers:
            watcher(self)
