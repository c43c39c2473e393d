"""`WS /v1/events`: the websocket that sends messages to subscribers."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket

from kinesic.service.api.sockets import CLIENT_GONE, accepted
from kinesic.service.concurrency import until_one_ends
from kinesic.service.messages import MESSAGE_TYPES, Refusal, check_stream_name
from kinesic.service.publishing.subscriber import DEFAULT_TYPES, Subscriber
from kinesic.service.runtime.service import Service

MAX_SUBSCRIBERS = 256


def events_router(service: Service) -> APIRouter:
    router = APIRouter()

    @router.websocket("/v1/events")
    async def subscribe(
        socket: WebSocket, stream: str = "", types: str = "", after: str = ""
    ) -> None:
        async with accepted(socket):
            if len(service.hub.subscribers) >= MAX_SUBSCRIBERS:
                raise Refusal("too_many_subscribers", f"the limit is {MAX_SUBSCRIBERS}")
            subscriber = _subscriber(stream, types)
            with service.hub.subscription(subscriber, after):
                sending = _send_queued(socket, subscriber)
                await until_one_ends(sending, _until_closed(socket), subscriber.until_overflowed())

    return router


def _subscriber(stream: str, types: str) -> Subscriber:
    """Validate the query's filters, and make a subscriber with them."""
    if stream:
        check_stream_name(stream)
    kinds = set(types.replace(",", " ").split())
    if unknown := kinds - set(MESSAGE_TYPES):
        known = ", ".join(MESSAGE_TYPES)
        raise Refusal("bad_type", f"no message has the type {min(unknown)[:40]!r}: use {known}")
    return Subscriber(stream or None, kinds or DEFAULT_TYPES)


async def _send_queued(socket: WebSocket, subscriber: Subscriber) -> None:
    with suppress(*CLIENT_GONE):
        while True:
            await socket.send_text(await subscriber.get())


async def _until_closed(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        await asyncio.sleep(0.01)  # Incoming messages are ignored. Read slowly, to limit a flood.
