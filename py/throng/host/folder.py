"""A folder that holds the built site: finding one, and writing one."""

import argparse
import json
import shutil
from pathlib import Path

from throng.host import HostError
from throng.live.messages import Relay
from throng.records import Refusal
from throng.records.plain import load

HOST_FILE = "host.json"
IN_WHEEL = Path(__file__).with_name("built")
IN_CHECKOUT = Path(__file__).resolve().parents[3] / "dist"


def is_site(folder: Path) -> bool:
    return any(folder.glob("assets/first.*.zip"))


def built_site() -> Path:
    if is_site(IN_WHEEL):
        return IN_WHEEL
    if is_site(IN_CHECKOUT):
        return IN_CHECKOUT
    raise HostError(f"The site is not built yet. Run `uv run build.py` in {IN_CHECKOUT.parent}.")


def is_aside(name: str) -> bool:
    """Such as .git, or the wheel that `uv build` leaves in dist/."""
    return name.startswith(".") or name.endswith((".whl", ".tar.gz"))


def check_target(out: Path) -> None:
    if not out.exists() or is_site(out):
        return
    if not out.is_dir() or any(not is_aside(path.name) and path.name != HOST_FILE for path in out.iterdir()):
        raise HostError(f"{out} holds something other than a built site. Choose a new or empty folder.")


def write(files: dict[str, bytes], out: Path, relay: Relay | None = None) -> None:
    """Replace an earlier build. The host's own files stay, and so does host.json unless `relay` is given."""
    if relay is not None:
        files = files | {HOST_FILE: host_file(relay=relay.address, user=relay.user, password=relay.password)}
    elif (out / HOST_FILE).exists():
        files = {url: content for url, content in files.items() if url != HOST_FILE}
    shutil.rmtree(out / "assets", ignore_errors=True)
    try:
        for url, content in files.items():
            (out / url).parent.mkdir(parents=True, exist_ok=True)
            (out / url).write_bytes(content)
    except OSError as error:
        raise HostError(f"{out} cannot be written: {error.strerror}.") from None


def host_file(**facts: str) -> bytes:
    """What `throng.ui.site` reads."""
    return json.dumps({name: text for name, text in facts.items() if text}, indent=2).encode() + b"\n"


def add_relay_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("live play", "These replace host.json, which every visitor can read.")
    group.add_argument("--relay", metavar="ADDRESS", help='MQTT over WebSocket, as wss://...; "" for none')
    group.add_argument("--relay-user", metavar="NAME", default="", help="its user name, if it needs one")
    group.add_argument("--relay-password", metavar="PASSWORD", default="", help="that user's password")


def chosen_relay(options: argparse.Namespace) -> Relay | None:
    if options.relay_password and not options.relay_user:
        raise HostError("--relay-password needs --relay-user.")
    if options.relay_user and not options.relay:
        raise HostError("--relay-user needs --relay.")
    if not options.relay:
        return None if options.relay is None else Relay()
    given = {"address": options.relay, "user": options.relay_user, "password": options.relay_password}
    try:
        return load(Relay, given)
    except Refusal as refusal:
        raise HostError(f"That relay cannot be used. {refusal}") from None
