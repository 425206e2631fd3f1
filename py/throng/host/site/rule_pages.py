"""Turns docs/rules/*.md into the app's rules pages. docs/rules/README.md gives the conventions."""

import json
import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import escape

from throng.host import HostError
from throng.host.site.sources import Files

FIGURE = "README.md#changing-a-ruling"  # a link here states the default of the ruling in its title

_MARK = re.compile(r"<strong>(House ruling|Unchecked):</strong>|<em>\((house ruling|unchecked)\)</em>")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def rule_pages(folder: Path) -> Files:
    """A file for the app's pack: each page's title and HTML, by name."""
    pages = {path.stem: page(path) for path in sorted(folder.glob("*.md")) if path.stem != "README"}
    return {"throng/ui/rule_pages.json": json.dumps(pages, ensure_ascii=False).encode()}


def page(path: Path) -> tuple[str, str]:
    tokens = _MARKDOWN.parse(path.read_text("utf-8"))
    if not tokens or tokens[0].tag != "h1":
        raise HostError(f"docs/rules/{path.name} must begin with its title, as in “# Mob”.")
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # the panel's own title is an h2
            token.tag = f"h{min(6, int(token.tag[1]) + 1)}"
        _relink(token.children or [])
    html = _MARKDOWN.renderer.render(tokens[3:], _MARKDOWN.options, {})
    html = html.replace("<table>", '<div class="table" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    return tokens[1].content, _MARK.sub(_mark, html)


def _mark(found: re.Match[str]) -> str:
    words = (found[1] or found[2]).capitalize()
    return f'<mark class="{words.split()[-1].lower()}">{words}</mark>'


def _relink(inline: list[Token]) -> None:
    closing = ""
    for token in inline:
        if token.type == "link_open":
            token.content, closing = _link(str(token.attrs["href"]), str(token.attrs.get("title", "")))
            token.type = "html_inline"
        elif token.type == "link_close":
            token.type, token.content = "html_inline", closing


def _link(address: str, title: str) -> tuple[str, str]:
    """What stands before and after a link's words. A link to the rest of the docs leaves only its words."""
    if address == FIGURE:
        return f'<b data-ruling="{escape(title)}">', "</b>"
    if other := re.fullmatch(r"([a-z0-9-]+)\.md(#.*)?", address):
        name = escape(json.dumps([other[1]]))
        return f'<button class="link" data-do="rulebook.open" data-with="{name}">', "</button>"
    if address.startswith("https://"):
        return f'<a href="{escape(address)}" target="_blank" rel="noreferrer">', "</a>"
    return "", ""
