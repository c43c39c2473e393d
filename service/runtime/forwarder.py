"""Push a feed to a remote service, and carry on when either side restarts."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import replace
from itertools import cycle

from websockets.asyncio.client import ClientConnection, connect
from websockets.frames import CloseCode

from kinesic.sensors.backlog import Backlog
from kinesic.sensors.devices.supervisor import Silence
from kinesic.sensors.feeds import Feed, FileFeed
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Break, Frame
from kinesic.service.concurrency import until_one_ends
from kinesic.service.connecting import (
    CONNECTION_ERRORS,
    ServiceError,
    bearer,
    explain,
    is_permanent,
)
from kinesic.service.messages import Error, decode

_RETRY_AFTER_S = 0.5
_PING_EVERY_S = 1.0
_ANSWER_TIMEOUT_S = 2.0

logger = logging.getLogger(__name__)


class Forwarder:
    """Pushes a feed's frames to a service, trying each address in turn.

    A sensor, or a file at its own pace, never waits for the connection: stale frames are dropped. A
    file that is played faster waits instead.
    """

    def __init__(self, feed: Feed, urls: Sequence[str], token: str | None) -> None:
        self._feed = feed
        self._urls = urls
        self._token = token
        self._live = not (isinstance(feed, FileFeed) and feed.speed > 1)
        self._backlog: Backlog[Frame | Break] = Backlog()
        self._connected = asyncio.Event()
        self._broken_connections = 0
        self._warnings: set[str] = set()

    async def run(self) -> None:
        """Forward frames until the feed ends.

        Raises `ServiceError` on a permanent refusal, or if a sped-up file may have lost frames.
        """
        await until_one_ends(self._fill_backlog(), self._stay_connected())
        if self._broken_connections and not self._live:
            raise ServiceError("the connection broke, so the service may have missed some frames")

    async def _fill_backlog(self) -> None:
        if not self._feed.header.live:
            await self._connected.wait()
        async with aclosing(self._feed.arrivals()) as arrivals:
            async for arrival in arrivals:
                if isinstance(arrival, Silence):
                    logger.warning("%s", arrival.detail)
                    arrival = Break()
                if self._backlog.is_full and not self._live:
                    await self._backlog.drained()
                self._backlog.put(arrival)
        await self._backlog.drained()

    async def _stay_connected(self) -> None:
        for url in cycle(self._urls):
            try:
                await self._push_to(url)
            except CONNECTION_ERRORS as error:
                if is_permanent(error):
                    raise ServiceError(explain(url, error)) from None
                self._warn(f"{explain(url, error)}; trying again")
            await asyncio.sleep(_RETRY_AFTER_S / len(self._urls))

    async def _push_to(self, url: str) -> None:
        """Connect to one address, and push frames until the connection ends."""
        socket = await connect(
            url,
            additional_headers=bearer(self._token),
            proxy=None,
            compression=None,
            open_timeout=_ANSWER_TIMEOUT_S,
            close_timeout=_PING_EVERY_S if self._live else None,
            # Frames that must not be dropped can delay a pong indefinitely, so ping only if live.
            ping_interval=_PING_EVERY_S if self._live else None,
            ping_timeout=_ANSWER_TIMEOUT_S,
        )
        try:
            await socket.send(to_line(replace(self._feed.header, live=self._live)))
            await until_one_ends(
                self._send(socket), self._read_errors(socket), self._confirm_accepted(socket, url)
            )
        finally:
            await socket.close()
            # The service answers a close only after it has read all that came before.
            if self._connected.is_set() and socket.close_code != CloseCode.NORMAL_CLOSURE:
                self._broken_connections += 1

    async def _confirm_accepted(self, socket: ClientConnection, url: str) -> None:
        """Mark the connection as accepted once it has lasted a moment, and wait for its end.

        The service sends no acknowledgement, but it refuses at once.
        """
        await asyncio.sleep(_RETRY_AFTER_S / 2)
        self._warnings.clear()
        self._connected.set()
        dropped = self._backlog.dropped + self._feed.dropped
        note = f" ({dropped} stale frames dropped so far)" if dropped else ""
        logger.info("Forwarding to %s%s", url.partition("?")[0], note)
        await socket.wait_closed()

    async def _send(self, socket: ClientConnection) -> None:
        while True:
            await socket.send(to_line(await self._backlog.get()))

    async def _read_errors(self, socket: ClientConnection) -> None:
        async for text in socket:
            if isinstance(message := decode(text), Error):
                if message.code == "bad_stream_name":
                    raise ServiceError(message.detail)
                self._warn(f"the service says: {message.detail}")

    def _warn(self, text: str) -> None:
        """Log a warning once for each outage, however many retries there are."""
        if text not in self._warnings and len(self._warnings) < 20:
            self._warnings.add(text)
            logger.warning("%s", text)
