"""The keyboard. A button with data-key is pressed by that key, and digits go to the pad."""

from typing import Any

import js

from throng.ui.handlers import handler
from throng.ui.state import App


@handler
def pressed(app: App, event: Any) -> None:
    key = getattr(event, "key", "").lower()  # autofill sends key events with no key
    if key == "escape" and app.place.panels:
        app.tap("fight.close")
    elif not (app.place.panels or event.altKey or event.repeat) and app.copy:
        if event.ctrlKey or event.metaKey:
            key = {"z": "y" if event.shiftKey else "z", "y": "y"}.get(key, "")
        if _press(app, key, event):
            event.preventDefault()


def _press(app: App, key: str, event: Any) -> bool:
    rolling = js.document.querySelector("[data-pad]")
    if rolling and len(key) == 1 and key in "0123456789":
        app.tap("dice.digit", int(key))
    elif rolling and key == "enter" and app.place.keys.digits:
        app.tap("dice.enter")
    elif key == "enter" and event.target.closest("button, a, summary"):
        return False
    elif key.isalpha() and (button := js.document.querySelector(f"[data-key~='{key}']:enabled")):
        button.click()
    else:
        return False
    return True
