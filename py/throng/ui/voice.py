"""What a screen reader is told after each draw: any new result, and then what is wanted next."""

import js

from throng.ui.state import App

WANTED = "#line[data-who] p, #hand .summary, #hand.ending h2, #hand .waiting-for"
KEPT = 4  # a reader may still be busy with the last few


class Voice:
    """It speaks from outside the screen, which is silent while a panel covers it."""

    def __init__(self, app: App) -> None:
        self._region = js.document.getElementById("spoken")
        self._find = js.document.querySelector
        self._result: tuple[object, ...] = (None,)
        self._said = self._wanted = ""
        app.watchers.append(self._drawn)
        self._drawn(app)

    def _drawn(self, app: App) -> None:
        table = app.copy.table if app.copy else None
        result = (app.place.fight, table.beat, table.latest) if table else (None,)
        news = ""
        if table and result[0] == self._result[0]:
            if app.said and not app.place.panels and (app.said, result) != (self._said, self._result):
                news = app.said
            elif table.latest and result != self._result:
                news = table.latest.say()
        element = self._find(WANTED)
        wanted = " ".join(element.textContent.split()) if element else ""
        if news or (wanted and wanted != self._wanted):
            self._speak(f"{news} {wanted}".strip())
        self._result, self._said, self._wanted = result, app.said, wanted

    def _speak(self, words: str) -> None:
        """A new node each time, so that the same words twice running are read twice."""
        line = js.document.createElement("p")
        line.textContent = words
        self._region.appendChild(line)
        if self._region.childElementCount > KEPT:
            self._region.firstElementChild.remove()
