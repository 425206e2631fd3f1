"""`throng export DIR`: the site, for a static host."""

import argparse
from pathlib import Path

from throng.host import folder


def add_to(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "export",
        help="write the site to a folder",
        description="Write the site for a static host. An earlier one is replaced, but its host.json stays.",
    )
    parser.add_argument("out", metavar="DIR", type=Path, help="a new or empty folder, or an earlier export")
    folder.add_relay_options(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    relay, site = folder.chosen_relay(options), folder.built_site()
    folder.check_target(options.out)
    ours = (path.relative_to(site) for path in site.rglob("*") if path.is_file())
    files = {
        path.as_posix(): (site / path).read_bytes() for path in ours if not folder.is_aside(path.parts[0])
    }
    folder.write(files, options.out, relay)
    print(f"Wrote the site to {options.out}")
    return 0
