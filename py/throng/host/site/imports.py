"""Works out which modules the shipped code can reach, so that the rest can be left out."""

import ast
from collections.abc import Callable, Iterable, Iterator
from encodings import normalize_encoding
from encodings.aliases import aliases
from importlib.util import resolve_name

# Imports that no import statement shows, because C code makes them or the name is computed.
HIDDEN = {
    "builtins": ["_pylong", "annotationlib", "copyreg", "linecache", "traceback", "typing", "warnings"],
    "_datetime": ["_strptime"],
    "_decimal": ["numbers", "collections.abc"],
    "_elementtree": ["xml.etree.ElementPath", "copy"],
    "_pickle": ["_compat_pickle", "functools"],
    "time": ["_strptime"],
    "xml.sax": ["xml.sax.expatreader"],
}

# Tools for a terminal, which libraries import for their command lines, self-tests, help() and breakpoint().
# The build refuses an app that imports one.
LEFT_OUT = {"_pyrepl", "argparse", "doctest", "getopt", "pdb", "pydoc", "rlcompleter", "test", "unittest"}

# Import statements that cannot run in the page. The app still gets these modules if it imports them.
NEVER_RUN = {
    # Another operating system, other processes, or a fallback for a C module that Pyodide has.
    "asyncio": ["asyncio.windows_events"],
    "asyncio.events": ["asyncio.windows_events"],
    "concurrent.futures": ["concurrent.futures.interpreter", "concurrent.futures.process"],
    "datetime": ["_pydatetime"],
    # Installed packages, archives and URLs to open, of which the page has none.
    "importlib._bootstrap_external": ["importlib.metadata", "importlib.readers"],
    "markupsafe": ["importlib.metadata"],
    "pathlib": ["urllib.request"],
    "pyodide._package_loader": ["tarfile"],
    "shutil": ["tarfile"],
    "xml.sax.saxutils": ["urllib.request"],
    "zipimport": ["importlib.readers"],
    # A self-test.
    "random": ["statistics"],
}

# Codecs that are shipped even if no code spells out their names.
COMMON_CODECS = ("ascii", "cp437", "cp1252", "latin_1", "raw_unicode_escape", "unicode_escape", "utf_")


def imports_in(tree: ast.AST, package: str) -> Iterator[tuple[str, bool]]:
    """Every name imported, at any depth, and whether it must be a module (`from a import b` need not)."""
    match tree:
        case ast.If(test=test, orelse=otherwise) if never_true(test):
            children: Iterable[ast.AST] = otherwise
        case _:
            children = ast.iter_child_nodes(tree)
    match tree:
        case ast.Import(names=names):
            yield from ((alias.name, True) for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            base = resolve_name("." * level + (module or ""), package)
            yield base, True
            yield from ((f"{base}.{alias.name}", False) for alias in names)
        case ast.Call(
            func=ast.Name(id="__import__" | "import_module") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(name)), *_],
        ) if not name.startswith("."):
            yield name, True
        case (
            ast.Call(func=ast.Attribute(attr="encode" | "decode"), args=[ast.Constant(value=str(codec)), *_])
            | ast.keyword(arg="encoding", value=ast.Constant(value=str(codec)))
        ):
            codec = normalize_encoding(codec.lower())
            yield f"encodings.{aliases.get(codec, codec)}", False
    for child in children:
        yield from imports_in(child, package)


def never_true(test: ast.expr) -> bool:
    match test:
        case ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"):
            return True
        case ast.Compare(ast.Name(id="__name__"), [ast.Eq()], [ast.Constant(value="__main__")]):
            return True
    return False


def reachable(roots: Iterable[str], imports_of: Callable[[str], Iterable[str]]) -> set[str]:
    found: set[str] = set()
    queue = list(roots)
    while queue:
        name = queue.pop()
        if name and name not in found and name.partition(".")[0] not in LEFT_OUT:
            found.add(name)
            skipped = tuple(f"{module}." for module in NEVER_RUN.get(name, []))
            queue += [imported for imported in imports_of(name) if not f"{imported}.".startswith(skipped)]
            queue += [name.rpartition(".")[0], *HIDDEN.get(name, [])]
    return found
