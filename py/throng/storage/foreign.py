"""JSON from a link, a file or another device."""

import re
from typing import Any

from throng.records import Refusal
from throng.records.plain import parse_json

DEEPEST = 32

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_NOT_BRACKET = re.compile(r"[^\[\]{}]+")


def check_depth(text: str) -> None:
    """Before parsing, because running out of stack in a browser stops Python for good."""
    brackets = _NOT_BRACKET.sub("", _STRING.sub("", text)).replace("{", "[").replace("}", "]")
    for _ in range(DEEPEST):
        brackets = brackets.replace("[]", "")
    if "[]" in brackets or brackets.count("[") > DEEPEST:
        raise Refusal("The data is nested too deeply.")


def parse_foreign(text: str) -> Any:
    check_depth(text)
    return parse_json(text)


def explained(refusal: Refusal) -> str:
    """The cause, with the place in the data where there is one."""
    return f"At {'.'.join(map(str, refusal.path))}: {refusal}" if refusal.path else str(refusal)
