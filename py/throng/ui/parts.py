"""A screen is a frame and its parts. A part is drawn again only when what it shows has changed."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from jinja2 import BaseLoader
from markupsafe import Markup, escape

from throng.dice.notation import signed
from throng.records.plain import dump, to_json
from throng.rules.words import counted
from throng.ui.views import environment

type Part = tuple[str, tuple[Any, ...]]  # a macro, as "template.macro", and its arguments
type Screen = dict[str, Part]  # by element id; the first is the frame, whose macro is also given the others


def part(macro: str, *arguments: Any) -> Part:
    return macro, arguments


def do(handler: str, *arguments: Any) -> Markup:
    """The attributes that make an element call a tap handler."""
    return Markup(f'data-do="{handler}" data-with="{escape(to_json([dump(each) for each in arguments]))}"')


def following[T](items: list[T], item: T) -> T:
    """For a button that cycles."""
    return items[(items.index(item) + 1) % len(items)] if item in items else items[0]


class Painter:
    def __init__(self, loader: BaseLoader, morph: Callable[[str, str], object]) -> None:
        self._templates = environment(loader)
        self._morph = morph
        self._drawn: dict[str, tuple[Part, str]] = {}
        self._macro = cache(self._find)
        self._templates.globals |= {
            "do": do,
            "draw": self.render,
            "fixed": lru_cache(maxsize=2048, typed=True)(self.render),  # for a macro of plain values
            "card_part": cache(self._card_part),
            "following": following,
            "signed": signed,
            "counted": counted,
        }

    def _find(self, name: str) -> Callable[..., Markup]:
        template, _, macro = name.rpartition(".")
        found: Callable[..., Markup] = getattr(self._templates.get_template(f"{template}.html").module, macro)
        return found

    def _card_part(self, card: str, macro: str) -> Callable[..., Markup]:
        """A kind's own macro, or else the usual one."""
        own = self._templates.get_template(f"cards/{card}.html").module
        return self._macro(f"cards/{card if hasattr(own, macro) else 'card'}.{macro}")

    def render(self, macro: str, *arguments: Any) -> Markup:
        return self._macro(macro)(*arguments)

    def paint(self, screen: Screen) -> None:
        """Render everything before touching the page, so that a failure leaves it as it was."""
        frame, *inner = screen
        drawn, changed = {}, []
        for id in inner:
            old = self._drawn.get(id)
            html = old[1] if old and old[0] == screen[id] else self.render(screen[id][0], *screen[id][1])
            drawn[id] = screen[id], html
            if not old or old[1] != html:
                changed.append((id, html))
        old = self._drawn.get(frame)
        if not old or old[0] != screen[frame]:
            parts = {id: Markup(html) for id, (_, html) in drawn.items()}
            changed = [(frame, self.render(screen[frame][0], parts, *screen[frame][1]))]
        for id, html in changed:
            self._morph(id, str(html))
        self._drawn = drawn | {frame: (screen[frame], "")}
