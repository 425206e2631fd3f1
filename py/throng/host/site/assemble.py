"""Puts the site together. Every file under assets/ has a hash of its content in its name."""

import base64
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path

from jinja2 import BaseLoader, Environment, FileSystemLoader, StrictUndefined

from throng.host.folder import HOST_FILE, check_target, host_file, write
from throng.host.site import licences, vendor
from throng.host.site.bundles import PYTHON_BUNDLES, SCRIPT_BUNDLES
from throng.host.site.bytecode import compile_templates
from throng.host.site.packs import python_files
from throng.host.site.rule_pages import rule_pages
from throng.host.site.sources import Files
from throng.host.site.workshop import Workshop, digest
from throng.live.messages import Relay

MORPHDOM = 'import morphdom from "morphdom"; window.morphdom = morphdom;'


class Site:
    def __init__(self) -> None:
        self.files: Files = {}
        self.urls: dict[str, str] = {}  # an asset's plain name: its address in the site

    def add(self, name: str, content: bytes) -> str:
        stem, _, suffix = name.rpartition(".")
        url = self.urls[name] = f"assets/{stem}.{digest(content)[:12]}.{suffix}"
        self.files[url] = content
        return url

    def add_modules(self, names: list[str], modules: Files) -> None:
        """Modules that import each other keep their file names, in a folder with the hash."""
        folder = f"assets/{digest(*modules.values())[:12]}"
        for name, (file, content) in zip(names, modules.items(), strict=True):
            self.urls[name] = f"{folder}/{file}"
            self.files[self.urls[name]] = content


def build_site(
    root: Path, out: Path, environment: Callable[[BaseLoader], Environment], relay: Relay | None
) -> None:
    """Build the tree at `root` into `out`. `environment` makes the Jinja2 settings of the app's views."""
    check_target(out)
    shop = Workshop(root)
    static = root / "static"
    site = Site()

    templates = compile_templates(environment(FileSystemLoader(root / "templates")), root / "templates")
    pages = rule_pages(root / "docs/rules")
    for name, content in (vendor.pyodide(shop) | python_files(shop, templates | pages)).items():
        site.add(name, content)
    site.add_modules(["pyscript.js", "pyscript-error.js"], vendor.pyscript(shop))
    site.add("morphdom.js", vendor.script(shop, MORPHDOM))
    for name, entry in SCRIPT_BUNDLES.items():
        site.add(f"{name}.js", vendor.script(shop, entry))
    for path in [static / "boot.js", static / "early.js", *sorted((static / "icons").iterdir())]:
        site.add(path.name, path.read_bytes())
    css = stylesheet(shop, site)
    site.add("app.css", css)
    site.files["licences.txt"] = licences.notices(shop)
    site.files["manifest.webmanifest"] = fill(static / "manifest.webmanifest", urls=site.urls)

    main = (root / "py/main.py").read_text("utf-8")
    hashes = {url: digest(content) for url, content in sorted(site.files.items())}
    shell = [(root / "index.html").read_bytes(), (static / "sw.js").read_bytes(), main.encode()]
    build = digest(json.dumps(hashes).encode(), *shell, Path(__file__).read_bytes())[:12]
    facts = {
        "id": build,
        "files": {name: {"url": url, "size": len(site.files[url])} for name, url in site.urls.items()},
        "bundles": {name: site.urls[f"{name}.pack"] for name in PYTHON_BUNDLES}
        | {name: site.urls[f"{name}.js"] for name in SCRIPT_BUNDLES},
        "icons": re.findall(r"^\.(i-[\w-]+)", css.decode(), re.MULTILINE),
        "lock": vendor.pyodide_lock(shop),
    }
    site.files["index.html"] = fill(root / "index.html", urls=site.urls, build=facts, main=main)
    preamble = f"const BUILD = {json.dumps({'id': build, 'hashes': hashes}, indent=2)};\n\n"
    site.files["sw.js"] = preamble.encode() + (static / "sw.js").read_bytes()
    site.files[HOST_FILE] = host_file()  # the host may replace it, so it is neither hashed nor cached
    write(site.files, out, relay)


def stylesheet(shop: Workshop, site: Site) -> bytes:
    parts = []
    for family, package, weight in vendor.FONTS:
        url = site.add(f"{package}-{weight}.woff2", vendor.font(shop, package, weight))
        parts.append(
            f'@font-face {{ font-family: "{family}"; font-weight: {weight}; font-display: swap; '
            f'src: url("{url.removeprefix("assets/")}") format("woff2"); }}'
        )
    sheets = [shop.root / "static/boot.css", *sorted((shop.root / "static/css").glob("*.css"))]
    return "\n".join(parts + [path.read_text("utf-8") for path in sheets]).encode()


def fill(path: Path, **values: object) -> bytes:
    settings = Environment(undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True)
    return settings.from_string(path.read_text("utf-8")).render(values, script_hash=script_hash).encode()


def script_hash(script: str) -> str:
    """How a Content-Security-Policy names an inline script."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
