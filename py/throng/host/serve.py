"""`throng` and `throng --lan`: the site on this computer, or on its network with a relay."""

import argparse
import io
import re
import sys
from contextlib import ExitStack, suppress

import segno

from throng.host import HostError, folder
from throng.host.network import lan_addresses
from throng.host.server import listen

EVERY_INTERFACE = "0.0.0.0"


def add_to(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--lan", action="store_true", help="serve the local network too, with a relay for live play")
    add("--port", type=int, default=8000, help="the site's port (8000)")
    add("--relay-port", type=int, metavar="PORT", help="with --lan: the relay's port (the site's, plus 1)")
    add("--address", metavar="NAME", help="with --lan: the name or IPv4 address that phones should use")
    parser.set_defaults(run=run)


def _addresses(chosen: str | None) -> list[str]:
    if chosen is None:
        if found := lan_addresses():
            return found
        raise HostError("This computer is on no network. Join a Wi-Fi network or a phone's hotspot first.")
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", chosen, re.ASCII) or len(chosen) > 253:
        raise HostError("--address takes a bare name or IPv4 address, such as laptop.local or 192.168.1.20.")
    return [chosen]


def _qr_code(url: str) -> str:
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True)
    # The blocks are the light modules, so they must be white on black whatever the terminal's theme.
    line = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "{}"
    return "\n".join(map(line.format, drawn.getvalue().splitlines()))


def _invitation(addresses: list[str], port: int) -> list[str]:
    url = f"http://{addresses[0]}:{port}/"
    lines = [f"Phones on the same network: {url}", "", _qr_code(url), ""]
    lines.append("To bring players into a fight, open it and choose Share, then Go live.")
    if others := ", ".join(addresses[1:]):
        lines.append(f"If phones cannot connect, try --address with another of this computer's: {others}")
    return lines


def run(options: argparse.Namespace) -> int:
    if not options.lan and (options.address is not None or options.relay_port is not None):
        raise HostError("--address and --relay-port need --lan.")
    site = folder.built_site()
    addresses = _addresses(options.address) if options.lan else []
    with suppress(KeyboardInterrupt), ExitStack() as running:
        server = running.enter_context(
            listen(site, options.port, EVERY_INTERFACE if options.lan else "127.0.0.1")
        )
        lines = [f"Throng is at http://localhost:{server.server_port}/"]
        if options.lan:
            from throng.host.broker import relay  # slow to import

            beside = options.port and options.port + 1  # 0 lets the system choose both
            wanted = beside if options.relay_port is None else options.relay_port
            port = running.enter_context(relay(EVERY_INTERFACE, wanted))
            server.host_file = folder.host_file(relay=f":{port}", address=addresses[0])
            lines += _invitation(addresses, server.server_port)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # not every encoding has the code's blocks
        print(*lines, "Ctrl+C stops it.", sep="\n", flush=True)
        server.serve_forever()
    print("\nStopped. Fights stay saved in the browser.")
    return 0
