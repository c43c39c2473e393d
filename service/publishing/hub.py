"""Route each message to the subscribers and outputs that want it."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from kinesic.models.messages import Action, ActionEnd, Presence
from kinesic.service.concurrency import until_one_ends
from kinesic.service.messages import Gap, Hello, Status, StreamMessage, encode
from kinesic.service.publishing.history import History
from kinesic.service.publishing.output import Output
from kinesic.service.publishing.subscriber import Subscriber

_CONNECT_TIMEOUT_S = 5.0


class Hub:
    """Delivers messages, and keeps the state that brings a new subscriber up to date.

    That state is the `hello`, each stream's status, who is in view, and the recent actions.
    """

    def __init__(self, hello: Hello) -> None:
        self.subscribers: set[Subscriber] = set()
        self.outputs: list[Output] = []
        self._first_subscriber = asyncio.Event()
        self.statuses: dict[str, Status] = {}
        self.present: dict[tuple[str, str], Presence] = {}
        # How many people other nodes see in each of their streams.
        self.bodies_elsewhere: dict[str, int] = {}
        self.published: Counter[str] = Counter()
        self._by_type: dict[str, set[Subscriber]] = defaultdict(set)
        self._hello = hello
        self.history = History()
        self._dropped_by_departed = 0

    @property
    def dropped(self) -> int:
        """The number of messages that slow subscribers have missed."""
        by_connected = sum(subscriber.dropped for subscriber in self.subscribers)
        return self._dropped_by_departed + by_connected

    async def wait_for_audience(self) -> None:
        """Wait until a subscriber connects, or the outputs are ready or have timed out.

        Only outputs with `is_audience` count. If there are none, it waits for a subscriber.
        """
        waiting: list[Awaitable[object]] = [self._first_subscriber.wait()]
        if targets := [output for output in self.outputs if output.is_audience]:
            waiting.append(_until_ready(targets))
        await until_one_ends(*waiting)

    def bodies(self) -> dict[str, int]:
        """The number of people in view, by stream. A stream with nobody may be left out."""
        return {**Counter(stream for stream, _ in self.present), **self.bodies_elsewhere}

    def add_output(self, output: Output) -> None:
        self.outputs.append(output)
        output.send(self._hello)

    def wants(self, kind: str, stream: str) -> bool:
        """Whether any subscriber or output wants messages of this type from this stream."""
        for subscriber in self._by_type[kind]:
            if subscriber.wants(kind, stream):
                return True
        return bool(self.outputs) and any(output.wants(kind, stream) for output in self.outputs)

    def publish(self, message: StreamMessage, is_trusted: bool = True) -> None:
        """Send a message from one of this node's streams to subscribers and outputs.

        Only one from a trusted sender reaches the outputs that control this machine.
        """
        self.published[message.type] += 1
        self.relay(message)
        for output in self.outputs:
            if is_trusted or not output.controls_machine:
                output.send(message)

    def relay(self, message: StreamMessage) -> None:
        """Send a message to subscribers but not to outputs. It is encoded at most once."""
        self._remember(message)
        text = None
        for subscriber in self._by_type[message.type]:
            if subscriber.wants(message.type, message.stream):
                text = text or encode(message)
                subscriber.put(message.type, text)

    def report_gap(self, stream: str) -> None:
        """Tell a stream's subscribers that they missed an unknown number of messages."""
        for subscriber in self.subscribers:
            if subscriber.stream in (None, stream):
                subscriber.put("gap", encode(Gap(dropped=0)))

    def greet(self, hello: Hello) -> None:
        """Send a new `hello` to every subscriber and output, after a change of model."""
        self._hello = hello
        for subscriber in self.subscribers:
            subscriber.put("hello", encode(replace(hello, cursor=self.history.cursor)))
        for output in self.outputs:
            output.send(hello)

    @contextmanager
    def subscription(self, subscriber: Subscriber, after: str = "") -> Iterator[None]:
        """Bring a subscriber up to date, and keep it subscribed for the `with` block.

        If it is resuming, `after` is the cursor of the last action that it saw.
        """
        for output in self.outputs:
            output.note_subscriber(subscriber)
        cursor, gap, missed = self.history.since(after or self.history.cursor, subscriber.stream)
        subscriber.put("hello", encode(replace(self._hello, cursor=cursor)))
        if gap:
            subscriber.put("gap", encode(gap))
        subscriber.expect_backlog(len(missed))
        replayed = (replace(message, replayed=True) for message in missed)
        catch_up: list[StreamMessage] = [*replayed, *self.statuses.values(), *self.present.values()]
        for message in catch_up:
            if subscriber.wants(message.type, message.stream):
                subscriber.put(message.type, encode(message))
        groups = [self.subscribers, *(self._by_type[kind] for kind in subscriber.types)]
        for group in groups:
            group.add(subscriber)
        self._first_subscriber.set()
        try:
            yield
        finally:
            for group in groups:
                group.remove(subscriber)
            self._dropped_by_departed += subscriber.dropped

    def _remember(self, message: StreamMessage) -> None:
        """Update the state that new subscribers are sent."""
        match message:
            case Action() | ActionEnd():
                self.history.add(message)
            case Status():
                self.statuses[message.stream] = message
            case Presence(state="entered"):
                self.present[message.stream, message.body] = message
            case Presence():
                self.present.pop((message.stream, message.body), None)


async def _until_ready(outputs: list[Output]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_CONNECT_TIMEOUT_S):
            for output in outputs:
                await output.ready.wait()
