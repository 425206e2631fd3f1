"""A static file server for the built site."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any, BinaryIO

from throng.host import HostError
from throng.host.folder import HOST_FILE


class SiteHandler(SimpleHTTPRequestHandler):
    # The system's own table is wrong about some of these on Windows.
    extensions_map = {  # noqa: RUF012 - the base class declares it
        ".css": "text/css",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    server: SiteServer

    def send_head(self) -> BinaryIO | None:
        if not (self._wants_host_file() and (content := self.server.host_file)):
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return io.BytesIO(content)

    def _wants_host_file(self) -> bool:
        return self.path.partition("?")[0].endswith(f"/{HOST_FILE}")

    def cache_control(self) -> str:
        if self._wants_host_file():
            return "no-store"
        hashed = "/assets/" in self.path and os.path.isfile(self.translate_path(self.path))
        return "max-age=31536000, immutable" if hashed else "no-cache"

    def end_headers(self) -> None:
        if self.command:  # a request that could not be parsed has no path
            self.send_header("Cache-Control", self.cache_control())
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal for the address."""


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would share a busy port
    request_queue_size = 64
    host_file = b""  # if set, it is served in place of the folder's host.json

    def server_bind(self) -> None:
        """The base class would look up this computer's name, which stalls on a network with no internet."""
        TCPServer.server_bind(self)
        self.server_port = self.socket.getsockname()[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # browsers hang up all the time
            super().handle_error(request, client_address)


@contextmanager
def opening(port: int, option: str = "--port", name: str = "Port") -> Iterator[None]:
    """Explain a failure to listen on `port`, which `option` chooses."""
    if not 0 <= port <= 65535:
        raise HostError(f"{port} is not a port. Choose one from 1 to 65535 with {option}.")
    try:
        yield
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise HostError(f"{name} {port} {cause}. Choose another with {option}.") from error


def listen(site: Path, port: int, address: str = "127.0.0.1") -> SiteServer:
    """Open a server for the folder `site`. The caller runs and closes it."""
    with opening(port):
        return SiteServer((address, port), partial(SiteHandler, directory=site))
