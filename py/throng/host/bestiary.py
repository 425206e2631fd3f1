"""`throng bestiary FILE`: what the app would import from a file."""

import argparse
import json
import sys
from typing import Any

from throng.host import HostError
from throng.library.creature import Creature, figures_of
from throng.library.imports import MOST_BYTES, Report, decoded, reader
from throng.records import Record, Refusal


def add_to(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "bestiary",
        help="print the creatures in a file",
        description="Print what the app would import, as a JSON list. Problems go to standard error.",
    )
    parser.add_argument("file", metavar="FILE", help="CSV, TSV or 5e SRD JSON; - for standard input")
    parser.set_defaults(run=run)


def _plain(value: Any) -> Any:
    """Unlike a save, this spells out the defaults."""
    if isinstance(value, Record):
        return {name: _plain(each) for name, each in vars(value).items()}
    return list(map(_plain, value)) if type(value) is tuple else value


def described(creature: Creature) -> dict[str, Any]:
    sheet = creature.sheet
    head = {"name": creature.name, "kind": sheet.tag, "defence": creature.defence, "hp": creature.hp}
    figures = {name: _plain(getattr(sheet, name)) for name in figures_of(type(sheet))}
    return head | figures | {name: getattr(creature, name) for name in ("member_name", "notes", "origin")}


def run(options: argparse.Namespace) -> int:
    """It succeeds if any creature came in."""
    try:
        with open(sys.stdin.fileno() if options.file == "-" else options.file, "rb") as file:
            report = Report(reader(decoded(file.read(MOST_BYTES + 1))))
    except OSError as error:
        raise HostError(f"{options.file} cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise HostError(f"{options.file} cannot be imported. {refusal}") from None
    for problem in (*report.left_out, *report.remarks):
        print(problem, file=sys.stderr)
    listing = json.dumps(list(map(described, report.creatures)), indent=2, ensure_ascii=False)
    sys.stdout.buffer.write(f"{listing}\n".encode())
    return 0 if report.creatures else 1
