"""Compiles modules and templates ahead of time, so that the phone compiles nothing."""

import ast
import marshal
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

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
        code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
        return marshal.dumps(without_columns(code)), imports

    return shop.cached(make, path.encode(), source)


def without_columns(code: CodeType) -> CodeType:
    """Keep line numbers but drop columns, which are a fifth of the download and useless without source.

    The table's format is in CPython's InternalDocs/code_objects.md.
    """
    no_columns, no_location = 0x80 | 13 << 3, 0x80 | 15 << 3
    table = bytearray()
    previous = code.co_firstlineno
    for start, end, line in code.co_lines():
        for offset in range(start, end, 16):  # an entry covers up to eight two-byte instructions
            length = min(end - offset, 16) // 2 - 1
            if line is None:
                table.append(no_location | length)
            else:
                table += bytes([no_columns | length, *signed_varint(line - previous)])
                previous = line
    constants = tuple(map(shipped_constant, code.co_consts))
    return code.replace(co_linetable=bytes(table), co_consts=constants)


def shipped_constant(value: object) -> object:
    if isinstance(value, CodeType):
        return without_columns(value)
    if isinstance(value, str) and "." in value:
        # A fresh copy. Whether a qualified name is interned, which marshal records, varies by process.
        return value[:1] + value[1:]
    return value


def signed_varint(number: int) -> Iterator[int]:
    value = -number << 1 | 1 if number < 0 else number << 1
    while value >= 64:
        yield 64 | value & 63
        value >>= 6
    yield value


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
        compiled[f"templates/{name}"] = marshal.dumps(without_columns(code))
    return compiled
