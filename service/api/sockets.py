"""What the two websockets share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect

from kinesic.service.messages import Refusal, encode

_POLICY_VIOLATION = 1008
_FAREWELL_S = 2.0
# What sending raises once the client has gone, depending on who noticed first.
CLIENT_GONE = (WebSocketDisconnect, RuntimeError, OSError)


@asynccontextmanager
async def conversation(socket: WebSocket) -> AsyncIterator[None]:
    """Accept a socket. A `Refusal` inside is sent as an `error`, and closes it."""
    await socket.accept()
    try:
        yield
    except Refusal as refusal:
        with suppress(*CLIENT_GONE):
            async with asyncio.timeout(_FAREWELL_S):
                await socket.send_text(encode(refusal.message))
                await socket.close(_POLICY_VIOLATION, refusal.message.code)
