"""A live table of real pages: a GM and players, each on a device of their own."""

import asyncio
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Page, expect

from tests.support.browser import ready
from tests.support.page import fill, open_example, reload, tap

IDLE = 25_000  # ms: a broker drops a silent client after one and a half keep-alives of 15 s

# What every screen must agree on, once foes show exact numbers.
_SHOWN = """() => ({
  round: document.querySelector("#bar small").firstChild.textContent.trim(),
  heroes: [...document.querySelectorAll(".chip")].map((chip) => chip.ariaLabel),
  foes: [...document.querySelectorAll(".card .head")].map((head) => head.querySelector(".gauge").textContent),
  ending: document.querySelector("#hand h2")?.textContent ?? "",
})"""


class Link:
    """A loopback port in front of a relay, for one device's Wi-Fi to be cut."""

    def __init__(self, relay: str) -> None:
        self._relay, self.up, self._writers = urlsplit(relay), True, set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        opening = asyncio.start_server(self._serve, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(opening, self._loop).result()
        self.port = self._server.sockets[0].getsockname()[1]

    async def _serve(self, reader, writer):
        async def pipe(source, sink):
            with suppress(OSError):
                while data := await source.read(65536):
                    sink.write(data)
            sink.close()

        self._writers.add(writer)
        with suppress(OSError):
            if self.up:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._relay.port)
                await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))
        writer.close()

    def cut(self) -> None:
        self.up = False
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.close)

    def carry(self, page: Page) -> None:
        """Send this page's connections to the relay through here."""
        page.add_init_script(
            f"""window.WebSocket = class extends WebSocket {{
              constructor(url, ...rest) {{
                super(url.replace(":{self._relay.port}", ":{self.port}"), ...rest);
              }}
            }}"""
        )

    def close(self) -> None:
        self.cut()
        self._loop.call_soon_threadsafe(self._server.close)


def go_live(gm: Page, url: str, example: str, relay: str) -> str:
    """Gives the join link."""
    open_example(gm, url, example)
    tap(gm, "Share", "Exact numbers", "Go live")
    fill(gm, {"Address": relay})
    tap(gm, "Go live")
    expect(gm.get_by_role("img", name="QR code")).to_be_visible()
    tap(gm, "Back")
    link = gm.input_value("#link")
    tap(gm, "Close")
    expect_mark(gm, "Live")
    return link


def join(player: Page, link: str, hero: str) -> Page:
    player.goto(link)
    ready(player)
    player.locator("#hand").get_by_role("button", name=hero, exact=True).click()
    expect(player.get_by_text("Which hero is yours?")).to_be_hidden()
    return player


def expect_mark(page: Page, mark: str) -> None:
    expect(page.locator("#bar small span")).to_have_text(mark, timeout=30_000)


def in_step(*pages: Page) -> dict:
    deadline = time.monotonic() + 20
    while True:
        first, *others = (page.evaluate(_SHOWN) for page in pages)
        if all(other == first for other in others):
            return first
        assert time.monotonic() < deadline, (first, others)
        pages[0].wait_for_timeout(30)


def play_out(gm: Page, players: dict[str, Page], taps: int = 800) -> str:
    """Each player taps for their own hero, and the GM for the rest. Gives the ending, if it is reached."""
    for _ in range(taps):
        if ending := in_step(gm, *players.values())["ending"]:
            return ending
        asked = gm.locator("#line").get_attribute("data-who")
        page = players.get(gm.locator(".summary b").inner_text() if asked is None else asked, gm)
        expect(page.locator("#line p")).to_have_text(gm.locator("#line p").text_content())
        page.locator("#hand .summary" if asked is None else "#hand[data-pad]").wait_for()
        before, main = page.inner_html("#screen"), page.locator("#hand [data-main]")
        (main if main.count() else page.locator("#hand button")).first.click()
        page.wait_for_function("(was) => document.getElementById('screen').innerHTML != was", arg=before)
        assert not page.get_by_role("alert").all_inner_texts()
    return ""


def troubled_evening(phones, url: str, broker, example: str) -> None:
    """A GM and three players finish a fight through a cut-off, a restart, reloads and an idle spell."""
    gm, wifi = phones(), Link(broker.address)
    link = go_live(gm, url, example, broker.address)
    names = [label.split(",")[0] for label in gm.evaluate(_SHOWN)["heroes"]][:3]
    pages = [phones() for _ in names]
    wifi.carry(pages[0])
    players = {name: join(page, link, name) for name, page in zip(names, pages, strict=True)}
    first = pages[0]

    while not first.locator(".summary").count():
        play_out(gm, players, taps=1)
    first.locator(".chip").first.click()
    tap(first, "Real dice")
    expect(first.locator(".sheet [aria-pressed=true]")).to_have_text("Real dice")
    tap(first, "Close", "Attack")
    first.locator("#hand[data-pad]").wait_for()
    wanted = gm.inner_text("#line")
    wifi.cut()
    expect_mark(first, "Reconnecting")
    tap(first, "Roll for me")
    first.wait_for_timeout(1200)
    assert gm.inner_text("#line") == wanted
    wifi.up = True
    expect(gm.locator("#line")).not_to_have_text(wanted, use_inner_text=True)
    play_out(gm, players, taps=4)

    broker.stop()
    for page in (gm, *pages):
        expect_mark(page, "Reconnecting")
    gm.locator(".chip").last.click()
    tap(gm, "Damage", 1)  # the GM plays on
    broker.start()
    for page in (gm, *pages):
        expect_mark(page, "Live")
    in_step(gm, *pages)

    for page in (gm, pages[1]):
        expect_mark(reload(page), "Live")
    play_out(gm, players, taps=2)

    sockets = []
    for page in (gm, *pages):
        page.on("websocket", lambda socket: sockets.append(socket))
    gm.wait_for_timeout(IDLE)
    assert not sockets, "A connection was lost while the table was idle"

    assert play_out(gm, players)
    assert not any(page.get_by_role("dialog").count() for page in (gm, *pages))
    wifi.close()
