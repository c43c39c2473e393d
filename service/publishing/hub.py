"""Hands each message to those who want it, and brings newcomers up to date."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from kinesic.models.messages import Action, ActionEnd, Presence
from kinesic.service.concurrency import until_one_ends
from kinesic.service.messages import Gap, Hello, Status, StreamMessage, encode
from kinesic.service.publishing.history import History
from kinesic.service.publishing.output import Output
from kinesic.service.publishing.subscriber import Subscriber

_CONNECTING_S = 5.0


class Hub:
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
        """Messages that slow subscribers have missed."""
        return self._dropped_by_departed + sum(each.dropped for each in self.subscribers)

    async def until_heard(self) -> None:
        """Until a subscriber has come, or the OSC and MQTT targets have had time to be reached."""
        waiting: list[Coroutine[Any, Any, object]] = [self._first_subscriber.wait()]
        if targets := [output for output in self.outputs if output.is_audience]:
            waiting.append(_until_ready(targets))
        await until_one_ends(*waiting)

    def bodies(self) -> dict[str, int]:
        """How many people are in each stream that has any."""
        return {**Counter(stream for stream, _ in self.present), **self.bodies_elsewhere}

    def add_output(self, output: Output) -> None:
        self.outputs.append(output)
        output.send(self._hello)

    def wants(self, kind: str, stream: str) -> bool:
        """Whether a message is worth making."""
        for subscriber in self._by_type[kind]:
            if subscriber.wants(kind, stream):
                return True
        return bool(self.outputs) and any(output.wants(kind, stream) for output in self.outputs)

    def publish(self, message: StreamMessage) -> None:
        """A message of one of this node's own streams."""
        self.published[message.type] += 1
        self.relay(message)
        for output in self.outputs:
            output.send(message)

    def relay(self, message: StreamMessage) -> None:
        """To subscribers alone, encoded once for them all."""
        self._remember(message)
        text = None
        for subscriber in self._by_type[message.type]:
            if subscriber.wants(message.type, message.stream):
                text = text or encode(message)
                subscriber.put(message.type, text)

    def report_gap(self, stream: str) -> None:
        for subscriber in self.subscribers:
            if subscriber.stream in (None, stream):
                subscriber.put("gap", encode(Gap(dropped=0)))

    def greet(self, hello: Hello) -> None:
        self._hello = hello
        for subscriber in self.subscribers:
            subscriber.put("hello", encode(replace(hello, cursor=self.history.cursor)))
        for output in self.outputs:
            output.send(hello)

    @contextmanager
    def subscription(self, subscriber: Subscriber, after: str = "") -> Iterator[None]:
        """`after` is the cursor of the last action that the subscriber saw, if it is resuming."""
        for output in self.outputs:
            output.note_subscriber(subscriber)
        cursor, gap, missed = self.history.since(after or self.history.cursor, subscriber.stream)
        subscriber.put("hello", encode(replace(self._hello, cursor=cursor)))
        if gap:
            subscriber.put("gap", encode(gap))
        subscriber.expect_backlog(len(missed))
        replayed = (replace(message, replayed=True) for message in missed)
        news: list[StreamMessage] = [*replayed, *self.statuses.values(), *self.present.values()]
        for message in news:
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
        async with asyncio.timeout(_CONNECTING_S):
            for output in outputs:
                await output.ready.wait()
