"""Accept a swipe more readily just after the same swipe, as when someone pages through slides."""

from kinesic.models.events.detection import Detection

# From 1 s after a swipe, accept a repeat at 65% of its threshold.
_SOONEST_S, _SHARE = 1.0, 0.65


class RepeatThresholds:
    """A head's thresholds, with that of the last swipe lowered until `latest_s` after it."""

    def __init__(self, thresholds: list[float], latest_s: float) -> None:
        self._thresholds, self._latest_s = thresholds, latest_s
        self.expected: Detection | None = None

    def follow(self, announced: Detection) -> None:
        self.expected = announced if announced.gesture.returns_as else None

    def at(self, time_s: float) -> list[float]:
        if self.expected and time_s - self.expected.end_s >= self._latest_s:
            self.expected = None
        if not self.expected or time_s - self.expected.end_s <= _SOONEST_S:
            return self._thresholds
        lowered = self._thresholds.copy()
        lowered[self.expected.label] *= _SHARE
        return lowered
