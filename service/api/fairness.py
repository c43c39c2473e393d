"""Keep one sender from taking the event loop's time away from the others."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Several times what a sensor with six people needs, and enough at once to catch up after a stall.
_SHARE = 0.25
_BURST_S = 0.1


class TimeShare:
    """A token bucket of processor time. It holds a sender back only while `contested()`."""

    def __init__(self, contested: Callable[[], bool]) -> None:
        self._contested = contested
        self._allowance_s = _BURST_S
        self._updated_s = time.perf_counter()

    @contextmanager
    def spending(self) -> Iterator[None]:
        began_s = time.perf_counter()
        try:
            yield
        finally:
            now_s = time.perf_counter()
            earned_s = _SHARE * (now_s - self._updated_s)
            spent_s = min(now_s - began_s, _BURST_S)  # Longer, and the whole process was stalled.
            self._allowance_s = max(
                min(self._allowance_s + earned_s, _BURST_S) - spent_s, -_BURST_S
            )
            self._updated_s = now_s

    async def take_turn(self) -> None:
        """Let everyone else run, for longer if this sender has had more than its share."""
        overdrawn = self._allowance_s < 0 and self._contested()
        await asyncio.sleep(-self._allowance_s / _SHARE if overdrawn else 0)
