"""The `throng` command. Each subcommand is a module with `add_to(commands)`."""

import argparse
import sys

from throng.host import HostError, bestiary, export, serve


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="throng", description="With no command, serve Throng on this computer."
    )
    serve.add_to(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    export.add_to(commands)
    bestiary.add_to(commands)
    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options)
    except HostError as error:
        print(f"throng: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
