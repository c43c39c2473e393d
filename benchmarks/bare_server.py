"""The least that a server can do with pushed frames: receive each, and decode it to an array.

It has the service's own event loop and websocket settings. `load.py` compares the service with it.
"""

import asyncio
import sys
from itertools import chain

import msgspec
import numpy as np
import uvicorn
import uvloop
from fastapi import FastAPI, WebSocket

from kinesic.service.api.server import listen_on


class Body(msgspec.Struct):
    joints: list[tuple[float, float, float]]


class Line(msgspec.Struct):
    bodies: list[Body] = []


app, decoder = FastAPI(), msgspec.json.Decoder(Line)


@app.get("/healthz")
async def health():
    return {}


@app.websocket("/{_:path}")
async def receive(socket: WebSocket):
    await socket.accept()
    async for text in socket.iter_text():
        joints = chain.from_iterable(body.joints for body in decoder.decode(text).bodies)
        np.fromiter(chain.from_iterable(joints), float)


listener = listen_on("127.0.0.1", 0)
print(f"ws://127.0.0.1:{listener.getsockname()[1]}/", file=sys.stderr, flush=True)
config = uvicorn.Config(
    app, log_level="error", ws="websockets-sansio", ws_per_message_deflate=False
)
with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
    runner.run(uvicorn.Server(config).serve([listener]))
