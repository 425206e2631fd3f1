"""Export files: any number of fights with their histories, and the GM's creatures and parties."""

import re
import zlib
from collections.abc import Iterable
from json import detect_encoding
from typing import Any

from throng.fight.table import Dice, Table, read_step
from throng.fight.update import as_begun
from throng.records import Record, Refusal
from throng.records.plain import load, parse_json, to_json
from throng.storage.foreign import check_depth, explained, parse_foreign
from throng.storage.saves import FORMAT, Cover, Stored, known_format, plain_id, read_save

MOST_BYTES, MOST_FIGHTS = 100_000_000, 10_000

_LIVE = re.compile(r',"live":"(?:[^"\\]|\\.)*+"?')  # found as text, since the cover may be damaged


class Archive(Record):
    fights: list[Any]  # each is read by itself, so that one damaged fight does not hold up the others
    collection: str = ""


def write_archive(fights: Iterable[Stored], collection: str = "") -> str:
    """Stored text that is not even JSON goes in as a string, so that nothing is left behind."""

    def whole(text: str) -> str:
        try:
            parse_json(text)
        except Refusal:
            return to_json(text)
        return text

    entries = ",\n".join(
        f'{{"cover":{whole(_LIVE.sub("", cover))},\n"save":{whole(save)},\n'
        f'"steps":[{",\n".join(map(whole, steps))}]}}'
        for cover, save, steps in fights
    )
    extra = f',\n"collection":{whole(collection)}' if collection else ""
    return f'{{"format":{FORMAT},"fights":[\n{entries}]{extra}}}\n'


def read_archive(data: bytes) -> Archive:
    try:
        if len(data) > MOST_BYTES:
            raise Refusal("It is over 100 MB, which is the limit.")
        plain = parse_foreign(data.decode(detect_encoding(data), errors="replace"))
        if type(plain) is not dict or type(plain.get("fights")) is not list:
            raise Refusal("It is not a Throng export.")
        known_format(plain.get("format"))
        if len(plain["fights"]) > MOST_FIGHTS:
            raise Refusal(f"It holds more than {MOST_FIGHTS:,} fights, which is the limit.")
    except Refusal as refusal:
        raise Refusal(f"That file cannot be imported. {refusal}") from None
    return Archive(plain["fights"], to_json(plain["collection"]) if "collection" in plain else "")


def read_entry(entry: Any, dice: Dice) -> tuple[Cover, Table]:
    try:
        if type(entry) is not dict or type(entry.get("steps")) is not list:
            raise Refusal("It is not a fight.")
        cover = load(Cover, entry.get("cover")).but(live="")
        plain_id(cover.id)
        steps = tuple(_encodable(to_json(step)) for step in entry["steps"])
        for step in steps:
            read_step(step)
        return cover, read_save(to_json(entry.get("save")), steps, dice)
    except Refusal as refusal:
        raise Refusal(explained(refusal)) from None


def checked_collection(text: str) -> str:
    """Each creature is JSON inside a string, where the file's own depth does not count it."""
    plain = parse_json(text)
    entries = plain.get("entries") if type(plain) is dict else None
    for entry in entries if type(entries) is list else ():
        if type(entry) is dict and type(entry.get("text")) is str:
            check_depth(entry["text"])
    return text


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def holds(mine: Table, theirs: Table) -> bool:
    """Whether the imported fight is this one, or an earlier moment of it."""
    if mine.steps[: len(theirs.steps)] != theirs.steps:
        return False
    if mine.fight == theirs.fight or len(mine.steps) > len(theirs.steps) > 0:
        return True
    return not theirs.steps and as_begun(mine) == theirs.fight


def sibling_id(id: str, table: Table) -> str:
    """For a fight that differs from the one here with its id. Importing it again finds the same id."""
    return f"{id[:12]}{zlib.crc32(''.join((to_json(table.fight), *table.steps)).encode()):08x}"
