"""Streams whose hops are due at about the same time are scored together."""

import asyncio
import time

from kinesic.models.recognizer import hop_together
from kinesic.service.runtime.stream import Stream

# How long a hop waits for others to join it, while several streams run.
HOLD_S = 0.004
# More would save nothing, and would keep the event loop from the sockets for longer.
_FULL_BODIES = 32


class Batch:
    """Each stream waits for its own hop, and whichever wakes first scores everyone's."""

    def __init__(self) -> None:
        self._waiting: set[Stream] = set()
        self._bodies = 0

    async def score(self, stream: Stream, hold_s: float | None) -> None:
        """Until the stream has no hop left. With no `hold_s`, it waits for nobody."""
        while bodies := stream.bodies_due:
            self._waiting.add(stream)
            self._bodies += bodies
            if hold_s is not None and self._bodies < _FULL_BODIES:
                await asyncio.sleep(hold_s)
            if stream in self._waiting:
                self._run()
            if stream.bodies_due:  # A frame that ends a gap brings many hops.
                await asyncio.sleep(0)

    def _run(self) -> None:
        due = {stream: bodies for stream in self._waiting if (bodies := stream.bodies_due)}
        self._waiting, self._bodies = set(), 0
        began_s = time.perf_counter()
        hop_together([stream.recognizer for stream in due if stream.recognizer])
        for stream in due:
            stream.publish_ready()
        spent_s, bodies = time.perf_counter() - began_s, sum(due.values())
        for stream, own in due.items():
            stream.busy_seconds += spent_s * own / bodies
