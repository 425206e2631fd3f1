"""The address bar names the open fight, and the Back button closes a panel before it leaves anything."""

import js

GUARD = "panel"  # the state of the one extra history entry that Back uses up


class Address:
    def __init__(self) -> None:
        self.fight: str | None = None
        self.guarded = js.history.state == GUARD
        self.replace = True  # the next change takes the place of this entry

    @property
    def fragment(self) -> str:
        return f"#saved={self.fight}" if self.fight else ""

    def show(self, fight: str, panel_open: bool) -> None:
        if fight != self.fight:
            self.fight = fight
            change = js.history.replaceState if self.replace or self.guarded else js.history.pushState
            change("", "", js.location.pathname + self.fragment)
            self.guarded = False
        self.replace = False
        if panel_open and not self.guarded:
            js.history.pushState(GUARD, "")
            self.guarded = True
