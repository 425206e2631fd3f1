"""Compiles modules and templates ahead of time, so that the phone compiles nothing."""

import ast
import marshal
from pathlib import Path

from jinja2 import Environment, TemplateSyntaxError

from throng.host import HostError
from throng.host.site.imports import imports_in
from throng.host.site.sources import Files
from throng.host.site.workshop import Workshop

# The app runs just as it does under test, and Pyodide's C code reads its own docstrings.
KEEP_DOCSTRINGS = ("throng/", "_pyodide/", "pyodide/")


def compile_module(shop: Workshop, path: str, source: bytes) -> tuple[bytes, list[tuple[str, bool]]]:
    """A module's marshalled code, and what it imports."""

    def make() -> tuple[bytes, list[tuple[str, bool]]]:
        tree = ast.parse(source, path)
        imports = list(imports_in(tree, path.rpartition("/")[0].replace("/", ".")))
        optimize = 0 if path.startswith(KEEP_DOCSTRINGS) else 2
        return marshal.dumps(compile(tree, path, "exec", dont_inherit=True, optimize=optimize)), imports

    return shop.cached(make, path.encode(), source)


def compile_templates(environment: Environment, folder: Path) -> Files:
    compiled = {}
    for path in folder.rglob("*"):
        if not path.is_file() or path.name.startswith("."):
            continue
        name = path.relative_to(folder).as_posix()
        try:
            code = environment.compile(path.read_text("utf-8"), name, f"templates/{name}")
        except TemplateSyntaxError as error:
            raise HostError(f"templates/{name}, line {error.lineno}: {error.message}") from error
        compiled[f"templates/{name}"] = marshal.dumps(code)
    return compiled
