"""Recognises the waiting frames of all streams together, which costs far less than one by one."""

import asyncio
import logging
import time
from collections.abc import Callable
from math import inf

from kinesic.models.recognizer import recognize_together
from kinesic.service.runtime.stream import Stream

# Batches begin this far apart for each other running stream, up to half the time between frames.
_PERIOD_S_A_STREAM, _LONGEST_PERIOD_S = 0.001, 0.016
# After a batch that took this long, the sockets get a pause in which to finish their work.
_LONG_BATCH_S, _PAUSE_S = 0.006, 0.003
# A batch's frames, divided equally among the waiting streams. Each gets at least one.
_FRAMES_A_BATCH = 8

logger = logging.getLogger(__name__)


class Batch:
    """Takes a few frames from the waiting streams at a time. The sockets get a turn in between."""

    def __init__(self, others_running: Callable[[Stream], int]) -> None:
        self._others_running = others_running
        self._waiting: dict[Stream, None] = {}
        self._timer: asyncio.Handle | None = None
        self._is_holding = False
        self._began_s = self._pause_ends_s = -inf

    def add(self, stream: Stream, may_wait: bool) -> None:
        """Note that a stream has frames in its backlog. One that may not wait ends the hold."""
        self._waiting[stream] = None
        if self._timer and (may_wait or not self._is_holding):
            return
        if self._timer:
            self._timer.cancel()
        others = self._others_running(stream) if may_wait else 0
        period_s, self._is_holding = min(_PERIOD_S_A_STREAM * others, _LONGEST_PERIOD_S), others > 0
        wait_s = max(self._began_s + period_s, self._pause_ends_s) - time.perf_counter()
        self._timer = asyncio.get_running_loop().call_later(max(wait_s, 0), self._run)

    def _run(self) -> None:
        streams, self._waiting, self._timer = list(self._waiting), {}, None
        self._began_s = time.perf_counter()
        try:
            self._recognize(streams)
        except Exception as error:  # Streams outside this batch carry on.
            logger.exception("Recognition failed")
            for stream in streams:
                if not stream.is_over:
                    stream.stop("failed", str(error))
        finally:
            if (now_s := time.perf_counter()) - self._began_s > _LONG_BATCH_S:
                self._pause_ends_s = now_s + _PAUSE_S
            for stream in streams:
                if not stream.backlog.is_empty:
                    self.add(stream, may_wait=False)

    def _recognize(self, streams: list[Stream]) -> None:
        most = max(1, _FRAMES_A_BATCH // len(streams))
        jobs = [(stream, job) for stream in streams for job in stream.next_jobs(most)]
        if not jobs:
            return
        results = recognize_together([job for _, job in jobs])
        for (stream, job), messages in zip(jobs, results, strict=True):
            stream.publish(job.entry, messages)
        share_s = (time.perf_counter() - self._began_s) / len(jobs)
        for stream, _ in jobs:
            stream.busy_seconds += share_s
