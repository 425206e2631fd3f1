"""Sorts the Python side of the site into packs (see importer.py)."""

import importlib.util
import io
import marshal
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from throng.host import HostError
from throng.host.site import sources
from throng.host.site.bundles import BUNDLE_WITH_ALL_CODECS, PYTHON_BUNDLES, START_LIBRARIES
from throng.host.site.bytecode import compile_module
from throng.host.site.imports import COMMON_CODECS, reachable
from throng.host.site.sources import Files, module_name
from throng.host.site.workshop import Workshop

# Modules that exist only in a running page.
FROM_THE_PAGE = {"_packs", "js", "polyscript", "pyodide_js"}
# Python needs these before it can run our importer.
FIRST_MODULES = ["encodings/__init__.py", "encodings/aliases.py", "encodings/utf_8.py"]


def python_files(shop: Workshop, templates: Files) -> Files:
    """`first.zip`, `runtime.pack`, `app.pack`, and a pack for each Python bundle."""
    runtime = sources.runtime(shop)
    app = sources.app(shop.root)
    everything = runtime.files | app
    for name in START_LIBRARIES:
        everything |= sources.library(name)
    bundles = {name: sources.library(distribution) for name, distribution in PYTHON_BUNDLES.items()}
    for files in bundles.values():
        everything |= files
    paths = {module_name(path): path for path in everything if path.endswith(".py")}

    @cache
    def compiled(name: str) -> tuple[bytes, list[tuple[str, bool]]]:
        return compile_module(shop, paths[name], everything[paths[name]])

    def imports_of(name: str) -> list[str]:
        return [imported for imported, _ in compiled(name)[1]] if name in paths else []

    def code(names: Iterable[str]) -> Files:
        return {paths[name] + "c": compiled(name)[0] for name in names if name in paths}

    def modules_in(files: Files) -> set[str]:
        return {module_name(path) for path in files if path.endswith(".py")}

    ours = modules_in(app)
    lazy = {name: modules_in(files) for name, files in bundles.items()}
    all_lazy = set().union(*lazy.values())
    codecs = {name for name in paths if name.startswith("encodings.")}
    common = {name for name in codecs if name.removeprefix("encodings.").startswith(COMMON_CODECS)}
    lazy[BUNDLE_WITH_ALL_CODECS] |= codecs
    roots = ours | common | runtime.started | {"builtins", "pyscript"}
    base = reachable(roots, lambda name: [] if name in all_lazy else imports_of(name)) - all_lazy

    present = ((base | all_lazy) & paths.keys()) | runtime.builtin | {"collections.abc", "os.path"}
    for name in sorted(ours):
        for imported, is_module in compiled(name)[1]:
            if is_module and imported not in present and imported.partition(".")[0] not in FROM_THE_PAGE:
                raise HostError(
                    f"{name} imports {imported}, which the site does not ship. See docs/build.md."
                )

    data = {path: content for path, content in app.items() if not path.endswith(".py")}
    return {
        "first.zip": first_zip(shop, runtime.files),
        "runtime.pack": pack(code(base - ours)),
        "app.pack": pack(code(ours) | data | templates),
        **{f"{name}.pack": pack(code(reachable(own, imports_of) - base)) for name, own in lazy.items()},
    }


def pack(files: Files) -> bytes:
    return marshal.dumps(dict(sorted(files.items())), 2)  # version 2 has no back-references to vary


def first_zip(shop: Workshop, stdlib: Files) -> bytes:
    """What Pyodide takes for its standard library: just enough to install the importer."""
    files = {path: stdlib[path] for path in FIRST_MODULES}
    files["_packs.py"] = Path(__file__).with_name("importer.py").read_bytes()
    files["sitecustomize.py"] = b"import _packs; _packs.install()"
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, source in files.items():
            archive.writestr(zipfile.ZipInfo(path + "c"), header + compile_module(shop, path, source)[0])
    return buffer.getvalue()
