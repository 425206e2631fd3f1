"""Loading: the first visit, its failures, and starting with no network."""

import re
import threading
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready, run_python
from tests.support.offline import NETWORK_ERRORS, offline_status, saved
from tests.support.page import button
from tests.support.server import Server, cut_short, not_found


def test_after_one_visit_it_starts_with_the_server_gone_and_has_its_bundles(page, server, errors):
    errors.allow(*NETWORK_ERRORS)
    page.goto(server.url)
    saved(page)
    server.stop()
    page.goto(server.url + "index.html?from=chat")
    saved(page)
    code = """
        import js
        from throng.ui.bundles import need
        for name in ["qr", "sheets", "live", "qr"]:
            await need(name)
        import charset_normalizer, segno
        text = "Крысы идут по мосту, и герои ждут их у ворот старого замка."
        result = [
            segno.make_qr("throng").svg_inline()[:4],
            str(charset_normalizer.from_bytes(text.encode("cp1251")).best()) == text,
            js.noble.sha256(js.Uint8Array.new(0)).to_bytes().hex()[:8],
            js.mqtt.connect.typeof,
        ]
    """
    assert run_python(page, code) == ["<svg", True, "e3b0c442", "function"]


def test_it_works_under_a_sub_path_and_asks_nothing_of_other_origins(page, context, server, site, errors):
    errors.allow(*NETWORK_ERRORS)
    server.root = site.parent
    url = f"{server.url}{site.name}/"
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    saved(page)
    server.stop()
    page.reload()
    ready(page)
    assert requests
    assert [request for request in requests if not request.startswith((url, "data:", "blob:"))] == []


def test_a_first_visit_downloads_no_asset_twice(page, site):
    with Server(site, http_cache=True) as server:
        page.goto(server.url)
        saved(page)
    assert [
        path for path, count in Counter(server.requests).items() if count > 1 and "/assets/" in path
    ] == []


def test_the_big_files_come_once_even_if_the_host_forbids_caching(page, server):
    page.goto(server.url)
    saved(page)
    big = [path for path in server.requests if path.endswith(".wasm") or "/runtime." in path]
    assert len(big) == 2


def test_it_starts_on_a_host_that_does_not_know_the_wasm_type(page, server):
    def as_plain_bytes(request):
        request.extensions_map = {".wasm": "application/octet-stream"}
        request.copyfile(file := request.send_head(), request.wfile)
        file.close()

    server.faults[".wasm"] = as_plain_bytes
    page.goto(server.url)
    assert run_python(ready(page), "result = 1 + 1") == 2


def test_progress_follows_the_bytes(page, server):
    go_on = threading.Event()

    def pause_half_way(request):
        with request.send_head() as file:
            request.wfile.write(file.read(5_000_000))
            go_on.wait(30)
            request.wfile.write(file.read())

    server.faults[".wasm"] = pause_half_way
    page.goto(server.url)
    expect(page.locator("#boot-note")).to_have_text(re.compile(r"Downloading… [67]\d%"))
    assert 0.6 <= page.get_by_role("progressbar").evaluate("bar => bar.value") < 0.8
    go_on.set()
    expect(ready(page).locator("#boot")).to_have_count(0)


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        (".wasm", cut_short),
        (".wasm", not_found),
        ("/runtime.", cut_short),
        (".mjs", cut_short),
        ("/core-", not_found),
        ("/boot.", not_found),
        (".css", not_found),
    ],
)
def test_a_failed_load_says_so_and_retry_keeps_the_link(page, server, errors, file, fault):
    errors.allow(*NETWORK_ERRORS)
    server.faults[file] = fault
    page.goto(server.url + "#example=skeleton-mob")
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    assert page.url.endswith("#example=skeleton-mob")
    server.faults.clear()
    page.get_by_role("button", name="Retry").tap()
    saved(page)


