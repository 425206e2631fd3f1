"""The built site and its servers, for every suite."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import Page, Playwright, expect

from build import build
from tests.support.browser import PHONE, Errors, launch_options
from tests.support.server import Server

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100)
settings.register_profile("thorough", derandomize=False, deadline=None, max_examples=5000)
settings.load_profile("quick")
expect.set_options(timeout=15_000)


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


@pytest.fixture
def phones(playwright: Playwright) -> Iterator[Callable[..., Page]]:
    """Makes pages that share no storage, as on separate devices. A relay that is down is no error."""
    browser, watched = playwright.chromium.launch(**launch_options()), []

    def phone(**settings: object) -> Page:
        context = browser.new_context(**PHONE | settings)
        watched.append(Errors(context))
        watched[-1].allow("WebSocket")
        return context.new_page()

    yield phone
    browser.close()
    assert not [text for errors in watched for text in errors.unexpected()]
