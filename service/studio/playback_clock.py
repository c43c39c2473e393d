"""Convert between a recording's own times, which may jump, and the page's playback time."""

from bisect import bisect_right
from dataclasses import dataclass

_LONGEST_GAP_S = 1.0
# A time this close to either end of a stretch counts as inside it.
_STRETCH_MARGIN_S = 0.5


@dataclass
class _Stretch:
    """A run of frames with no jump in time. Adding `shift_s` gives their playback times."""

    first_s: float
    last_s: float
    shift_s: float


class PlaybackClock:
    """Gives frames playback times that start at 0 and only run forward.

    A step back in the recording's time, or a gap of over a second, plays as a gap of one second.
    """

    def __init__(self) -> None:
        self._stretches: list[_Stretch] = []

    @property
    def stretch(self) -> int:
        """The index of the stretch that holds the latest frame."""
        return max(len(self._stretches) - 1, 0)

    def see(self, time_s: float) -> float:
        """Take the next frame's recorded time, and return its playback time."""
        last = self._stretches[-1] if self._stretches else None
        if last and 0 <= time_s - last.last_s <= _LONGEST_GAP_S:
            last.last_s = time_s
        else:
            at_s = last.last_s + last.shift_s + _LONGEST_GAP_S if last else 0
            last = _Stretch(time_s, time_s, at_s - time_s)
            self._stretches.append(last)
        return time_s + last.shift_s

    def played(self, time_s: float, near: int) -> tuple[float, int]:
        """Convert a recorded time to playback time, and return it with its stretch's index.

        If the time occurs in several stretches, the one whose index is nearest to `near` is used.
        """

        def distance(number: int) -> tuple[float, int]:
            stretch = self._stretches[number]
            outside_s = max(stretch.first_s - time_s, time_s - stretch.last_s, _STRETCH_MARGIN_S)
            return outside_s, abs(number - near)

        if distance(near)[0] == _STRETCH_MARGIN_S:
            number = near
        else:
            number = min(range(len(self._stretches)), key=distance)
        return round(time_s + self._stretches[number].shift_s, 4), number

    def recorded(self, at_s: float) -> float:
        """Convert a playback time back to the recording's own time."""
        later = bisect_right(
            self._stretches,
            at_s + _LONGEST_GAP_S / 2,
            key=lambda stretch: stretch.first_s + stretch.shift_s,
        )
        return round(at_s - self._stretches[max(later - 1, 0)].shift_s, 4)
