"""Finds the Python source of everything that could be shipped. Paths are as in site-packages."""

import importlib.metadata
import importlib.util
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

from throng.host import HostError
from throng.host.site.workshop import Workshop

type Files = dict[str, bytes]

DATA_SUFFIXES = {".json", ".md", ".toml", ".txt"}

ASK_PYODIDE = """
import { loadPyodide } from "pyodide";
import pyscript from "./node_modules/@pyscript/core/src/stdlib/pyscript.js";
const facts = (await loadPyodide()).runPython(`
import sys
started = sorted(name for name, module in sys.modules.items() if getattr(module, "__file__", None))
import importlib.util, json
json.dumps(dict(magic=importlib.util.MAGIC_NUMBER.hex(), builtin=sys.builtin_module_names, started=started))
`);
console.log(JSON.stringify({ ...JSON.parse(facts), pyscript: pyscript.pyscript }));
"""


@dataclass(frozen=True)
class Runtime:
    """What Pyodide and PyScript bring."""

    files: Files
    builtin: frozenset[str]  # modules compiled into the wasm file
    started: frozenset[str]  # modules that a stock start imports


def runtime(shop: Workshop) -> Runtime:
    facts = json.loads(shop.cached(lambda: shop.node(ASK_PYODIDE), b"pyodide facts"))
    check_magic(bytes.fromhex(facts["magic"]))
    with zipfile.ZipFile(shop.npm / "pyodide/python_stdlib.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    files |= {f"pyscript/{name}": text.encode() for name, text in facts["pyscript"].items()}
    return Runtime(files, frozenset(facts["builtin"]), frozenset(facts["started"]))


def check_magic(pyodide: bytes) -> None:
    if pyodide != importlib.util.MAGIC_NUMBER:
        raise HostError(
            f"This Python writes bytecode {importlib.util.MAGIC_NUMBER.hex()}, but Pyodide reads "
            f"{pyodide.hex()}. Build with a final release of the Python version in .python-version."
        )


def library(distribution: str) -> Files:
    """The pure Python files of an installed package, less its command line."""
    return {
        path.as_posix(): path.read_binary()
        for path in importlib.metadata.files(distribution) or []
        if path.suffix == ".py" and not {"..", "__main__.py", "cli", "cli.py"} & set(path.parts)
    }


def app(root: Path) -> Files:
    """The code and data of `throng`, less `throng.host`."""
    base = root / "py"
    return {
        path.relative_to(base).as_posix(): path.read_bytes()
        for path in (base / "throng").rglob("*")
        if path.suffix in {".py", *DATA_SUFFIXES} and not path.is_relative_to(base / "throng/host")
    }


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
