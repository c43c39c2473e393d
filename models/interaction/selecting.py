"""Decide when a pointing hand chooses something: by a push, by a grip or by holding still."""

from collections import deque
from collections.abc import Iterable
from math import hypot, inf
from statistics import median
from typing import NamedTuple

from kinesic.models.messages import Pointer, Select, SelectedBy
from kinesic.models.tracking.sightings import Vector

# A hand's place is in arms from its shoulder, and the pointer's is in shares of the screen.
# A push takes the hand this much further forward, and the arm this much straighter, in this time.
_FORWARD, _STRAIGHTER, _PUSH_S = 0.2, 0.1, 1.2
# It goes sideways by no more than the first, and ends with the arm at least as long as the second.
_SIDEWAYS, _OUT = 0.2, 0.75
# There the hand stays this still across and up, whereas a swipe or a wave passes on.
_STILL = (0.1, 0.3)
# How long it must stay, and how much of the arm must point forward. A hand that has only just come
# up may be winding up for a swipe, so more is asked of it than of one that had come to rest.
_AFTER_REST, _AFTER_RISING = (0.1, 0.5), (0.45, 0.85)
# The pointer shows this much `press` only if it had come to rest.
_PRESSED = 0.8
# The hand must come back this far before it can push again.
_BACK = 0.15
# A grip is a hand that was open and is then closed, each for this long. Closing shifts the wrist.
_OPEN_S, _CLOSED_S, _BEFORE_GRIP_S = 0.25, 0.1, 0.3
# A dwell must stay within the first of where it began. The next one starts beyond the second.
_DWELLING, _MOVED_ON = 0.05, 0.1
_LEAST_GAP_S = 0.5


class Selector:
    """Detects one arm's pushes, grips and dwells, and makes a `select` message for each."""

    def __init__(self, dwell_s: float | None) -> None:
        self._dwell_s = dwell_s
        self._reaches: deque[_Reach] = deque(maxlen=256)
        self._pointers: deque[Pointer] = deque(maxlen=256)
        self._pushed_to: float | None = None
        self._open_s = self._closed_s = inf
        self._resting: Pointer | None = None
        self._selected: Select | None = None

    def see_arm(self, reach: Vector | None, time_s: float) -> None:
        """Record where the hand is.

        Call this in every frame, since a push may begin before the hand is high enough to point.
        """
        while self._reaches and time_s - self._reaches[0].time_s > _PUSH_S:
            self._reaches.popleft()
        if reach is None:
            self._reaches.clear()
        else:
            self._reaches.append(_Reach(time_s, reach[0], reach[1], reach[2], hypot(*reach)))
        if self._pushed_to is not None and (reach is None or reach[2] < self._pushed_to - _BACK):
            self._pushed_to = None
            self._reaches.clear()

    def see_pointer(self, pointer: Pointer) -> list[Select]:
        """Fill in the pointer's `dwell`, and give the choice that it has just made, if any."""
        if pointer.hand is None:
            self._pointers.clear()
            self._open_s = self._closed_s = inf
            self._resting = self._selected = None
            return []
        self._pointers.append(pointer)
        while pointer.t - self._pointers[0].t > _BEFORE_GRIP_S:
            self._pointers.popleft()
        choices: list[tuple[SelectedBy, Pointer | None]] = [
            ("push", pointer if self._has_pushed(pointer) else None),
            ("grip", self._pointers[0] if self._has_gripped(pointer) else None),
            ("dwell", pointer if self._has_dwelt(pointer) else None),
        ]
        for by, at in choices:
            if at and not (self._selected and pointer.t - self._selected.t < _LEAST_GAP_S):
                self._selected, self._resting = pointer.selection(at.x, at.y, by), None
                return [self._selected]
        return []

    def _has_pushed(self, pointer: Pointer) -> bool:
        if self._pushed_to is not None or not self._reaches:
            return False
        now = self._reaches[-1]
        stay_s, forward_share = _AFTER_REST if pointer.press >= _PRESSED else _AFTER_RISING
        if now.length < _OUT or now.ahead < forward_share * now.length:
            return False
        staying = [reach for reach in self._reaches if now.time_s - reach.time_s <= stay_s]
        coming = list(self._reaches)[: -len(staying)]
        ahead, length = median(x.ahead for x in staying), median(x.length for x in staying)
        start = next((x for x in reversed(coming) if x.ahead < ahead - _FORWARD), None)
        if start is None or min(reach.length for reach in coming) > length - _STRAIGHTER:
            return False
        is_still = _range(x.right for x in staying) < _STILL[0]
        is_still = is_still and _range(x.up for x in staying) < _STILL[1]
        sideways = _range(x.right for x in self._reaches if x.time_s >= start.time_s)
        if is_still and sideways <= _SIDEWAYS:
            self._pushed_to = ahead
        return self._pushed_to is not None

    def _has_gripped(self, pointer: Pointer) -> bool:
        if pointer.grip is False:
            self._open_s, self._closed_s = min(self._open_s, pointer.t), inf
        elif pointer.grip:
            self._closed_s = min(self._closed_s, pointer.t)
        if pointer.t - self._closed_s < _CLOSED_S:
            return False
        was_open, self._open_s = self._closed_s - self._open_s >= _OPEN_S, inf
        return was_open and _apart(self._pointers[0], pointer) < _MOVED_ON

    def _has_dwelt(self, pointer: Pointer) -> bool:
        if self._dwell_s is None:
            return False
        if self._resting is None and self._selected and _apart(self._selected, pointer) < _MOVED_ON:
            return False
        if self._resting is None or _apart(self._resting, pointer) > _DWELLING:
            self._resting = pointer
        pointer.dwell = round(min((pointer.t - self._resting.t) / self._dwell_s, 1.0), 3)
        return pointer.dwell == 1


class _Reach(NamedTuple):
    time_s: float
    right: float
    up: float
    ahead: float
    length: float


def _apart(one: Pointer | Select, other: Pointer) -> float:
    return hypot(one.x - other.x, one.y - other.y)


def _range(values: Iterable[float]) -> float:
    """The largest value minus the smallest.

    Of more than six values, the two extremes are left out as possible tracking glitches.
    """
    ordered = sorted(values)
    kept = ordered[1:-1] if len(ordered) > 6 else ordered
    return kept[-1] - kept[0]
