"""Small services of the browser."""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

SCOPE = f"throng:{js.location.pathname.rpartition('/')[0]}/"  # two copies on one host keep apart

_words: list[int] = []


def die(sides: int) -> int:
    """A fair face. Pyodide's os.urandom is the browser's crypto.getRandomValues."""
    while True:
        if not _words:
            _words.extend(memoryview(os.urandom(1024)).cast("I"))
        if (word := _words.pop()) < 2**32 - 2**32 % sides:
            return word % sides + 1


def options(**values: Any) -> Any:
    return to_js(values, dict_converter=js.Object.fromEntries, create_pyproxies=False)


def new_id() -> str:
    return os.urandom(6).hex()


def now() -> int:
    return int(time.time())


def listen(target: Any, event: str, handler: Callable[[Any], object]) -> None:
    """For the life of the page."""
    target.addEventListener(event, create_proxy(handler))


def event_of(target: Any, *events: str) -> asyncio.Future[str]:
    """Which of these events comes first. Exactly one of them must come."""
    first: asyncio.Future[str] = asyncio.Future()
    handler = create_once_callable(lambda event: first.set_result(event.type))
    for event in events:
        setattr(target, f"on{event}", handler)
    return first


async def give_way() -> None:
    """Let taps and painting in. Chromium runs one sleep(0) after another for 50 ms without doing so."""
    channel = js.MessageChannel.new()
    arrived = event_of(channel.port1, "message")
    channel.port2.postMessage(0)
    await arrived
    channel.port1.close()


def recall(name: str) -> str:
    """A convenience kept in localStorage, which may be blocked or lost. Fights are never kept there."""
    with suppress(JsException):
        return js.localStorage.getItem(SCOPE + name) or ""
    return ""


def remember(name: str, text: str) -> None:
    with suppress(JsException):
        js.localStorage.setItem(SCOPE + name, text)
