"""`throng`, `throng --lan` and `throng export`, at the terminal."""

import json
import socket
import sys
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import pytest
import zxingcpp
from PIL import Image

from build import ROOT
from tests.support.command import LAN, run, serving, throng
from tests.support.tree import contents
from throng.host import folder
from throng.host.cli import main
from throng.host.network import lan_addresses

RELAY = "wss://relay.example:8884/mqtt"


@pytest.fixture
def cli(site, monkeypatch, capsys):
    """Gives the exit status and the complaint."""
    monkeypatch.setattr(folder, "IN_CHECKOUT", site)
    return lambda *arguments: (main(list(map(str, arguments))), capsys.readouterr().err)


def get(port, path):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", path)
    response = connection.getresponse()
    return response.headers, response.read()


def listening():
    (command,) = (child for child in psutil.Process().children() if "--port" in child.cmdline())
    return {tuple(each.laddr) for each in command.net_connections() if each.status == psutil.CONN_LISTEN}


def scanned(said):
    """The code as a terminal with light text draws it."""
    rows = [line for line in said.splitlines() if "█" in line or "▀" in line]
    pixels = bytes(255 * (cell in lit) for row in rows for lit in ("█▀", "█▄") for cell in row)
    image = Image.frombytes("L", (len(rows[0]), 2 * len(rows)), pixels)
    return zxingcpp.read_barcode(image.resize((image.width * 6, image.height * 6), Image.NEAREST)).text


def interfaces(monkeypatch, **addresses):
    table = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in addresses.items()}
    table["eth9"] = [SimpleNamespace(family=socket.AF_INET6, address="fe80::1%eth9")]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: table)


def test_throng_serves_this_machine_only_and_has_no_relay(site):
    with serving(*throng(site)) as served:
        assert listening() == {("127.0.0.1", served.port)}
        assert get(served.port, "/")[1] == (site / "index.html").read_bytes()
        assert json.loads(get(served.port, "/host.json")[1]) == {}


def test_lan_names_its_relay_and_address_and_draws_a_code_that_scans(site):
    with serving(*throng(site), *LAN) as served:
        headers, body = get(served.port, "/host.json")
        ((_, relay),) = listening() - {("0.0.0.0", served.port)}
        assert listening() == {("0.0.0.0", served.port), ("0.0.0.0", relay)}
    assert json.loads(body) == {"relay": f":{relay}", "address": "table.test"}
    assert headers["Cache-Control"] == "no-store"
    assert f"http://table.test:{served.port}/" in served.said
    assert scanned(served.said) == f"http://table.test:{served.port}/"
    assert (site / "host.json").read_text() == "{}\n"


def test_a_busy_port_is_named_with_the_option_that_changes_it(site):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        own = run(*throng(site), "--port", port)
        relays = run(*throng(site), *LAN, "--port", 0, "--relay-port", port)
    assert (own.returncode, relays.returncode) == (1, 1)
    assert own.stderr == f"throng: Port {port} is already in use. Choose another with --port.\n"
    assert relays.stderr == (
        f"throng: The relay's port {port} is already in use. Choose another with --relay-port.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", 70000], "70000 is not a port"),
        (["--address", "table.test"], "need --lan"),
        (["--lan", "--address", "http://table.test/"], "a bare name"),
    ],
)
def test_bad_options_are_explained(cli, arguments, cause):
    status, complaint = cli(*arguments)
    assert status == 1
    assert cause in complaint


def test_a_checkout_with_no_site_says_how_to_make_one(tmp_path):
    done = run(*throng(tmp_path / "dist"))
    assert (done.returncode, done.stdout) == (1, "")
    assert f"Run `uv run build.py` in {tmp_path}." in done.stderr
    assert folder.IN_CHECKOUT == ROOT / "dist"


def test_wifi_comes_before_cable_and_containers_and_vpns_come_last(monkeypatch):
    interfaces(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        tun0="10.8.0.2",
        eth0="10.0.0.7",
        eth1="169.254.3.4",
        wlp2s0="192.168.1.20",
    )
    assert lan_addresses() == ["192.168.1.20", "10.0.0.7", "169.254.3.4", "10.8.0.2", "172.17.0.1"]


def test_lan_with_no_network_says_so(cli, monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1")
    assert "on no network" in cli("--lan")[1]


def test_export_writes_the_site_and_replaces_an_older_one(cli, site, tmp_path):
    assert cli("export", tmp_path / "new/site") == (0, "")
    (tmp_path / "new/site/assets/app.old.pack").write_text("old")
    assert cli("export", tmp_path / "new/site") == (0, "")
    assert contents(tmp_path / "new/site") == contents(site)


def test_a_wheel_in_dist_neither_blocks_the_site_nor_is_exported(cli, site, tmp_path, monkeypatch):
    (tmp_path / "dist").mkdir()
    for name in (".gitignore", "throng-0.1.0-py3-none-any.whl"):
        (tmp_path / "dist" / name).touch()
    assert cli("export", tmp_path / "dist") == (0, "")
    monkeypatch.setattr(folder, "IN_CHECKOUT", tmp_path / "dist")
    assert cli("export", tmp_path / "out") == (0, "")
    assert contents(tmp_path / "out").keys() == contents(site).keys()


def test_export_spares_a_folder_of_other_files(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "something other than a built site" in cli("export", tmp_path)[1]
    assert "cannot be written" in cli("export", tmp_path / "index.html/site")[1]
    assert list(contents(tmp_path).values()) == [b"mine"]


@pytest.mark.parametrize("by", ["export", "build"])
def test_only_a_relay_option_changes_host_json(site, tmp_path, by):
    command = [*throng(site), "export"] if by == "export" else [sys.executable, ROOT / "build.py"]

    def written(*options):
        run(*command, tmp_path, *options, check=True)
        return json.loads((tmp_path / "host.json").read_text())

    (tmp_path / "host.json").write_text('{"address": "mine"}')
    assert written() == {"address": "mine"}
    login = ("--relay-user", "gm", "--relay-password", 'pä"ss')
    assert written("--relay", RELAY, *login) == {"relay": RELAY, "user": "gm", "password": 'pä"ss'}
    assert written("--relay", "") == {}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--relay", "mqtt://relay.example"], "begins with wss://"),
        (["--relay", RELAY, "--relay-user", "u" * 201], "200"),
        (["--relay-user", "gm"], "needs --relay."),
        (["--relay", RELAY, "--relay-password", "secret"], "needs --relay-user."),
    ],
)
def test_a_bad_relay_is_refused_before_anything_is_written(cli, tmp_path, options, cause):
    status, complaint = cli("export", tmp_path / "out", *options)
    assert status == 1
    assert cause in complaint
    assert not (tmp_path / "out").exists()
