"""This node's connection to NATS.

Subjects have the form `kinesic.TO.FROM.KIND`, where TO is a node or `all`. Only heartbeats go to
`all`. Anything that must stay in order is sent directly to each node that wants it.
"""

import asyncio
import time
import uuid
from contextlib import suppress
from itertools import count
from typing import Any
from urllib.parse import unquote

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from pydantic import ValidationError

from kinesic.sensors.errors import KinesicError
from kinesic.service.cluster.interest import Interest
from kinesic.service.cluster.peers import HEARTBEAT_S, Heartbeat, Peers, Roster
from kinesic.service.concurrency import until_one_ends
from kinesic.service.messages import MESSAGE, Hello, Status, StreamMessage, encode
from kinesic.service.publishing.hub import Hub
from kinesic.service.publishing.output import Output
from kinesic.service.publishing.subscriber import Subscriber
from kinesic.service.settings import split_address

_MAX_QUEUED_MESSAGES = 4096
_RETRY_AFTER_S = 0.5
# Rosters are also sent periodically, to repair whatever a full queue has dropped.
_ROSTER_EVERY_S = 10.0


class NatsLink(Output):
    """Publishes this node's streams to other nodes, and relays their streams to the hub."""

    is_audience = False

    def __init__(self, address: str, hub: Hub) -> None:
        url = split_address(address)
        has_more = url and (url.path.strip("/") or url.query or url.fragment)
        if not url or url.scheme not in ("nats", "tls") or has_more:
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
        self._interest = Interest()
        self._peers = Peers(hub, self._interest)
        self._node = uuid.uuid4().hex[:12]
        self._client = Client()
        self._queue: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(_MAX_QUEUED_MESSAGES)

    def wants(self, kind: str, stream: str) -> bool:
        return bool(self._peers.wanting(kind, stream))

    def note_subscriber(self, subscriber: Subscriber) -> None:
        """Ask the other nodes at once for any messages that a new subscriber needs."""
        followed, wants = self._interest.followed, self._interest.wants
        if not followed & {subscriber.stream, None}:
            self._hub.history.note_unfollowed(followed)
        self._interest.update([*self._hub.subscribers, subscriber], time.monotonic())
        if self._interest.wants != wants:
            self._send_heartbeat()

    def send(self, message: Hello | StreamMessage) -> None:
        if isinstance(message, Hello):
            return
        if isinstance(message, Status):
            self._peers.take_over(message.stream)
        if not self._client.is_connected:
            self.dropped += 1
        elif nodes := self._peers.wanting(message.type, message.stream):
            text = encode(message)
            for node in nodes:
                if not self._enqueue(node, "message", text):
                    self.dropped += 1

    async def run(self) -> None:
        try:
            await until_one_ends(self._keep_reconnecting(), self._send_heartbeats())
        finally:
            with suppress(NatsError, OSError):
                async with asyncio.timeout(1):
                    while self._client.is_connected and not self._queue.empty():
                        await self._publish_next()
                    if self._client.is_connected or self._client.is_reconnecting:
                        await self._client.close()

    def _enqueue(self, to: str, kind: str, text: str) -> bool:
        """Queue a message for a node. Returns false if disconnected or if the queue is full."""
        has_room = self._client.is_connected and not self._queue.full()
        if has_room:
            self._queue.put_nowait((f"kinesic.{to}.{self._node}.{kind}", text.encode()))
        return bool(has_room)

    def _send_heartbeat(self, to: str = "all", bodies: dict[str, int] | None = None) -> None:
        beat = Heartbeat(wants=self._interest.wants, bodies=bodies)
        self._enqueue(to, "heartbeat", beat.model_dump_json(exclude_none=True))

    def _send_roster(self, to: str) -> None:
        self._enqueue(to, "roster", self._peers.roster_for(to).model_dump_json())

    async def _keep_reconnecting(self) -> None:
        """Start again with a new client whenever the connection closes for good.

        The NATS library reconnects after an outage, but gives up on any error from the server.
        """
        while True:
            with suppress(NatsError, OSError):
                await self._connect_and_publish()
            self.warn(self._client.last_error or "the connection was closed")
            await self._lose_all_peers()
            await asyncio.sleep(_RETRY_AFTER_S)
            self._client = Client()

    async def _connect_and_publish(self) -> None:
        closed = asyncio.Event()

        async def note_closing() -> None:
            closed.set()

        async def note_error(error: Exception) -> None:
            self.warn(error)

        await self._client.connect(
            self._address,
            **self._credentials,
            no_echo=True,
            max_reconnect_attempts=-1,
            reconnect_time_wait=_RETRY_AFTER_S,  # type: ignore[arg-type]
            ping_interval=2,
            error_cb=note_error,
            disconnected_cb=self._lose_all_peers,
            closed_cb=note_closing,
        )
        for to in (self._node, "all"):
            await self._client.subscribe(f"kinesic.{to}.*.*", cb=self._receive)
        await until_one_ends(closed.wait(), self._publish_all())

    async def _publish_all(self) -> None:
        while True:
            await self._publish_next()

    async def _publish_next(self) -> None:
        subject, data = await self._queue.get()
        try:
            await self._client.publish(subject, data)
        except NatsError:
            self.dropped += 1

    async def _send_heartbeats(self) -> None:
        """Send heartbeats and periodic rosters, and expire silent nodes and unwanted streams."""
        reported_bodies: dict[str, int] = {}
        for beats in count(1):
            self._interest.update(self._hub.subscribers, time.monotonic())
            self._peers.drop_unwanted()
            self._peers.expire(time.monotonic())
            bodies = self._peers.local_bodies()
            self._send_heartbeat(bodies=None if bodies == reported_bodies else bodies)
            reported_bodies = bodies
            if beats % round(_ROSTER_EVERY_S / HEARTBEAT_S) == 0:
                for node in self._peers.nodes:
                    self._send_roster(node)
            await asyncio.sleep(HEARTBEAT_S)

    async def _receive(self, received: Msg) -> None:
        self.recovered()
        _, to, node, kind = received.subject.split(".")
        with suppress(ValidationError):  # Another program may be using these subjects.
            if kind == "heartbeat":
                beat = Heartbeat.model_validate_json(received.data)
                self._hear_heartbeat(node, beat, is_for_us=to != "all")
            elif kind == "roster":
                self._peers.hear_roster(node, Roster.model_validate_json(received.data))
            elif isinstance(message := MESSAGE.validate_json(received.data), StreamMessage):
                self._peers.hear(node, message)

    def _hear_heartbeat(self, node: str, beat: Heartbeat, is_for_us: bool) -> None:
        """Record a heartbeat, and reply with a heartbeat or a roster if the sender needs one.

        A heartbeat that is addressed to a single node introduces its sender, and asks for a roster.
        """
        is_new = node not in self._peers.nodes
        wants_more = self._peers.hear_heartbeat(node, beat, time.monotonic())
        if is_new:
            self._send_heartbeat(to=node)
        if wants_more or is_for_us:
            self._send_roster(node)

    async def _lose_all_peers(self) -> None:
        """Treat every other node as lost, so that even a short outage is reported as a gap."""
        self._peers.expire(float("inf"))
