"""A GM's spreadsheet, as CSV, TSV or pasted cells."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

from throng.library import cells
from throng.library.columns import Column, Row, column_called, creature_in, kind_called, table_of
from throng.library.creature import Creature, Problem
from throng.records import Refusal

SEPARATORS = ",;\t|"
MOST_ABOVE_HEADER, MOST_COLUMNS, MOST_LINES = 50, 250, 250_000
TOTALS = {"total", "totals", "subtotal", "grand total", "sum", "average"}

_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u200e\u200f\x1a\x00")) | {0xA0: " ", 0x202F: " "}

type Line = tuple[int, list[str] | str]  # a row's number, and its cells or why it has none


def _lines(text: list[str], separator: str) -> Iterator[Line]:
    """The rows that hold something. A stray quotation mark spoils its own row, and no other."""
    at = number = 0
    while at < len(text):
        rest = map(text.__getitem__, range(at, len(text)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        start = at
        try:
            for row in reader:
                number, at = number + 1, start + reader.line_num
                if "".join(row).strip(" \t\n-:"):
                    yield number, row
        except csv.Error:
            line, number, at = text[at], number + 1, at + 1
            if len(line) > csv.field_size_limit():
                yield number, "It is far too long."
            elif separator == "\t":  # copied cells are quoted only if they hold a line break
                yield number, line.split("\t")
            elif line.count('"') % 2:
                yield number, "A quotation mark is opened and never closed."
            else:
                yield number, next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _header(text: list[str]) -> tuple[str, int]:
    """The separator and the row under which most headings are known. Among equals, the first."""
    best, found = 1, None
    for separator in SEPARATORS:
        for number, row in islice(_lines(text, separator), MOST_ABOVE_HEADER + 1):
            known = set(map(column_called, row[:MOST_COLUMNS])) - {None} if type(row) is list else set()
            if ("name", 0) in known and len(known) > best:
                best, found = len(known), (separator, number)
    if not found:
        raise Refusal("No header was found. One row must name the columns: Name and HP at least.")
    return found


class Spreadsheet:
    """Its header is found at once. Its creatures are read as they are asked for."""

    def __init__(self, text: str, most: int) -> None:
        if max(text.count("\n"), text.count("\r")) > MOST_LINES:
            raise Refusal(
                f"It has more than {MOST_LINES:,} lines, which is the limit. Delete its empty rows."
            )
        text = text if text.isascii() and "\x1a" not in text else text.translate(_UNSEEN)
        lines = list(io.StringIO(unicodedata.normalize("NFC", text), newline=None))
        separator, header = _header(lines)
        below = (line for line in _lines(lines, separator) if line[0] >= header)
        self.headings = [" ".join(each.split()) for each in next(below)[1]]
        if any(self.headings[MOST_COLUMNS:]):
            raise Refusal(f"It has more than {MOST_COLUMNS} columns, which is the limit.")
        self.rows = list(islice(below, most + 1))
        self.columns = self._columns()
        if not {("hp", 0), ("level", 0)} & set(self.columns):
            raise Refusal(f"The header, in row {header}, has no column for HP. Name one HP or Hit Points.")

    def __len__(self) -> int:
        return len(self.rows)

    def _columns(self) -> list[Column | None]:
        """Of two columns for one figure, the first counts."""
        columns: list[Column | None] = []
        for heading in self.headings[:MOST_COLUMNS]:
            column = column_called(heading)
            columns.append(None if column in columns else column)
        for at, heading in enumerate(self.headings[:MOST_COLUMNS]):
            if heading.casefold() == "type" and ("kind", 0) not in columns:  # "mob", or just "undead"?
                values = [row[at] for _, row in self.rows if row[at:] and row[at].strip()]
                if 2 * sum(bool(kind_called(each)) for each in values) > len(values):
                    columns[at] = ("kind", 0)
        return columns

    def __iter__(self) -> Iterator[Creature | Problem]:
        pairs = zip(self.headings, self.columns, strict=False)
        if strange := [f"“{heading[:30]}”" for heading, column in pairs if heading and not column]:
            yield Problem("", f"Kept in the notes, not as figures: {', '.join(strange[:20])}.", False)
        for number, line in self.rows:
            where = f"Row {number}"
            try:
                if isinstance(line, str):
                    raise Refusal(line)
                if [each.strip() for each in line] == self.headings:
                    continue
                row = self._row(line)
                where += f" ({name[:30]})" if (name := row.get(("name", 0))) else ""
                if name and name.casefold().rstrip(":") in TOTALS:
                    raise Refusal("It is a row of totals.")
                if "".join(line[len(self.headings) :]).strip():
                    raise Refusal("It has more cells than the header. Quote a cell that holds a separator.")
                creature, remarks = creature_in(row)
            except Refusal as refusal:
                yield Problem(where, str(refusal))
                continue
            yield creature
            yield from (Problem(where, remark, False) for remark in remarks)

    def _row(self, line: list[str]) -> Row:
        row: Row = {}
        asides = []
        for heading, column, cell in zip(self.headings, self.columns, line, strict=False):
            if text := cells.unguarded(cell.strip()):
                if column:
                    row[column] = text
                elif heading:
                    asides.append(f"{heading}: {text}")
        if asides:
            row["notes", 0] = "\n".join(filter(None, (row.get(("notes", 0)), *asides)))
        return row


def write_csv(creatures: Sequence[Creature]) -> str:
    """The byte-order mark tells Excel that it is UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows([cells.guarded(cell) for cell in row] for row in table_of(creatures))
    return f"\ufeff{out.getvalue()}"
