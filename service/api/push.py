"""`WS /v1/streams/NAME/frames`: pushing the lines of a recording."""

import asyncio
import time
from contextlib import suppress
from itertools import count

from fastapi import APIRouter, WebSocket

from kinesic.sensors.devices.supervisor import SILENCE_S
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.native import LineParser
from kinesic.sensors.frames import Break, Entry, Header, Label
from kinesic.service.api.sockets import CLIENT_GONE, conversation
from kinesic.service.concurrency import until_one_ends
from kinesic.service.messages import Error, Refusal, encode
from kinesic.service.runtime.service import Service
from kinesic.service.runtime.stream import Stream

_READS_A_TURN = 8
_MOST_UNSENT_ERRORS = 100
# Several times what a sensor with six people needs, and enough at once to catch up after a stall.
_SHARE = 0.25
_BURST_S = 0.1


def push_router(service: Service) -> APIRouter:
    router = APIRouter()

    @router.websocket("/v1/streams/{name}/frames")
    async def push(socket: WebSocket, name: str) -> None:
        async with conversation(socket):
            stream = service.claim(name)
            try:
                await Pusher(socket, stream, service).run()
            finally:
                if not stream.is_over:
                    stream.stop("ended", "the sender disconnected")

    return router


class Pusher:
    """Reads a sender's socket into its stream's backlog."""

    def __init__(self, socket: WebSocket, stream: Stream, service: Service) -> None:
        self._socket = socket
        self._stream = stream
        self._service = service
        self._share = TimeShare()
        self._parser = LineParser()
        self._live = False
        self._backlog = stream.backlog
        self._errors: asyncio.Queue[Error] = asyncio.Queue(_MOST_UNSENT_ERRORS)

    async def run(self) -> None:
        await until_one_ends(self._read(), self._watch(), self._answer())

    async def _read(self) -> None:
        for reads in count(1):
            message = await self._socket.receive()
            if message["type"] == "websocket.disconnect":
                break
            try:
                await self._accept(self._parse(message.get("text") or message.get("bytes") or ""))
            except RecordingError as error:
                self._refuse(error)
            if reads % _READS_A_TURN == 0:  # Receiving does not yield while messages are waiting.
                await self._take_turn()
        await self._backlog.drained()

    def _parse(self, line: str | bytes) -> Header | Entry:
        began_s = time.perf_counter()
        try:
            return self._parser.parse(line)
        finally:
            self._stream.busy_seconds += time.perf_counter() - began_s

    async def _take_turn(self) -> None:
        """Let everyone else run, for longer if this sender has had more than its share."""
        owed_s = self._share.owed_s(self._stream.busy_seconds)
        await asyncio.sleep(owed_s if owed_s and self._service.others_running(self._stream) else 0)

    async def _accept(self, entry: Header | Entry) -> None:
        if isinstance(entry, Header):
            self._live, entry = entry.live, Break()
        if not isinstance(entry, Label):
            if self._backlog.is_full and not self._live:
                await self._backlog.drained()
            self._check_still_ours()
            self._service.feed(self._stream, entry, paced=self._backlog.is_empty)
            self._stream.dropped_frames = self._backlog.dropped

    def _refuse(self, error: RecordingError) -> None:
        self._stream.refuse(str(error))
        with suppress(asyncio.QueueFull):  # A sender need never read.
            self._errors.put_nowait(Error(code="bad_message", detail=str(error)))

    async def _answer(self) -> None:
        while True:
            error = await self._errors.get()
            with suppress(*CLIENT_GONE):
                await self._socket.send_text(encode(error))

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(SILENCE_S / 8)
            self._check_still_ours()
            if self._stream.status.state == "running" and self._stream.quiet_s > SILENCE_S:
                self._stream.stop("silent", f"no frames for {SILENCE_S:g} s")

    def _check_still_ours(self) -> None:
        if self._stream.is_over:
            raise Refusal("stream_ended", self._stream.status.detail)


class TimeShare:
    """A token bucket of processor time, which keeps one sender from starving the others."""

    def __init__(self) -> None:
        self._allowance_s = _BURST_S
        self._updated_s = time.perf_counter()
        self._busy_s = 0.0

    def owed_s(self, busy_s: float) -> float:
        """How long a sender should pause, which has used `busy_s` in all."""
        now_s = time.perf_counter()
        earned_s = _SHARE * (now_s - self._updated_s)
        spent_s = min(busy_s - self._busy_s, _BURST_S)  # Longer, and the whole process was stalled.
        self._allowance_s = max(min(self._allowance_s + earned_s, _BURST_S) - spent_s, -_BURST_S)
        self._updated_s, self._busy_s = now_s, busy_s
        return max(0, -self._allowance_s / _SHARE)
