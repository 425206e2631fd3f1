"""The `throng` command in a process of its own."""

import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

IN_A_CHECKOUT = """
import pathlib, sys
from throng.host import cli, folder
folder.IN_CHECKOUT = pathlib.Path(sys.argv[1])
sys.exit(cli.main(sys.argv[2:]))
"""
LAN = ("--lan", "--address", "table.test")  # a name that only the tests' Chromium knows, as loopback


def throng(site: Path) -> list[str]:
    """The command as in a checkout whose dist/ is `site`."""
    return [sys.executable, "-c", IN_A_CHECKOUT, str(site)]


def run(*command: object, **options) -> subprocess.CompletedProcess[str]:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600, **options)


@dataclass
class Served:
    said: str
    port: int

    @property
    def url(self) -> str:
        return f"http://localhost:{self.port}/"


@contextmanager
def serving(*command: object, **options) -> Iterator[Served]:
    """On a free port. It is stopped with Ctrl+C, and must then end well, having complained of nothing."""
    with subprocess.Popen(
        [*map(str, command), "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        **options,
    ) as process:
        try:
            said = ""
            while "Ctrl+C" not in said:
                said += (line := process.stdout.readline())
                assert line, process.stderr.read()
            yield Served(said, int(re.search(r"localhost:(\d+)", said)[1]))
            process.send_signal(signal.SIGINT)
            last, complaints = process.communicate(timeout=30)
            assert (process.returncode, complaints) == (0, "")
            assert "Stopped." in last
        finally:
            process.kill()
