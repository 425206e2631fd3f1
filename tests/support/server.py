"""A static host that a test can stop, restart, re-root and make unreliable."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from throng.host.server import SiteHandler, SiteServer


class Server:
    """Serves `root`. Unless `http_cache` is set, it forbids the browser to cache anything."""

    def __init__(self, root: Path, *, http_cache: bool = False) -> None:
        self.root = root
        self.http_cache = http_cache
        self.port = 0
        self.requests: list[str] = []
        # Requests whose path contains the key are answered by the value, such as `cut_short`.
        self.faults: dict[str, Callable[[SiteHandler], None]] = {}
        self._server: SiteServer | None = None
        self._connections: set[socket.socket] = set()

    @property
    def url(self) -> str:
        return f"http://localhost:{self.port}/"

    @property
    def lan_url(self) -> str:
        """The site as a phone sees a laptop: plain http, and so not a secure context."""
        return f"http://table.test:{self.port}/"

    def start(self) -> None:
        """Start, on the same port as before."""
        host = self

        class Handler(SiteHandler):
            def handle(self) -> None:
                host._connections.add(self.connection)
                try:
                    super().handle()
                finally:
                    host._connections.discard(self.connection)

            def do_GET(self) -> None:
                self.directory = str(host.root)
                path = urlsplit(self.path).path
                host.requests.append(path)
                del self.headers["If-Modified-Since"]  # two builds may be made in the same second
                fault = next((fault for part, fault in host.faults.items() if part in path), None)
                (fault or SiteHandler.do_GET)(self)

            def cache_control(self) -> str:
                return super().cache_control() if host.http_cache else "no-store"

        self._server = SiteServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
        for connection in list(self._connections):  # browsers open some ahead of need
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def not_found(request: SiteHandler) -> None:
    request.send_error(404)


def cut_short(request: SiteHandler) -> None:
    """Send half of the file, then hang up."""
    with request.send_head() as file:
        content = file.read()
    request.wfile.write(content[: len(content) // 2])
