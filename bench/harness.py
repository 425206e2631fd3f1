"""What the benchmarks share: a built site, its server, and a phone with a slow CPU."""

import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from build import build  # noqa: E402
from tests.support.browser import PHONE, launch_options, ready  # noqa: E402
from tests.support.server import Server  # noqa: E402

__all__ = ["ROOT", "SLOWDOWN", "phone", "ready", "served_site", "summary", "throttle"]

SLOWDOWN = 4


@contextmanager
def served_site() -> Iterator[Server]:
    """A fresh build, on a host that allows caching."""
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        with Server(Path(folder), http_cache=True) as server:
            yield server


@contextmanager
def phone(slowdown: float = SLOWDOWN) -> Iterator[Page]:
    """A page with a profile on disk: Chromium keeps neither big files nor compiled code without one."""
    with tempfile.TemporaryDirectory() as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(profile, **launch_options(), **PHONE)
        try:
            yield throttle(context.pages[0], slowdown)
        finally:
            context.close()


def throttle(page: Page, slowdown: float = SLOWDOWN) -> Page:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page


def summary(milliseconds: Sequence[float]) -> str:
    """The median and the range."""
    return f"{statistics.median(milliseconds):.0f} ms ({min(milliseconds):.0f} to {max(milliseconds):.0f})"
