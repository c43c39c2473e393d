"""A recording's own times may leap. The page plays it on a clock that always runs forward."""

from bisect import bisect_right
from dataclasses import dataclass

_LONGEST_GAP_S = 1.0


@dataclass
class _Stretch:
    """Frames between two leaps. Their own times plus `shift_s` are the page's."""

    first_s: float
    last_s: float
    shift_s: float


class PlaybackClock:
    def __init__(self) -> None:
        self._stretches: list[_Stretch] = []

    @property
    def stretch(self) -> int:
        """The number of the one that the last frame is in."""
        return max(len(self._stretches) - 1, 0)

    def see(self, time_s: float) -> float:
        """The page's time for the next frame."""
        last = self._stretches[-1] if self._stretches else None
        if last and 0 <= time_s - last.last_s <= _LONGEST_GAP_S:
            last.last_s = time_s
        else:
            at_s = last.last_s + last.shift_s + _LONGEST_GAP_S if last else 0
            self._stretches.append(last := _Stretch(time_s, time_s, at_s - time_s))
        return time_s + last.shift_s

    def played(self, time_s: float, near: int) -> tuple[float, int]:
        """A time may occur in several stretches, and then means the one nearest to `near`."""

        def distance(number: int) -> tuple[float, int]:
            own = self._stretches[number]
            return max(own.first_s - time_s, time_s - own.last_s, 0.5), abs(number - near)

        number = (
            near if distance(near)[0] == 0.5 else min(range(len(self._stretches)), key=distance)
        )
        return round(time_s + self._stretches[number].shift_s, 4), number

    def recorded(self, at_s: float) -> float:
        later = bisect_right(
            self._stretches, at_s + _LONGEST_GAP_S / 2, key=lambda s: s.first_s + s.shift_s
        )
        return round(at_s - self._stretches[max(later - 1, 0)].shift_s, 4)
