"""This node's link to NATS. Its subjects are `kinesic.NODE.STREAM.TYPE` and `kinesic.NODE`."""

import asyncio
import time
import uuid
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from pydantic import ValidationError

from kinesic.sensors.errors import KinesicError
from kinesic.service.concurrency import until_one_ends
from kinesic.service.messages import MESSAGE, Hello, Status, StreamMessage, encode
from kinesic.service.publishing.hub import Hub
from kinesic.service.publishing.nats_peers import HEARTBEAT_S, Heartbeat, Peers
from kinesic.service.publishing.output import Output
from kinesic.service.publishing.subscriber import ON_DEMAND

_MAX_QUEUED = 4096
_RETRY_S = 0.5


class NatsLink(Output):
    """Publishes this node's streams, and relays the others' to its hub."""

    is_audience = False

    def __init__(self, address: str, hub: Hub) -> None:
        try:
            url = urlsplit(address)
            valid = url.scheme in ("nats", "tls") and url.hostname and url.port != 0
            valid = valid and not (url.path.strip("/") or url.query or url.fragment)
        except ValueError:
            valid = False
        if not valid:
            raise KinesicError(
                "--nats must be like nats://[TOKEN@]HOST[:PORT], with any of "
                "/ ? # % in the token written as %XX"
            )
        super().__init__(f"nats {url.hostname}")
        self._address = f"{url.scheme}://{url.netloc.rpartition('@')[2]}"
        name, password = unquote(url.username or ""), unquote(url.password or "")
        self._credentials: dict[str, Any] = (
            {"user": name, "password": password} if password else {"token": name or None}
        )
        self._hub = hub
        self._peers = Peers(hub)
        self._node = uuid.uuid4().hex[:12]
        self._client = Client()
        self._queue: asyncio.Queue[tuple[str, str]] = asyncio.Queue(_MAX_QUEUED)

    def wants(self, kind: str, stream: str) -> bool:
        return kind not in ON_DEMAND or self._peers.wanted(kind, stream)

    def send(self, message: Hello | StreamMessage) -> None:
        if isinstance(message, Hello) or not self.wants(message.type, message.stream):
            return
        if isinstance(message, Status):
            self._peers.take_over(message.stream)
        self._enqueue(f"kinesic.{self._node}.{message.stream}.{message.type}", encode(message))

    async def run(self) -> None:
        try:
            await until_one_ends(self._publish(), self._beat())
        finally:
            with suppress(NatsError, OSError):
                async with asyncio.timeout(1):
                    while self._client.is_connected and not self._queue.empty():
                        await self._publish_next()
                    if self._client.is_connected or self._client.is_reconnecting:
                        await self._client.close()

    def _enqueue(self, subject: str, text: str) -> None:
        if self._client.is_connected and not self._queue.full():
            self._queue.put_nowait((subject, text))
        else:
            self.dropped += subject.count(".") > 1

    async def _publish(self) -> None:
        """The library reconnects after an outage, but gives up on any error from the server."""
        while True:
            with suppress(NatsError, OSError):
                await self._stay_connected()
            self.complain(self._client.last_error or "the connection was closed")
            await self._lose_everyone()
            await asyncio.sleep(_RETRY_S)
            self._client = Client()

    async def _stay_connected(self) -> None:
        closed = asyncio.Event()

        async def note_closing() -> None:
            closed.set()

        async def note_error(error: Exception) -> None:
            self.complain(error)

        await self._client.connect(
            self._address,
            **self._credentials,
            no_echo=True,
            max_reconnect_attempts=-1,
            reconnect_time_wait=_RETRY_S,  # type: ignore[arg-type]
            ping_interval=2,
            error_cb=note_error,
            disconnected_cb=self._lose_everyone,
            closed_cb=note_closing,
        )
        await self._client.subscribe("kinesic.>", cb=self._receive)
        await until_one_ends(closed.wait(), self._publish_all())

    async def _publish_all(self) -> None:
        while True:
            await self._publish_next()

    async def _publish_next(self) -> None:
        subject, text = await self._queue.get()
        try:
            await self._client.publish(subject, text.encode())
        except NatsError:
            self.dropped += 1

    async def _beat(self) -> None:
        hub, remote = self._hub, self._peers.is_remote
        while True:
            beat = Heartbeat(
                statuses=[status for status in hub.statuses.values() if not remote(status.stream)],
                present=[body for body in hub.present.values() if not remote(body.stream)],
                wants={(kind, s.stream) for s in hub.subscribers for kind in s.types & ON_DEMAND},
            )
            self._enqueue(f"kinesic.{self._node}", beat.model_dump_json())
            self._peers.expire(time.monotonic())
            await asyncio.sleep(HEARTBEAT_S)

    async def _receive(self, received: Msg) -> None:
        self.recovered()
        _, node, *rest = received.subject.split(".")
        with suppress(ValidationError):  # Someone else's use of our subjects.
            if not rest:
                beat = Heartbeat.model_validate_json(received.data)
                self._peers.hear_heartbeat(node, beat, time.monotonic())
            elif isinstance(message := MESSAGE.validate_json(received.data), StreamMessage):
                self._peers.hear(node, message)

    async def _lose_everyone(self) -> None:
        """However short the outage, what was missed in it must not go unreported."""
        self._peers.expire(float("inf"))
