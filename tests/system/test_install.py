"""Throng as a user installs it: with plain pip, in a clean environment, and then run with no Node."""

import os
import shutil
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from build import ROOT
from tests.support.command import LAN, run, serving
from tests.support.page import field, member_hp, open_example, tap
from tests.support.tree import contents


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def only(scripts: Path) -> dict[str, str]:
    """An environment with no Node and no C compiler."""
    return os.environ | {"PATH": str(scripts), "PYTHONPATH": ""}


@pytest.fixture
def checkout(tmp_path):
    """A repository of the tree as it stands, with nothing built or installed in it."""
    to = tmp_path / "checkout"
    for name in succeed("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (to / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, to / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "Throng"]):
        succeed("git", *step, cwd=to)
    return to


@pytest.fixture
def scripts(tmp_path):
    venv.create(tmp_path / "clean", with_pip=True, symlinks=True)
    return tmp_path / "clean/bin"


def check_installed(scripts, site, phones, folder):
    alone = {"env": only(scripts), "cwd": folder}
    succeed(scripts / "pip", "check", **alone)
    installed = succeed(scripts / "pip", "freeze", **alone).lower()
    assert not [tool for tool in ("filelock", "hatchling", "jinja2") if tool in installed]

    succeed(scripts / "throng", "export", "exported", **alone)
    ours, theirs = contents(site), contents(folder / "exported")
    assert [path for path in ours.keys() | theirs.keys() if ours.get(path) != theirs.get(path)] == []

    with serving(scripts / "throng", *LAN, **alone) as served:
        page = open_example(phones(), served.url, "skeleton-mob")
        tap(page, "Attack", 15, 7, 3)
        assert member_hp(page)[:5] == [1, 2, 3, 4, 8]
        tap(page, "Share", "Go live", "Back")
        expect(page.get_by_text("Players scan the code")).to_be_visible()  # the relay answered
        assert field(page, "Link").input_value().startswith(f"http://table.test:{served.port}/#live=")


def test_a_built_wheel_needs_neither_node_nor_the_checkout(checkout, scripts, site, phones, tmp_path):
    succeed(os.environ.get("UV", "uv"), "build", "--python", sys.executable, "-o", tmp_path, cwd=checkout)
    shutil.rmtree(checkout)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "throng/host/built/index.html" in archive.namelist()
    succeed(scripts / "pip", "install", "--no-cache-dir", wheel, env=only(scripts))
    check_installed(scripts, site, phones, tmp_path)


def test_an_install_from_a_git_url_builds_the_site(checkout, scripts, site, phones, tmp_path):
    succeed(scripts / "pip", "install", f"git+{checkout.as_uri()}")
    shutil.rmtree(checkout)
    check_installed(scripts, site, phones, tmp_path)


def test_with_no_node_only_an_editable_install_works_and_it_builds_no_site(checkout, scripts):
    install = (scripts / "pip", "install")
    refused = run(*install, "--no-deps", checkout, env=only(scripts))
    assert refused.returncode
    assert "The build needs Node.js 24" in refused.stderr
    succeed(*install, "--editable", checkout, env=only(scripts))
    assert f"Run `uv run build.py` in {checkout}." in run(scripts / "throng", env=only(scripts)).stderr
