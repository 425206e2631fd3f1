"""What the build ships besides the app's modules: compiled templates, and libraries loaded on first use."""

import asyncio
import json
import marshal
from collections.abc import MutableMapping
from functools import cache
from typing import Any

import _packs
import js
from jinja2 import BaseLoader, Environment, Template, TemplateNotFound
from pyodide.ffi import JsException, create_once_callable


class BundleError(Exception):
    """A bundle could not be downloaded. Asking for it again tries again."""


class CompiledTemplates(BaseLoader):
    has_source_access = False

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        code = _packs.files.get(f"templates/{name}")
        if code is None:
            raise TemplateNotFound(name)
        return environment.template_class.from_code(
            environment, marshal.loads(code), {} if globals is None else globals
        )


def template_loader() -> BaseLoader:
    return CompiledTemplates()


@cache
def build() -> dict[str, Any]:
    """What index.html says of this build: its `id` and `icons`, and the address of each of its `bundles`."""
    facts: dict[str, Any] = json.loads(js.document.getElementById("build").textContent)
    return facts


_loads: dict[str, asyncio.Future[None]] = {}


async def need(name: str) -> None:
    """Make a bundle's modules importable, or its globals present. `throng.host.site.bundles` lists them."""
    if name not in _loads:
        url = build()["bundles"][name]
        _loads[name] = asyncio.ensure_future(_run_script(url) if url.endswith(".js") else _mount_pack(url))
    try:
        await asyncio.shield(_loads[name])
    except (JsException, OSError, EOFError, ValueError) as error:
        _loads.pop(name, None)
        raise BundleError("Part of Throng could not be downloaded. Check your connection.") from error


async def _mount_pack(url: str) -> None:
    response = await js.fetch(url)
    if not response.ok:
        raise OSError(f"{url}: HTTP {response.status}")
    _packs.mount((await response.arrayBuffer()).to_bytes())


async def _run_script(url: str) -> None:
    # A script element, because a browser remembers a failed import() and would never try again.
    outcome: asyncio.Future[str] = asyncio.Future()
    script = js.document.createElement("script")
    script.onload = script.onerror = create_once_callable(lambda event: outcome.set_result(event.type))
    script.src = url
    js.document.head.append(script)
    if await outcome != "load":
        raise OSError(f"{url} did not load")
