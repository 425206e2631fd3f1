"""Imports modules from packs. The build compiles this file into the runtime, as `_packs`.

A pack is a marshalled dict from paths to bytes. zipimport would parse a directory in Python, then
open the archive and unmarshal twice for each module. This runs before the standard library can be
imported, so it uses only what is built into the interpreter.
"""

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

ROOT = "/packs/"
files: dict[str, bytes] = {}


def mount(pack: bytes) -> None:
    files.update(marshal.loads(pack))


class PackImporter:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        is_package = f"{stem}/__init__.pyc" in files
        file = f"{stem}/__init__.pyc" if is_package else f"{stem}.pyc"
        if file not in files:
            return None
        spec = ModuleSpec(name, self, origin=ROOT + file, is_package=is_package)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Ask for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self.get_data(str(module.__file__))), module.__dict__)

    def get_data(self, path: str) -> bytes:
        """What `pkgutil.get_data` calls."""
        try:
            return files[os.path.normpath(path).removeprefix(ROOT)]
        except KeyError:
            raise FileNotFoundError(path) from None


def install() -> None:
    """Mount the packs that boot.js left in the file system."""
    for name in os.listdir(ROOT):
        with open(ROOT + name, "rb") as pack:
            mount(pack.read())
        os.remove(ROOT + name)
    sys.meta_path.insert(-1, PackImporter())  # after built-in and frozen modules, before sys.path
