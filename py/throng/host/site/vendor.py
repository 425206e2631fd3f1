"""What the site takes from npm packages."""

import json

from throng.host.site.sources import Files
from throng.host.site.workshop import Workshop

# Family in our CSS, npm package, weight.
FONTS = [
    ("Barlow", "barlow-semi-condensed", 500),
    ("Barlow", "barlow-semi-condensed", 700),
    ("Alegreya", "alegreya", 800),
]


def pyodide(shop: Workshop) -> Files:
    names = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
    return {name: (shop.npm / "pyodide" / name).read_bytes() for name in names}


def pyodide_lock(shop: Workshop) -> object:
    """Pyodide's package list, without the packages: the site has none to load."""
    lock = json.loads((shop.npm / "pyodide/pyodide-lock.json").read_bytes())
    return {"info": lock["info"], "packages": {}}


def pyscript(shop: Workshop) -> Files:
    """PyScript's core, then the one plugin that it loads even when index.html turns them all off."""
    dist = shop.npm / "@pyscript/core/dist"
    return {path.name: path.read_bytes() for path in [*dist.glob("core-*.js"), *dist.glob("error-*.js")]}


def font(shop: Workshop, package: str, weight: int) -> bytes:
    return (shop.npm / f"@fontsource/{package}/files/{package}-latin-{weight}-normal.woff2").read_bytes()


def script(shop: Workshop, entry: str) -> bytes:
    """`entry` and all that it imports, as one script."""
    program = f"""
        import {{ buildSync }} from "esbuild";
        const stdin = {{ contents: {json.dumps(entry)}, resolveDir: "." }};
        const built = buildSync({{ stdin, bundle: true, minify: true, target: "es2022", write: false }});
        process.stdout.write(built.outputFiles[0].contents);
    """
    return shop.cached(lambda: shop.node(program), program.encode())
