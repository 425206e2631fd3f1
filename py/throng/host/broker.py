"""The relay of `throng --lan`: amqtt, behind a WebSocket server of our own."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from amqtt.adapters import ReaderAdapter, WebSocketsWriter
from amqtt.broker import Broker
from amqtt.mqtt.disconnect import DisconnectPacket
from amqtt.mqtt.protocol.broker_handler import BrokerProtocolHandler
from amqtt.session import Session
from websockets import ConnectionClosed, Subprotocol
from websockets.asyncio.server import Server, ServerConnection, serve

from throng.host.server import opening

LARGEST_MESSAGE = 16 * 2**20  # bytes; a late phone gets the whole log in one
SETTINGS = {
    "listeners": {"default": {"type": "external"}},
    # Anyone on the network may connect: the messages are encrypted and signed.
    "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
}


class _Reader(ReaderAdapter):
    """amqtt's own reader repeats the last frame when a connection ends in the middle of a packet."""

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._waiting = bytearray()

    async def read(self, n: int = -1) -> bytes:
        while len(self._waiting) < n:
            try:
                self._waiting += await self._socket.recv(decode=False)
            except ConnectionClosed:
                await asyncio.sleep(0)  # let the packets already read be taken in
                raise ConnectionResetError from None
        data = bytes(self._waiting[:n])
        del self._waiting[:n]
        return data

    def feed_eof(self) -> None:
        """The socket says when it has ended."""


class _Broker(Broker):
    async def _client_message_loop(self, client_session: Session, handler: BrokerProtocolHandler) -> None:
        """amqtt would drop what a client sent just before it left, such as "the table has ended"."""
        left = handler.wait_disconnect

        async def left_and_heard() -> DisconnectPacket | None:
            goodbye = await left()
            while not client_session.delivered_message_queue.empty():
                await asyncio.sleep(0)
            return goodbye

        handler.wait_disconnect = left_and_heard  # type: ignore[method-assign]
        await super()._client_message_loop(client_session, handler)

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """amqtt would hand each new client the retained messages of everyone else's topics."""
        if any(each is session for each, _ in self.subscriptions.get(subscription[0], ())):
            await super()._publish_retained_messages_for_subscription(subscription, session)


async def _open(address: str, port: int) -> Server:
    broker = _Broker(SETTINGS)

    async def connected(socket: ServerConnection) -> None:
        with suppress(ConnectionError, ConnectionClosed):
            await broker.external_connected(_Reader(socket), WebSocketsWriter(socket), "default")

    # Given an address, and not a ready socket, asyncio turns Nagle's delay off.
    server = await serve(
        connected,
        address,
        port,
        subprotocols=[Subprotocol("mqtt")],
        compression=None,  # ciphertext does not compress
        max_size=LARGEST_MESSAGE,
        close_timeout=1,
    )
    await broker.start()
    return server


@contextmanager
def relay(address: str, port: int) -> Iterator[int]:
    """Run the relay in a thread, and give its port. It is meant to end with the process."""
    for name in ("amqtt", "transitions", "websockets"):  # they report every phone that goes to sleep
        logging.getLogger(name).setLevel(logging.CRITICAL)
    loop = asyncio.new_event_loop()
    with opening(port, "--relay-port", "The relay's port"):
        server = loop.run_until_complete(_open(address, port))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield next(iter(server.sockets)).getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(server.wait_closed(), loop).result(2)
