"""Relays on loopback, each in a process of its own, that a test can stop and start again."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Self

EMBEDDED = """
import sys, threading
from throng.host.broker import relay
with relay("127.0.0.1", int(sys.argv[1])):
    threading.Event().wait()
"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as knock:
        return knock.getsockname()[1]


class Broker:
    """It keeps its port from one start to the next, and forgets its retained messages."""

    def __init__(self, port: int = 0) -> None:
        self.port = port or free_port()
        self.address = f"ws://127.0.0.1:{self.port}"
        self._process: subprocess.Popen[bytes] | None = None

    def command(self, folder: Path) -> list[str]:
        raise NotImplementedError

    def start(self) -> None:
        """Returns once it takes connections."""
        assert not self._process, "The broker is already running"
        self._folder = Path(tempfile.mkdtemp(prefix="broker-"))
        log = self._folder / "log"
        with log.open("wb") as output:
            self._process = subprocess.Popen(self.command(self._folder), stdout=output, stderr=output)
        deadline = time.monotonic() + 60
        while self._process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        said = log.read_text()
        self.stop()
        raise AssertionError(f"The broker did not start:\n{said}")

    def stop(self) -> None:
        """As in a power cut: clients get no goodbye."""
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None
            shutil.rmtree(self._folder)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class Embedded(Broker):
    """The relay of `throng --lan`."""

    def command(self, folder: Path) -> list[str]:
        return [sys.executable, "-c", EMBEDDED, str(self.port)]


class Mosquitto(Broker):
    """Debian's. Given a user name, it refuses everyone else."""

    def __init__(self, port: int = 0, user: str = "", password: str = "") -> None:
        super().__init__(port)
        self.user, self.password = user, password

    def settings(self, folder: Path) -> str:
        lines = ["allow_anonymous true"]
        if self.user:
            passwords = folder / "passwords"
            subprocess.run(["mosquitto_passwd", "-b", "-c", passwords, self.user, self.password], check=True)
            lines = [f"password_file {passwords}"]
        lines += [
            "set_tcp_nodelay true",
            f"listener 0 {folder / 'socket'}",  # 2.0.11 will not start with only a WebSocket listener
            f"listener {self.port} 127.0.0.1",
            "protocol websockets",
            "socket_domain ipv4",  # or else it listens on every interface
        ]
        return "\n".join(lines)

    def command(self, folder: Path) -> list[str]:
        program = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
        assert program, "The system suite needs mosquitto: apt-get install mosquitto"
        stay = "user root\n" if os.geteuid() == 0 else ""  # another user could not read the folder
        (folder / "mosquitto.conf").write_text(f"{stay}{self.settings(folder)}\n")
        return [program, "-c", str(folder / "mosquitto.conf")]


def probe(broker: Broker, check: str, *login: str) -> Any:
    """The result of one of the checks in mqtt_probe.mjs."""
    command = ["node", Path(__file__).with_name("mqtt_probe.mjs"), check, broker.address, *login]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=120).stdout)
