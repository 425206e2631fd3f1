"""The build: what it ships, what it leaves out, and what it refuses."""

import argparse
import importlib.metadata
import importlib.util
import inspect
import marshal
import re
import socket
import subprocess
import sys
import tomllib
from pathlib import Path
from types import CodeType

import pytest

from build import ROOT, build
from tests.support.size import gzipped_size, needed_for_first_fight
from tests.support.tree import contents, copy_tree
from throng.host import HostError
from throng.host.site.bytecode import without_columns
from throng.host.site.sources import check_magic


@pytest.fixture
def tree(site, tmp_path):
    return copy_tree(tmp_path / "tree")


def pack(site: Path, name: str) -> dict[str, bytes]:
    (path,) = site.glob(f"assets/{name}.*.pack")
    return marshal.loads(path.read_bytes())


def run_build(*arguments: object) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, ROOT / "build.py", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_the_first_fight_is_at_most_6_mb_gzipped(site):
    assert gzipped_size(needed_for_first_fight(site)) <= 6_000_000


def test_another_process_with_no_cache_in_another_folder_builds_the_same_bytes(site, tree, tmp_path):
    (tree / ".cache").unlink()
    program = "import build, pathlib, sys; build.build(*map(pathlib.Path, sys.argv[1:]))"
    subprocess.run([sys.executable, "-c", program, tmp_path / "out", tree], cwd=ROOT, check=True)
    ours, theirs = contents(site), contents(tmp_path / "out")
    assert ours.keys() == theirs.keys()
    assert [path for path in ours if ours[path] != theirs[path]] == []


def test_the_app_ships_as_bytecode_with_its_templates_and_without_the_host(site):
    app = pack(site, "app")
    assert "throng/ui/views.pyc" in app
    assert not [path for path in app if path.endswith(".py") or path.startswith("throng/host/")]
    assert {path.relative_to(ROOT).as_posix() for path in ROOT.glob("templates/**/*.html")} <= app.keys()


def test_bundles_stay_out_of_the_runtime(site):
    assert "segno/encoder.pyc" in pack(site, "qr")
    assert {"charset_normalizer/api.pyc", "encodings/koi8_r.pyc"} <= pack(site, "sheets").keys()
    assert not [path for path in pack(site, "runtime") if path.startswith(("segno", "charset_normalizer"))]


def test_new_imports_codecs_and_data_are_picked_up(site, tree, tmp_path):
    (tree / "py/throng/extra.py").write_text(
        "def late(text):\n"
        "    try:\n"
        "        return text.encode('KOI8-U')\n"
        "    except ValueError:\n"
        "        import wave\n"
    )
    (tree / "py/throng/extra.toml").write_text("a = 1")
    build(tmp_path / "out", tree)
    added = pack(tmp_path / "out", "runtime").keys() - pack(site, "runtime").keys()
    assert {"wave.pyc", "encodings/koi8_u.pyc"} <= added
    assert pack(tmp_path / "out", "app")["throng/extra.toml"] == b"a = 1"


@pytest.mark.parametrize("module", ["hypothesis", "throng.host.server", "unittest", "json.nothing"])
def test_an_import_that_would_fail_in_the_page_is_refused(tree, tmp_path, module):
    (tree / "py/throng/extra.py").write_text(f"def late():\n    import {module}\n")
    with pytest.raises(HostError, match=f"throng.extra imports {module}"):
        build(tmp_path / "out", tree)


def test_a_broken_template_is_refused_with_its_line(tree, tmp_path):
    (tree / "templates/broken.html").write_text("fine\n{% if %}")
    with pytest.raises(HostError, match=r"templates/broken\.html, line 2"):
        build(tmp_path / "out", tree)


def test_bytecode_of_another_python_is_refused():
    check_magic(importlib.util.MAGIC_NUMBER)
    with pytest.raises(HostError, match="Pyodide reads f30d0d0a"):
        check_magic(bytes.fromhex("f30d0d0a"))


def test_dropping_columns_keeps_every_line_number():
    def lines(code):
        inner = [lines(item) for item in code.co_consts if isinstance(item, CodeType)]
        return [position[0] for position in code.co_positions()], inner

    code = compile(inspect.getsource(argparse), "argparse.py", "exec")
    assert lines(without_columns(code)) == lines(code)
    assert len(marshal.dumps(without_columns(code))) < len(marshal.dumps(code))


def test_a_folder_of_other_files_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = run_build(tmp_path)
    assert done.returncode == 1
    assert "something other than a built site" in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_rebuild_drops_old_assets_and_keeps_the_hosts_files(site, tmp_path):
    build(tmp_path)
    (tmp_path / "assets/app.old.pack").write_text("old")
    (tmp_path / "CNAME").write_text("throng.example")
    build(tmp_path)
    assert contents(tmp_path).keys() == contents(site).keys() | {Path("CNAME")}


def test_a_busy_port_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = run_build(tmp_path, "--serve", "--port", port)
    assert (done.returncode, done.stderr) == (
        1,
        f"Port {port} is already in use. Choose another with --port.\n",
    )


@pytest.mark.parametrize(
    "name", ["Python", "pyodide", "@pyscript/core", "morphdom", "mqtt", "jinja2", "segno"]
)
def test_licence_notices_are_shipped(site, name):
    assert re.search(rf"^{name} \d", (site / "licences.txt").read_text("utf-8"), re.MULTILINE)


def test_every_notice_has_its_terms_and_those_inside_pyodide_are_there(site):
    notices = (site / "licences.txt").read_text("utf-8").split("=" * 79 + "\n")[1:]
    by_name = {notice.split()[0].rstrip(","): notice for notice in notices}
    assert "Mozilla Public License Version 2.0" in by_name["pyodide"]
    assert {"Emscripten", "musl", "zlib", "bzip2", "libffi", "Expat", "Zstandard"} <= by_name.keys()
    terms = re.compile("warrant|public domain|Mozilla Public", re.IGNORECASE)
    assert [name for name, notice in by_name.items() if not terms.search(notice)] == []


def test_every_installed_package_is_pinned():
    pins = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["uv"][
        "constraint-dependencies"
    ]
    installed = {
        f"{re.sub(r'[_.]', '-', package.name.lower())}=={package.version}"
        for package in importlib.metadata.distributions()
        if package.name != "throng"
    }
    assert installed - set(pins) == set()
