"""`WS /v1/streams/NAME/frames`: the websocket that receives a sender's frames.

Each message is one line of a recording.
"""

import asyncio
import logging
import time
from contextlib import suppress
from itertools import count

from fastapi import APIRouter, WebSocket

from kinesic.sensors.devices.supervisor import SILENCE_S
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.native import LineParser
from kinesic.sensors.frames import Break, Entry, Header, Label
from kinesic.service.api.guard import is_trusted
from kinesic.service.api.sockets import CLIENT_GONE, accepted
from kinesic.service.concurrency import until_one_ends
from kinesic.service.messages import Error, Refusal, encode
from kinesic.service.runtime.service import Service
from kinesic.service.runtime.stream import Stream

_READS_BETWEEN_YIELDS = 8
_MAX_UNSENT_ERRORS = 100
_CPU_SHARE_PER_SENDER = 0.25
_LONGEST_CPU_BURST_S = 0.1

logger = logging.getLogger(__name__)


def push_router(service: Service) -> APIRouter:
    router = APIRouter()

    @router.websocket("/v1/streams/{name}/frames")
    async def push(socket: WebSocket, name: str) -> None:
        async with accepted(socket):
            stream = service.claim(name)
            stream.is_trusted = is_trusted(socket, service.settings)
            if not stream.is_trusted and any(x.controls_machine for x in service.hub.outputs):
                logger.warning(
                    "%s: a page at %r pushes it, so it drives no --key, --mouse or --run. "
                    "To let it, give that origin as --allow-origin.",
                    name,
                    socket.headers["origin"],
                )
            try:
                await Pusher(socket, stream, service).run()
            finally:
                if not stream.is_over:
                    stream.stop("ended", "the sender disconnected")

    return router


class Pusher:
    """Reads frames from one sender's websocket into its stream's backlog."""

    def __init__(self, socket: WebSocket, stream: Stream, service: Service) -> None:
        self._socket = socket
        self._stream = stream
        self._service = service
        self._share = TimeShare()
        self._parser = LineParser()
        self._live = False
        self._backlog = stream.backlog
        self._errors: asyncio.Queue[Error] = asyncio.Queue(_MAX_UNSENT_ERRORS)

    async def run(self) -> None:
        """Read until the sender disconnects. Raises `Refusal` if the stream is ended first."""
        await until_one_ends(self._read(), self._watch_for_silence(), self._send_errors())

    async def _read(self) -> None:
        for reads in count(1):
            message = await self._socket.receive()
            if message["type"] == "websocket.disconnect":
                break
            try:
                await self._accept(self._parse(message.get("text") or message.get("bytes") or ""))
            except RecordingError as error:
                self._refuse(error)
            if reads % _READS_BETWEEN_YIELDS == 0:  # Receiving does not yield while messages wait.
                await self._yield_to_others()
        await self._backlog.drained()

    def _parse(self, line: str | bytes) -> Header | Entry:
        """Parse a line, and charge the time that this takes to the stream."""
        began_s = time.perf_counter()
        try:
            return self._parser.parse(line)
        finally:
            self._stream.busy_seconds += time.perf_counter() - began_s

    async def _yield_to_others(self) -> None:
        """Yield to the event loop. Over its time share, a sender also pauses if others run."""
        owed_s = self._share.owed_s(self._stream.busy_seconds)
        must_pause = owed_s > 0 and self._service.others_running(self._stream) > 0
        await asyncio.sleep(owed_s if must_pause else 0)

    async def _accept(self, entry: Header | Entry) -> None:
        """Queue an entry. A header counts as a `Break`, and labels are ignored.

        When the backlog is full, a live sender loses its oldest frame. Any other sender waits.
        """
        if isinstance(entry, Header):
            self._live = entry.live
            entry = Break()
        if not isinstance(entry, Label):
            if self._backlog.is_full and not self._live:
                await self._backlog.drained()
            self._check_not_over()
            self._service.feed(self._stream, entry, paced=self._backlog.is_empty)
            self._stream.dropped_frames = self._backlog.dropped

    def _refuse(self, error: RecordingError) -> None:
        self._stream.refuse(str(error))
        with suppress(asyncio.QueueFull):  # The sender may never read its errors.
            self._errors.put_nowait(Error(code="bad_message", detail=str(error)))

    async def _send_errors(self) -> None:
        while True:
            error = await self._errors.get()
            with suppress(*CLIENT_GONE):
                await self._socket.send_text(encode(error))

    async def _watch_for_silence(self) -> None:
        """Mark the stream `silent` when its frames stop. Raises `Refusal` once it is over."""
        while True:
            await asyncio.sleep(SILENCE_S / 8)
            self._check_not_over()
            if self._stream.status.state == "running" and self._stream.quiet_s > SILENCE_S:
                self._stream.stop("silent", f"no frames for {SILENCE_S:g} s")

    def _check_not_over(self) -> None:
        if self._stream.is_over:
            raise Refusal("stream_ended", self._stream.status.detail)


class TimeShare:
    """A token bucket of processor time, which keeps one sender from starving the others."""

    def __init__(self) -> None:
        self._allowance_s = _LONGEST_CPU_BURST_S
        self._updated_s = time.perf_counter()
        self._busy_s = 0.0

    def owed_s(self, busy_s: float) -> float:
        """How long the sender should pause, given the total time `busy_s` that it has used."""
        now_s = time.perf_counter()
        earned_s = _CPU_SHARE_PER_SENDER * (now_s - self._updated_s)
        # Charge one burst at most: anything longer means that the whole process was stalled.
        spent_s = min(busy_s - self._busy_s, _LONGEST_CPU_BURST_S)
        available_s = min(self._allowance_s + earned_s, _LONGEST_CPU_BURST_S)
        self._allowance_s = max(available_s - spent_s, -_LONGEST_CPU_BURST_S)
        self._updated_s, self._busy_s = now_s, busy_s
        return max(0, -self._allowance_s / _CPU_SHARE_PER_SENDER)
