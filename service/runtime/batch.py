"""Recognise the waiting frames of all streams together, which costs far less than one by one."""

import asyncio
import logging
import time
from collections.abc import Callable
from math import inf

from kinesic.models.recognizer import recognize_together
from kinesic.service.runtime.stream import Stream

# The time between batches grows by this much for each other running stream, so that more frames
# share a batch. It is capped at half the time between frames.
_PERIOD_PER_STREAM_S = 0.001
_LONGEST_PERIOD_S = 0.016
_LONGEST_BATCH_WITHOUT_PAUSE_S = 0.006
_PAUSE_FOR_SOCKETS_S = 0.003
_FRAMES_PER_BATCH = 8

logger = logging.getLogger(__name__)


class Batch:
    """Schedules recognition in batches of a few frames from all waiting streams.

    The event loop serves the sockets between batches.
    """

    def __init__(self, others_running: Callable[[Stream], int]) -> None:
        self._others_running = others_running
        self._waiting: dict[Stream, None] = {}  # An ordered set.
        self._timer: asyncio.Handle | None = None
        # Whether the next batch is being held back to collect other streams' frames.
        self._is_holding = False
        self._began_s = self._pause_ends_s = -inf

    def add(self, stream: Stream, may_wait: bool) -> None:
        """Schedule a batch for a stream that has frames in its backlog.

        With `may_wait`, the batch may be held back briefly for other streams' frames. Without it, a
        batch that is being held back runs as soon as possible.
        """
        self._waiting[stream] = None
        if self._timer and (may_wait or not self._is_holding):
            return
        if self._timer:
            self._timer.cancel()
        others = self._others_running(stream) if may_wait else 0
        self._is_holding = others > 0
        period_s = min(_PERIOD_PER_STREAM_S * others, _LONGEST_PERIOD_S)
        wait_s = max(self._began_s + period_s, self._pause_ends_s) - time.perf_counter()
        self._timer = asyncio.get_running_loop().call_later(max(wait_s, 0), self._run)

    def _run(self) -> None:
        """Run one batch, and schedule another if frames are left."""
        streams = list(self._waiting)
        self._waiting = {}
        self._timer = None
        self._began_s = time.perf_counter()
        try:
            self._recognize(streams)
        except Exception as error:  # Streams outside this batch carry on.
            logger.exception("Recognition failed")
            for stream in streams:
                if not stream.is_over:
                    stream.stop("failed", str(error))
        finally:
            now_s = time.perf_counter()
            if now_s - self._began_s > _LONGEST_BATCH_WITHOUT_PAUSE_S:
                self._pause_ends_s = now_s + _PAUSE_FOR_SOCKETS_S
            for stream in streams:
                if not stream.backlog.is_empty:
                    self.add(stream, may_wait=False)

    def _recognize(self, streams: list[Stream]) -> None:
        """Recognise and publish the streams' next frames, and charge each for its time."""
        limit = max(1, _FRAMES_PER_BATCH // len(streams))
        jobs = [(stream, job) for stream in streams for job in stream.next_jobs(limit)]
        if not jobs:
            return
        results = recognize_together([job for _, job in jobs])
        for (stream, job), result in zip(jobs, results, strict=True):
            stream.publish(job.entry, result)
        share_s = (time.perf_counter() - self._began_s) / len(jobs)
        for stream, _ in jobs:
            stream.busy_seconds += share_s
