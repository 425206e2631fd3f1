"""The `throng` command. Each subcommand is a module with `add_to(commands)`."""

import argparse
import sys

from throng.host import HostError, bestiary


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="throng", description="Throng's tools for a computer.")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    bestiary.add_to(commands)
    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options)
    except HostError as error:
        print(f"throng: {error}", file=sys.stderr)
        return 1
    return status
