"""The one way in for a file or pasted text: the limits, the decoding, and the choice of reader."""

import re
from collections.abc import Iterable, Sequence

from throng.library.creature import Creature, Problem
from throng.library.spreadsheet import Spreadsheet, write_csv
from throng.library.srd import Monsters
from throng.records import Refusal

MOST_BYTES, MOST_CREATURES = 5_000_000, 5000

# A short file fits many code pages, so the library is given only the common ones.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932"]

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .ods and .numbers are zip files; the other is .xls
SAVE_AS_CSV = "Copy its cells and paste them, or save it as CSV."

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]"\d])')


def within_limit(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"It is over {MOST_BYTES // 10**6} MB, which is the limit. Split it into parts.")


def decoded(data: bytes) -> str:
    """In the page, this needs the "sheets" bundle."""
    from charset_normalizer import from_bytes

    within_limit(len(data))
    if data.startswith(WORKBOOKS):
        raise Refusal(f"This is a workbook, which Throng cannot open. {SAVE_AS_CSV}")
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0)
    best = min(readings, key=lambda each: each.encoding != "utf_8", default=None)  # it can rank 💀 lower
    if best is None:
        raise Refusal(f"This is not text that Throng can read. {SAVE_AS_CSV}")
    return str(best)


def reader(text: str) -> Spreadsheet | Monsters:
    """What is wrong with the whole is refused here, before any creature is read."""
    within_limit(len(text))
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise Refusal("It is empty.")
    if text.lstrip()[:9].lower().startswith(("<?xml", "<html", "<!doctype", "<table")):
        raise Refusal(f"This is a web page or an XML workbook. {SAVE_AS_CSV}")
    found = Monsters(text) if _JSON.match(text) else Spreadsheet(text, MOST_CREATURES)
    if len(found) > MOST_CREATURES:
        raise Refusal(
            f"It holds more than {MOST_CREATURES:,} creatures, which is the limit. Split it into parts."
        )
    if not len(found):
        raise Refusal("It holds no creatures.")
    return found


def csv_files(creatures: Sequence[Creature]) -> list[str]:
    """One file, or as many as keep each within the limits, so that all can be read back."""
    if len(creatures) <= MOST_CREATURES and len((text := write_csv(creatures)).encode()) <= MOST_BYTES:
        return [text]
    half = len(creatures) // 2
    return csv_files(creatures[:half]) + csv_files(creatures[half:])


class Report:
    """What an import would bring in, and what it has to say."""

    def __init__(self, items: Iterable[Creature | Problem] = ()) -> None:
        self.creatures: list[Creature] = []
        self.left_out: list[Problem] = []
        self._remarks: dict[str, list[str]] = {}
        for item in items:
            self.add(item)

    def add(self, item: Creature | Problem) -> None:
        if isinstance(item, Creature):
            self.creatures.append(item)
        elif item.left_out:
            self.left_out.append(item)
        else:
            self._remarks.setdefault(item.cause, []).append(item.where)

    @property
    def remarks(self) -> list[Problem]:
        """About creatures that came in. Each is made once, however many it is true of."""
        return [
            Problem(
                ", ".join(places[:3]) + f" and {len(places) - 3:,} more" * (len(places) > 3), cause, False
            )
            for cause, places in self._remarks.items()
        ]
