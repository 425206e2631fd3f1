"""A new build is published while the old one is in use."""

import shutil

import pytest

from build import build
from tests.support.browser import ready, run_python
from tests.support.offline import NETWORK_ERRORS, saved, until
from tests.support.server import cut_short
from tests.support.tree import copy_tree
from throng.host.site import bundles


@pytest.fixture(scope="session")
def newer(site, tmp_path_factory):
    """The same runtime, with a changed app, stylesheet and script bundle."""
    folder = tmp_path_factory.mktemp("newer")
    tree = copy_tree(folder / "tree")
    (tree / "py/throng/newer.py").write_text("")
    (tree / "static/css/zz.css").write_text(":root { --newer: 1; }")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(bundles.SCRIPT_BUNDLES, "live", "window.newerBundle = true;")
        build(folder / "site", tree)
    return folder / "site"


@pytest.fixture(autouse=True)
def network_may_fail(errors):
    errors.allow(*NETWORK_ERRORS)


def version(page):
    """Which build the tab runs. Its Python, its styles and a bundle loaded now must all agree."""
    code = """
        import importlib.util, js
        from throng.ui.bundles import need
        await need("live")
        result = [
            bool(importlib.util.find_spec("throng.newer")),
            bool(js.getComputedStyle(js.document.body).getPropertyValue("--newer")),
            hasattr(js, "newerBundle"),
        ]
    """
    (is_newer,) = set(run_python(ready(page), code))
    return "new" if is_newer else "old"


def visit(page, url):
    page.goto(url)
    saved(page)
    return page


def come_back(page):
    """The phone is picked up again, which is when the app looks for an update."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def offered(page, expected=True):
    until(page, "offline.update_waiting()", expected)


def take_update(page):
    offered(page)
    with page.expect_navigation():
        run_python(
            page,
            "import asyncio, throng.ui.offline as o; asyncio.get_event_loop().call_later(0.1, o.take_update)",
        )
    saved(page)


def await_install(page):
    """Look for an update, and return how its install ended."""
    return page.evaluate("""async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing ?? registration.waiting;
        while (worker?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 20));
        return worker?.state ?? "redundant";
    }""")


def test_an_update_waits_to_be_taken_and_downloads_only_what_changed(page, server, site, newer):
    visit(page, server.url).evaluate("window.untouched = true")
    offered(page, False)
    server.root = newer
    server.requests.clear()
    come_back(page)
    offered(page)
    assert page.evaluate("window.untouched")
    page.reload()
    assert version(page) == "old"

    take_update(page)
    assert version(page) == "new"
    offered(page, False)
    assets = [path for path in server.requests if path.startswith("/assets/")]
    assert len(assets) == 3
    assert not [path for path in assets if (site / path[1:]).exists()]
    assert len(page.evaluate("caches.keys()")) == 1
    server.stop()
    page.reload()
    assert version(page) == "new"


def test_a_second_tab_keeps_its_own_build_until_it_takes_the_update(page, context, server, newer):
    visit(page, server.url)
    other = visit(context.new_page(), server.url)
    other.evaluate("window.untouched = true")
    server.root = newer
    come_back(page)
    take_update(page)
    server.stop()
    assert (version(page), version(other)) == ("new", "old")
    assert other.evaluate("window.untouched")
    take_update(other)
    assert version(other) == "new"


def wrong_bytes(request):
    request.send_response(200)
    request.end_headers()
    request.wfile.write(b"<h1>Log in to use this Wi-Fi</h1>")


@pytest.mark.parametrize("fault", [cut_short, wrong_bytes])
def test_a_half_downloaded_update_leaves_the_old_build_working_offline(page, server, newer, fault):
    visit(page, server.url)
    server.root = newer
    server.faults[".pack"] = fault
    assert await_install(page) == "redundant"
    server.stop()
    page.reload()
    saved(page)
    assert version(page) == "old"
    offered(page, False)

    server.faults.clear()
    server.start()
    come_back(page)
    take_update(page)
    assert version(page) == "new"


def test_a_new_worker_is_not_installed_with_the_old_page(page, server, site, newer, tmp_path):
    visit(page, server.url)
    server.root = shutil.copytree(newer, tmp_path / "half-published")
    shutil.copy(site / "index.html", server.root)
    assert await_install(page) == "redundant"


def test_retry_takes_an_update_when_the_saved_build_cannot_start(page, server, newer, errors):
    errors.allow("ModuleNotFoundError")
    visit(page, server.url)
    page.evaluate("""async () => {
        const { files } = JSON.parse(document.getElementById("build").textContent);
        const cache = await caches.open((await caches.keys())[0]);
        await cache.put(files["app.pack"].url, new Response("{0")); // an empty pack
    }""")
    server.root = newer
    assert await_install(page) == "installed"
    page.reload()
    assert "could not start" in page.get_by_role("alert").inner_text()
    page.get_by_role("button", name="Retry").tap()
    assert version(page) == "new"


@pytest.mark.parametrize("paths", [("a/", "b/"), ("", "inner/")])
def test_two_copies_on_one_origin_leave_each_other_alone(page, server, site, newer, tmp_path, paths):
    updated, other = paths
    server.root = tmp_path
    for path in paths:
        shutil.copytree(site, tmp_path / path, dirs_exist_ok=True)
        visit(page, server.url + path)
    shutil.copytree(newer, tmp_path / updated, dirs_exist_ok=True)
    take_update(visit(page, server.url + updated))
    server.stop()
    assert version(visit(page, server.url + other)) == "old"
    offered(page, False)
    assert version(visit(page, server.url + updated)) == "new"
