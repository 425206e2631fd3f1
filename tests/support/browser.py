"""Chromium as a phone."""

import json
import shutil
from textwrap import dedent
from typing import Any

from playwright.sync_api import BrowserContext, Page, TimeoutError

PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 620}, "has_touch": True, "is_mobile": True}


def launch_options() -> dict[str, Any]:
    """The Chromium on PATH, or else Playwright's own."""
    return {
        "executable_path": shutil.which("chromium") or shutil.which("chromium-browser"),
        "args": ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"],
    }


def ready(page: Page) -> Page:
    """Wait until Python takes taps."""
    try:
        page.wait_for_selector("html[data-ready]", state="attached", timeout=60_000)
    except TimeoutError as error:
        said = [line.text for line in page.console_messages()] + page.page_errors()
        error.add_note(f"Shown: {page.inner_text('body')!r}\nConsole: {said}")
        raise
    return page


def run_python(page: Page, code: str) -> Any:
    """Run code, which may await, in the page's own interpreter. Returns what it assigns to `result`."""
    program = f"""
import ast, js, json, traceback
names = {{"result": None}}
try:
    waiting = eval(compile({dedent(code)!r}, "<test>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    if waiting:
        await waiting
    js.pythonDone(json.dumps([names["result"], None]))
except Exception:
    js.pythonDone(json.dumps([None, traceback.format_exc()]))
"""
    add_script = """(text) => new Promise((resolve) => {
        window.pythonDone = resolve;
        document.body.append(Object.assign(document.createElement("script"), { type: "py", text }));
    })"""
    result, error = json.loads(page.evaluate(add_script, program))
    assert error is None, error
    return result


class Errors:
    """The uncaught exceptions and console errors of every tab in a context."""

    def __init__(self, context: BrowserContext) -> None:
        self.seen: list[str] = []
        self._allowed: list[str] = []
        context.on("weberror", lambda error: self.seen.append(f"{error.error.message}\n{error.error.stack}"))
        context.on("console", lambda line: self.seen.append(line.text) if line.type == "error" else None)

    def allow(self, *fragments: str) -> None:
        """Accept errors that contain any of these."""
        self._allowed += fragments

    def unexpected(self) -> list[str]:
        return [text for text in self.seen if not any(fragment in text for fragment in self._allowed)]
