"""A screen is a frame and its parts. A part is drawn again only when what it shows has changed."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

from jinja2 import BaseLoader
from markupsafe import Markup, escape

from throng.dice.notation import signed
from throng.records.plain import dump, to_json
from throng.rules.words import counted
from throng.ui.views import environment

type Part = tuple[str, tuple[Any, ...]]  # a macro, as "template.macro", and its arguments
type Screen = dict[str, Part]  # by element id; the first is the frame, whose macro is also given the others

SLOT = "<slot>"  # escaped text cannot hold this
_ID = itemgetter(0)
_SLOT = Markup(SLOT)
_OWN_ID = re.compile(r'\s*<\w+ id="([\w-]+)"')


def part(macro: str, *arguments: Any) -> Part:
    return macro, arguments


def do(handler: str, *arguments: Any) -> Markup:
    """The attributes that make an element call a tap handler."""
    return Markup(f'data-do="{handler}" data-with="{escape(to_json([dump(each) for each in arguments]))}"')


def following[T](items: list[T], item: T) -> T:
    """For a button that cycles."""
    return items[(items.index(item) + 1) % len(items)] if item in items else items[0]


class Drawn:
    """A part's HTML. The pieces in it that have ids of their own, such as tiles, can be replaced singly."""

    def __init__(self, part: Part, outline: str, pieces: list[tuple[str, str]]) -> None:
        self.part, self.outline, self.pieces = part, outline, pieces

    def html(self) -> str:
        between = self.outline.split(SLOT)
        return between[0] + "".join(
            [str(html) + rest for (_, html), rest in zip(self.pieces, between[1:], strict=True)]
        )

    def changes(self, id: str, old: Drawn | None) -> list[tuple[str, str]]:
        if not old or old.outline != self.outline or [*map(_ID, old.pieces)] != [*map(_ID, self.pieces)]:
            return [(id, self.html())]
        return [now for was, now in zip(old.pieces, self.pieces, strict=True) if was != now]


class Painter:
    def __init__(self, loader: BaseLoader, morph: Callable[[str, str], object]) -> None:
        self._templates = environment(loader)
        self._morph = morph
        self._drawn: dict[str, Drawn] = {}
        self._pieces: list[tuple[str, str]] | None = None
        self._piece = lru_cache(maxsize=2048, typed=True)(self._render_piece)
        self.macro = cache(self._find)
        self._templates.globals |= {
            "do": do,
            "draw": self.render,
            "fixed": self._fixed,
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
        return self.macro(f"cards/{card if hasattr(own, macro) else 'card'}.{macro}")

    def render(self, macro: str, *arguments: Any) -> Markup:
        return self.macro(macro)(*arguments)

    def _render_piece(self, macro: str, *arguments: Any) -> tuple[str, Markup]:
        outer, self._pieces = self._pieces, None
        try:
            html = self.render(macro, *arguments)
        finally:
            self._pieces = outer
        found = _OWN_ID.match(html)
        return found[1] if found else "", html

    def _fixed(self, macro: str, *arguments: Any) -> Markup:
        """A macro of plain values, which is rendered only once for each."""
        id, html = piece = self._piece(macro, *arguments)
        if not id or self._pieces is None:
            return html
        self._pieces.append(piece)
        return _SLOT

    def _draw(self, part: Part) -> Drawn:
        pieces: list[tuple[str, str]] = []
        self._pieces = pieces
        try:
            return Drawn(part, str(self.render(part[0], *part[1])), pieces)
        finally:
            self._pieces = None

    def paint(self, screen: Screen) -> None:
        """Render everything before touching the page, so that a failure leaves it as it was."""
        frame, *inner = screen
        drawn, changes = {}, []
        for id in inner:
            old = self._drawn.get(id)
            if old and old.part == screen[id]:
                drawn[id] = old
            else:
                drawn[id] = self._draw(screen[id])
                changes += drawn[id].changes(id, old)
        old = self._drawn.get(frame)
        if not old or old.part != screen[frame]:
            parts = {id: Markup(each.html()) for id, each in drawn.items()}
            changes = [(frame, self.render(screen[frame][0], parts, *screen[frame][1]))]
        for id, html in changes:
            self._morph(id, str(html))
        self._drawn = drawn | {frame: Drawn(screen[frame], "", [])}