def test_a_start_that_never_ends_says_so_and_offers_a_retry(page, site_url):
    page.clock.install()
    page.add_init_script(
        "if (!sessionStorage.asked) IDBFactory.prototype.open = () => (sessionStorage.asked = {})"
    )
    page.goto(site_url)
    page.wait_for_function("sessionStorage.asked", timeout=60_000)
    page.clock.fast_forward(31_000)
    expect(page.get_by_role("alert")).to_contain_text("taking too long")
    page.get_by_role("button", name="Retry").tap()
    expect(button(ready(page), "New fight")).to_be_visible()


def test_a_failure_to_save_is_reported_and_mended_when_the_network_returns(page, server, errors):
    errors.allow(*NETWORK_ERRORS)
    server.faults["/qr."] = not_found
    page.goto(server.url)
    offline_status(page, "failed")
    server.faults.clear()
    page.evaluate("dispatchEvent(new Event('online'))")
    saved(page)


def test_a_wiped_cache_is_filled_again(page, server, errors):
    errors.allow(*NETWORK_ERRORS)
    page.goto(server.url)
    saved(page)
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name); }")
    page.reload()
    saved(page)
    server.stop()
    page.reload()
    ready(page)


@pytest.mark.parametrize(("bundle", "use"), [("qr", "import segno"), ("live", "import js; js.mqtt")])
def test_on_plain_http_a_bundle_that_failed_can_be_asked_for_again(page, server, errors, bundle, use):
    errors.allow(*NETWORK_ERRORS)
    page.goto(server.lan_url)
    offline_status(page, "unsupported")
    need = f"from throng.ui.bundles import need\nawait need({bundle!r})\n{use}"
    server.faults[f"/{bundle}."] = cut_short
    with pytest.raises(AssertionError, match="BundleError"):
        run_python(page, need)
    server.faults.clear()
    run_python(page, need)


def test_python_starts_with_storage_blocked(page, site_url):
    page.add_init_script(
        "IDBFactory.prototype.open = () => { throw new DOMException('No', 'SecurityError'); }"
    )
    page.goto(site_url)
    assert ready(page).evaluate("indexedDB instanceof IDBFactory")


def test_pyscript_does_not_write_out_its_package_at_the_start(page, site_url):
    page.goto(site_url)
    ready(page)
    interpreter = """async () => {
        const { files } = JSON.parse(document.getElementById("build").textContent);
        const pyodide = await (await import(`./${files["boot.js"].url}`)).loadPyodide();
        const origin = pyodide.runPython("import sys; sys.modules['pyscript'].__file__");
        return [pyodide.FS.readdir(".").includes("pyscript"), origin];
    }"""
    assert page.evaluate(interpreter) == [False, "/packs/pyscript/__init__.pyc"]


def test_it_can_be_installed(page, context, site_url):
    page.goto(site_url)
    saved(page)
    problems = context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}


def test_every_shipped_module_imports_and_rare_paths_find_theirs(page, site_url):
    page.goto(site_url)
    code = """
        import _packs, importlib
        from throng.ui.bundles import need

        def import_all():
            for path in [path for path in _packs.files if path.endswith(".pyc")]:
                name = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
                try:
                    importlib.import_module(name)
                except ImportError as error:
                    result.add(f"{name}: {error}")

        import datetime, jinja2, pkgutil, re, traceback, warnings
        datetime.datetime.strptime("2026", "%Y")
        assert int("9" * 4000) ** 40 // 10 ** 70000
        b"\\xef\\xbb\\xbfa".decode("utf-8" + "-sig"), "é".encode("cp" + "1252")
        re.sub("(a)", r"\\1", "a")
        with warnings.catch_warnings(record=True):
            warnings.warn("careful")
        assert pkgutil.get_data("throng.ui", "views.pyc")
        for mistake in [lambda: re.compil, lambda: jinja2.Template("{{ 1 / 0 }}").render()]:
            try:
                mistake()
            except (AttributeError, ZeroDivisionError):
                assert "Error" in traceback.format_exc()

        result = set()
        import_all()
        await need("qr")
        import_all()
        await need("sheets")
        import_all()
        result = sorted(result)
    """
    failures = run_python(ready(page), code)
    windows_only = ("encodings.mbcs:", "encodings.oem:")
    assert [failure for failure in failures if not failure.startswith(windows_only)] == []
