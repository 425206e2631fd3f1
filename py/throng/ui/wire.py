"""A connection to a relay, through MQTT.js. It reconnects by itself, and promises no delivery."""

import asyncio
import os
import time
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from throng.live.messages import Relay
from throng.records import Refusal
from throng.ui.browser import options
from throng.ui.site import THIS_DEVICE

KEEP_ALIVE = 15  # seconds
TICK = 1.0
TEST_FOR = 6.0


def reachable(relay: Relay) -> None:
    """Browsers let a secure page reach ws:// only on the same device."""
    try:
        address = js.URL.new(relay.address)
    except JsException:
        raise Refusal("That is not an address.") from None
    local = address.hostname in THIS_DEVICE
    if address.protocol == "ws:" and js.location.protocol == "https:" and not local:
        raise Refusal(
            "This page came by https://, so the browser will not let it reach a ws:// relay. "
            "Use the relay's wss:// address, or open Throng from the laptop that runs “throng --lan”."
        )


class Wire:
    """Needs the "live" bundle. `on_tick` is called every second, and on each connection and loss of one."""

    def __init__(
        self,
        relay: Relay,
        topic: str,
        on_message: Callable[[bytes], object],
        on_tick: Callable[[bool], object],
    ) -> None:
        reachable(relay)
        self.connected = False
        self.fault = ""
        self._relay, self._on_tick = relay, on_tick
        self._handlers = {
            "connect": create_proxy(lambda *_: self._client.subscribe(topic, self._subscribed)),
            "message": create_proxy(lambda data: on_message(data.to_bytes())),
            "close": create_proxy(lambda *_: self._set_connected(False)),
            "error": create_proxy(lambda error: setattr(self, "fault", str(error.message))),
        }
        self._subscribed: Any = create_proxy(lambda error=None, *_: self._set_connected(not error))
        self._client: Any = self._connect()
        self._ticking = asyncio.ensure_future(self._tick())

    def _connect(self) -> Any:
        relay = self._relay
        login = {"username": relay.user, "password": relay.password} if relay.user else {}
        settings = options(
            clientId=f"throng{os.urandom(8).hex()}",
            protocolVersion=4,
            keepalive=KEEP_ALIVE,
            reconnectPeriod=1000,
            reconnectOnConnackError=True,
            connectTimeout=5000,
            resubscribe=False,
            queueQoSZero=False,
            timerVariant="native",  # its default timer needs a worker that the page's policy forbids
            **login,
        )
        client = js.mqtt.connect(relay.address, settings)
        for event, handler in self._handlers.items():
            client.on(event, js.throng.withPlainBytes(handler) if event == "message" else handler)
        return client

    def _hang_up(self, *, force: bool) -> None:
        self._client.removeAllListeners("message")
        for event, handler in self._handlers.items():
            self._client.removeListener(event, handler)
        self._client.on("error", js.Function.prototype)
        self._client.end(force)

    def _set_connected(self, connected: bool) -> None:
        if connected != self.connected:
            self.connected = connected
            self._on_tick(connected)

    async def _tick(self) -> None:
        while True:
            before = time.time()
            await asyncio.sleep(TICK)
            if time.time() - before > KEEP_ALIVE:  # the phone slept, so its socket is likely dead
                self._hang_up(force=True)
                self.connected, self._client = False, self._connect()
            self._on_tick(False)

    def publish(self, topic: str, data: bytes, *, retain: bool = False) -> None:
        if self.connected:
            self._client.publish(topic, to_js(data), options(retain=retain))
            self._client.stream.uncork()  # or it waits for a timer, behind this screen's own drawing

    def close(self) -> None:
        self._ticking.cancel()
        self._hang_up(force=not self.connected)
        self.connected = False


async def round_trip(relay: Relay) -> float:
    """The seconds that a message takes to the relay and back, or a Refusal that says what went wrong."""
    topic, back, sent = f"throng/test/{os.urandom(8).hex()}", asyncio.Event(), []

    def tick(joined: bool) -> None:
        if joined:
            sent.append(time.perf_counter())
            wire.publish(topic, b"test")

    wire = Wire(relay, topic, lambda _: back.set(), tick)
    try:
        await asyncio.wait_for(back.wait(), TEST_FOR)
    except TimeoutError:
        if sent:
            raise Refusal(
                "The relay answered, but passed no message on. Allow it the topics throng/#."
            ) from None
        if "refused" in wire.fault.lower():
            raise Refusal("The relay refused the user name or password.") from None
        raise Refusal(
            "No relay answered. Check the address, and that it takes MQTT over WebSocket."
        ) from None
    finally:
        wire.close()
    return time.perf_counter() - sent[-1]
