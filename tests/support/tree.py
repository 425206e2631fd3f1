"""A copy of the source tree, to change and build."""

import shutil
from pathlib import Path

from build import ROOT

SOURCES = ["docs", "index.html", "package.json", "package-lock.json", "py", "static", "templates"]


def copy_tree(to: Path) -> Path:
    """It shares node_modules and the build cache with the real tree, so build that first."""
    to.mkdir(parents=True, exist_ok=True)
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, to / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, to / name)
    for name in ["node_modules", ".cache"]:
        (to / name).symlink_to(ROOT / name, target_is_directory=True)
    return to


def contents(site: Path) -> dict[Path, bytes]:
    return {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}
