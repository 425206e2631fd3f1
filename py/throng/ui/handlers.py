"""Buttons and panels name their Python as "module.function". A module is imported at its first use."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from throng.records import Refusal

_known: dict[str, Callable[..., Any]] = {}


def handler[F: Callable[..., Any]](function: F) -> F:
    """Let the page call a function of a module in ui/screens."""
    _known[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


def find(name: str) -> Callable[..., Any]:
    if name not in _known:
        import_module(f"throng.ui.screens.{name.partition('.')[0]}")
    if name not in _known:
        raise Refusal("That button is from another version of Throng.")
    return _known[name]
