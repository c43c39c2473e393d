"""Keep one sender from taking the event loop's time away from the others."""

import time

# Several times what a sensor with six people needs, and enough at once to catch up after a stall.
_SHARE = 0.25
_BURST_S = 0.1


class TimeShare:
    """A token bucket of processor time."""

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
