"""Gathers the notices of the third-party code and fonts in the site."""

import importlib.metadata
import json
import re
from collections.abc import Iterator
from pathlib import Path

from throng.host import HostError
from throng.host.site.bundles import PYTHON_BUNDLES, START_LIBRARIES
from throng.host.site.workshop import Workshop

KEPT = Path(__file__).with_name("notices")
LICENCE_FILE = re.compile(r"(licen[cs]e|notice|copying)", re.IGNORECASE)


def notices(shop: Workshop) -> bytes:
    opening = "Throng includes the third-party software and fonts below."
    sections = [opening, *npm(shop), *inside_pyodide(), *python()]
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
        texts = texts or [_missing_text(name, package["license"], about.get("author"))]
        heading = f"{name} {package['version']} ({package.get('license', 'licence below')})"
        yield "\n\n".join([f"{heading}\n{about.get('homepage', '')}".strip(), *texts])


def _missing_text(name: str, licence: str, author: object) -> str:
    """For a package that names its licence but does not include it."""
    path = KEPT / f"{licence}.txt"
    if not path.exists():
        raise HostError(f"{name} includes no licence text. Add that of {licence} as {path}.")
    credit = f"By {author}.\n\n" if isinstance(author, str) else ""
    return credit + path.read_text("utf-8").strip()


def inside_pyodide() -> Iterator[str]:
    """Its npm package has no notice for Python, or for the libraries in its wasm file and its scripts."""
    for path in sorted((KEPT / "pyodide").glob("*.txt")):
        yield path.read_text("utf-8").strip()


def python() -> Iterator[str]:
    for name in [*START_LIBRARIES, *PYTHON_BUNDLES.values()]:
        files = [path for path in importlib.metadata.files(name) or [] if LICENCE_FILE.match(path.name)]
        texts = [path.read_text("utf-8").strip() for path in files]
        yield "\n\n".join([f"{name} {importlib.metadata.version(name)}", *texts])
