"""Gathers the notices of the third-party code and fonts in the site."""

import importlib.metadata
import json
import re
from collections.abc import Iterator
from pathlib import Path

from throng.host.site.bundles import PYTHON_BUNDLES, START_LIBRARIES
from throng.host.site.workshop import Workshop

LICENCE_FILE = re.compile(r"(licen[cs]e|notice|copying)", re.IGNORECASE)


def notices(shop: Workshop) -> bytes:
    sections = ["Throng includes the third-party software and fonts below.", *npm(shop), *python()]
    return f"\n\n{'=' * 79}\n".join(sections).encode() + b"\n"


def npm(shop: Workshop) -> Iterator[str]:
    lock = json.loads((shop.root / "package-lock.json").read_bytes())
    for folder, package in lock["packages"].items():
        name = folder.rpartition("node_modules/")[2]
        if not name or package.get("dev") or package.get("optional") or name.startswith("@types/"):
            continue
        files = [path for path in sorted((shop.root / folder).iterdir()) if LICENCE_FILE.match(path.name)]
        texts = [path.read_text("utf-8").strip() for path in files if path.is_file()]
        about = json.loads((shop.root / folder / "package.json").read_bytes())
        heading = f"{name} {package['version']} ({package.get('license', 'licence below')})"
        yield "\n\n".join([f"{heading}\n{about.get('homepage', '')}".strip(), *texts])


def python() -> Iterator[str]:
    # Pyodide's npm package has no notice for the Python in it.
    licence = Path(__file__).with_name("python-licence.txt").read_text("utf-8").strip()
    yield f"Python 3.14, in Pyodide, with its library trimmed and compiled to bytecode\n\n{licence}"
    for name in [*START_LIBRARIES, *PYTHON_BUNDLES.values()]:
        files = [path for path in importlib.metadata.files(name) or [] if LICENCE_FILE.match(path.name)]
        texts = [path.read_text("utf-8").strip() for path in files]
        yield "\n\n".join([f"{name} {importlib.metadata.version(name)}", *texts])
