"""Hands each message to those who want it, and brings newcomers up to date."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from kinesic.models.messages import Action, ActionEnd, Presence
from kinesic.service.messages import Hello, Status, StreamMessage, encode
from kinesic.service.subscriber import Subscriber


class Hub:
    def __init__(self, hello: Hello) -> None:
        self.hello = hello
        self.subscribers: set[Subscriber] = set()
        self.first_subscriber = asyncio.Event()
        self.statuses: dict[str, Status] = {}
        self.present: dict[tuple[str, str], Presence] = {}
        self._actions = 0

    def wants(self, kind: str, stream: str) -> bool:
        """Whether a message is worth making."""
        return any(subscriber.wants(kind, stream) for subscriber in self.subscribers)

    def publish(self, message: StreamMessage) -> None:
        self._remember(message)
        text = None
        for subscriber in self.subscribers:
            if subscriber.wants(message.type, message.stream):
                text = text or encode(message)
                subscriber.put(message.type, text)

    def greet(self, hello: Hello) -> None:
        self.hello = hello
        for subscriber in self.subscribers:
            subscriber.put("hello", encode(hello))

    @contextmanager
    def subscription(self, subscriber: Subscriber) -> Iterator[None]:
        subscriber.put("hello", encode(self.hello))
        current: list[StreamMessage] = [*self.statuses.values(), *self.present.values()]
        for message in current:
            if subscriber.wants(message.type, message.stream):
                subscriber.put(message.type, encode(message))
        self.subscribers.add(subscriber)
        self.first_subscriber.set()
        try:
            yield
        finally:
            self.subscribers.remove(subscriber)

    def _remember(self, message: StreamMessage) -> None:
        match message:
            case Action() | ActionEnd():
                self._actions += 1
                message.cursor = str(self._actions)
            case Status():
                self.statuses[message.stream] = message
            case Presence(state="entered"):
                self.present[message.stream, message.body] = message
            case Presence():
                self.present.pop((message.stream, message.body), None)
