"""Connection handling that the two websocket routes share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect
from starlette.status import WS_1008_POLICY_VIOLATION

from kinesic.service.messages import Refusal, encode

_CLOSE_TIMEOUT_S = 2.0
# Sending to a disconnected client raises one of these, depending on which layer noticed first.
CLIENT_GONE = (WebSocketDisconnect, RuntimeError, OSError)


@asynccontextmanager
async def accepted(socket: WebSocket) -> AsyncIterator[None]:
    """Accept a websocket. If the block raises a `Refusal`, send it as an `error` and close."""
    await socket.accept()
    try:
        yield
    except Refusal as refusal:
        with suppress(*CLIENT_GONE):
            async with asyncio.timeout(_CLOSE_TIMEOUT_S):
                await socket.send_text(encode(refusal.message))
                await socket.close(WS_1008_POLICY_VIOLATION, refusal.message.code)
