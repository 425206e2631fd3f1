"""What a visit costs to download."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from throng.host.site.bundles import PYTHON_BUNDLES, SCRIPT_BUNDLES


def needed_for_first_fight(site: Path) -> list[Path]:
    """Every file but the bundles, which load on first use, and the licence notices."""
    later = {*PYTHON_BUNDLES, *SCRIPT_BUNDLES, "licences"}
    return [path for path in site.rglob("*") if path.is_file() and path.name.partition(".")[0] not in later]


def gzipped_size(paths: Iterable[Path]) -> int:
    """At level 6, which is what hosts use."""
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)
