"""Make the README's picture: uv run docs/screenshot.py"""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from build import build  # noqa: E402
from tests.support.browser import PHONE, launch_options  # noqa: E402
from tests.support.page import open_example, tap  # noqa: E402
from tests.support.server import Server  # noqa: E402

SCENES = [
    ("dark", "skeleton-mob", ["Attack"]),
    ("dark", "skeleton-mob", ["Attack", 20, "Double the total", 5, 4]),
    ("light", "mixed", []),
]
SCALE, GAP = 2, 32


def main() -> None:
    shots = []
    with tempfile.TemporaryDirectory() as site, sync_playwright() as playwright:
        build(Path(site))
        browser = playwright.chromium.launch(**launch_options())
        with Server(Path(site)) as server:
            for theme, example, taps in SCENES:
                page = browser.new_page(**PHONE, color_scheme=theme, device_scale_factor=SCALE)
                tap(open_example(page, server.url, example), *taps)
                page.mouse.move(0, 0)
                shots.append(Image.open(BytesIO(page.screenshot(animations="disabled"))))
    width, height = shots[0].size
    sheet = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * (width + GAP), 0))
    sheet.quantize(128).save(ROOT / "docs/screenshot.png", optimize=True)


if __name__ == "__main__":
    main()
