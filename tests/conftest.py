"""The built site and its servers, for every suite."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from build import build
from tests.support.server import Server

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100)
settings.register_profile("thorough", derandomize=False, deadline=None, max_examples=5000)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The built site. It is built once a run, however many workers there are: do not change it."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with FileLock(shared / "site.lock"):
        if not (shared / "site/sw.js").exists():
            build(shared / "site")
    return shared / "site"


@pytest.fixture(scope="session")
def site_server(site: Path) -> Iterator[Server]:
    with Server(site, http_cache=True) as server:
        yield server


@pytest.fixture(scope="session")
def site_url(site_server: Server) -> str:
    return site_server.url


@pytest.fixture(scope="session")
def lan_url(site_server: Server) -> str:
    """The site at http://table.test:PORT/, for Chromium only."""
    return site_server.lan_url


@pytest.fixture
def server(site: Path) -> Iterator[Server]:
    """A server of the test's own, to stop, restart or re-root. It allows no HTTP caching."""
    with Server(site) as server:
        yield server
