"""A live table of real pages: a GM and players, each on a device of their own."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from playwright.sync_api import Page, expect

from tests.support.browser import ready
from tests.support.page import fill, load_dice, open_example, reload, tap

IDLE = 25_000  # ms: a broker drops a silent client after one and a half keep-alives of 15 s

# What every screen must agree on, once foes show exact numbers.
_SHOWN = """() => ({
  round: document.querySelector("#bar small").firstChild.textContent.trim(),
  heroes: [...document.querySelectorAll(".chip")].map((chip) => chip.ariaLabel),
  foes: [...document.querySelectorAll(".card .head")].map((head) => head.querySelector(".gauge").textContent),
  ending: document.querySelector("#hand h2")?.textContent ?? "",
})"""
# It changes with every tap that the GM's device takes, and not with the state of the connection.
_PLAY = """[document.querySelector("#bar small").firstChild.textContent,
  ...[...document.querySelectorAll("#party, .foes, .tray")].map((part) => part.innerHTML)].join()"""


class Link:
    """A loopback port in front of a relay, for one device's Wi-Fi to be cut or stalled."""

    def __init__(self, relay: str) -> None:
        self._relay, self.up, self._writers = urlsplit(relay), True, set()
        self._loop, self._flowing = asyncio.new_event_loop(), asyncio.Event()
        self._flowing.set()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        opening = asyncio.start_server(self._serve, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(opening, self._loop).result()
        self.port = self._server.sockets[0].getsockname()[1]

    async def _serve(self, reader, writer):
        async def pipe(source, sink):
            with suppress(OSError):
                while data := await source.read(65536):
                    await self._flowing.wait()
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

    @contextmanager
    def stalled(self):
        """Nothing passes meanwhile, and nothing is lost."""

        async def stall():
            self._flowing.clear()

        asyncio.run_coroutine_threadsafe(stall(), self._loop).result()
        yield
        self._loop.call_soon_threadsafe(self._flowing.set)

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


def go_live(gm: Page, url: str, example: str, relay: str, exact: bool = True) -> str:
    """Gives the join link. The app's dice, which are all rolled on the GM's device, are seeded."""
    load_dice(open_example(gm, url, example))
    tap(gm, "Share", "Exact numbers" if exact else "Only their state", "Go live")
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


@contextmanager
def taken(gm: Page):
    """Wait until the GM's device has taken the tap. A player's own screen moves on sooner."""
    before = gm.evaluate(_PLAY)
    yield
    gm.wait_for_function(f"(was) => {_PLAY} != was", arg=before)


def play_out(gm: Page, players: dict[str, Page], taps: int = 800) -> str:
    """Each player taps for their own hero, and the GM for the rest. Gives the ending, if it is reached."""
    for _ in range(taps):
        if ending := in_step(gm, *players.values())["ending"]:
            return ending
        asked = gm.locator("#line").get_attribute("data-who")
        page = players.get(gm.locator(".summary b").inner_text() if asked is None else asked, gm)
        expect(page.locator("#line p")).to_have_text(gm.locator("#line p").text_content())
        page.locator("#hand .summary" if asked is None else "#hand[data-pad] button").first.wait_for()
        main = page.locator("#hand [data-main]")
        with taken(gm):
            (main if main.count() else page.locator("#hand button")).first.click()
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

    while gm.locator(".summary b").all_inner_texts() != names[:1]:
        assert not play_out(gm, players, taps=1)
    first.locator(".chip").first.click()
    for choice in ("App dice", "Real dice"):  # one of them is a change, whichever the hero began with
        tap(first, choice)
        expect(first.locator(".sheet [aria-pressed=true]")).to_have_text(choice)
    tap(first, "Close", "Attack")
    expect(gm.locator("#line")).to_have_attribute("data-who", names[0])
    wanted = gm.inner_text("#line")
    expect(first.locator("#line")).to_have_text(wanted, use_inner_text=True)
    wifi.cut()
    expect_mark(first, "Reconnecting")
    tap(first, "Roll for me")
    with first.expect_websocket():  # it has tried again, in vain
        expect(first.get_by_text("Waiting for the GM's device")).to_be_visible()
    assert gm.inner_text("#line") == wanted
    with taken(gm):
        wifi.up = True
    assert not play_out(gm, players, taps=4)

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
    load_dice(gm)
    assert not play_out(gm, players, taps=2)

    sockets = []
    for page in (gm, *pages):
        page.on("websocket", lambda socket: sockets.append(socket))
    gm.wait_for_timeout(IDLE)
    assert not sockets, "A connection was lost while the table was idle"

    assert play_out(gm, players)
    assert not any(page.get_by_role("dialog").count() for page in (gm, *pages))
    wifi.close()
