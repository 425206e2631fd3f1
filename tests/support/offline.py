"""Reading `throng.ui.offline` from a test."""

from playwright.sync_api import Page

from tests.support.browser import ready, run_python

# What Chromium logs when a test takes the server away.
NETWORK_ERRORS = ("Failed to load resource", "fetching the script")


def until(page: Page, expression: str, expected: object) -> None:
    code = f"""
        import asyncio
        from throng.ui import offline
        for _ in range(600):
            if (result := {expression}) == {expected!r}:
                break
            await asyncio.sleep(0.05)
    """
    assert run_python(ready(page), code) == expected


def offline_status(page: Page, expected: str) -> None:
    until(page, "offline.status()", expected)


def saved(page: Page) -> None:
    """Wait until the app is ready for offline use."""
    offline_status(page, "ready")
