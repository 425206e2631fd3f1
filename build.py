"""Turn this tree into a self-contained static site."""

import argparse
import sys
from pathlib import Path

from throng.host import HostError
from throng.host.folder import add_relay_options, chosen_relay
from throng.host.server import listen
from throng.host.site.assemble import build_site
from throng.live.messages import Relay
from throng.ui.views import environment

ROOT = Path(__file__).resolve().parent


def build(out: Path, root: Path = ROOT, relay: Relay | None = None) -> None:
    build_site(root, out, environment, relay)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=ROOT / "dist", help="where to write (dist/)")
    parser.add_argument("--serve", action="store_true", help="then serve the site on this machine")
    parser.add_argument("--port", type=int, default=8000, help="the port to serve on (8000)")
    add_relay_options(parser)
    options = parser.parse_args()
    relay = chosen_relay(options)
    if not options.serve:
        build(options.out, relay=relay)
        print(f"Built {options.out}")
        return
    with listen(options.out, options.port) as server:  # first, so that a busy port is reported at once
        build(options.out, relay=relay)
        print(f"Throng is at http://localhost:{server.server_port}/  (Ctrl+C stops it)", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    try:
        main()
    except HostError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
