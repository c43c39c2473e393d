"""Decide when a pointing hand chooses something: by a push, by a grip or by holding still."""

from collections import deque
from math import hypot, inf

from kinesic.models.messages import Pointer, Select, SelectedBy

_LEAST_OPEN_BEFORE_GRIP_S, _LEAST_GRIP_S = 0.25, 0.1
# Closing shifts the wrist, so a grip selects where the pointer was this long before.
_BEFORE_GRIP_S = 0.3
_SCREEN_SHARE_TO_DWELL_IN = 0.05
_SCREEN_SHARE_TO_MOVE_AWAY = 0.1
_LEAST_SELECT_GAP_S = 0.5


class Selector:
    """Makes a `select` message for each of one hand's pushes, grips and dwells."""

    def __init__(self, dwell_s: float | None) -> None:
        self._dwell_s = dwell_s
        self._pointers: deque[Pointer] = deque(maxlen=256)
        self._open_s = self._closed_s = inf
        self._resting: Pointer | None = None
        self._selected: Select | None = None

    def see_pointer(self, pointer: Pointer) -> list[Select]:
        """Fill in the pointer's `dwell`, and give the choice that it has just made, if any."""
        was_pressed = bool(self._pointers) and self._pointers[-1].press == 1
        self._pointers.append(pointer)
        while pointer.t - self._pointers[0].t > _BEFORE_GRIP_S:
            self._pointers.popleft()
        choices: list[tuple[SelectedBy, Pointer | None]] = [
            ("push", pointer if pointer.press == 1 and not was_pressed else None),
            ("grip", self._pointers[0] if self._has_gripped(pointer) else None),
            ("dwell", pointer if self._has_dwelt(pointer) else None),
        ]
        is_too_soon = self._selected and pointer.t - self._selected.t < _LEAST_SELECT_GAP_S
        for by, at in choices:
            if at and not is_too_soon:
                self._selected, self._resting = pointer.selection(at.x, at.y, by), None
                return [self._selected]
        return []

    def _has_gripped(self, pointer: Pointer) -> bool:
        if pointer.grip is False:
            self._open_s, self._closed_s = min(self._open_s, pointer.t), inf
        elif pointer.grip:
            self._closed_s = min(self._closed_s, pointer.t)
        if pointer.t - self._closed_s < _LEAST_GRIP_S:
            return False
        was_open, self._open_s = self._closed_s - self._open_s >= _LEAST_OPEN_BEFORE_GRIP_S, inf
        return was_open and _distance(self._pointers[0], pointer) < _SCREEN_SHARE_TO_MOVE_AWAY

    def _has_dwelt(self, pointer: Pointer) -> bool:
        if self._dwell_s is None:
            return False
        just_selected = self._selected if self._resting is None else None
        if just_selected and _distance(just_selected, pointer) < _SCREEN_SHARE_TO_MOVE_AWAY:
            return False
        if self._resting is None or _distance(self._resting, pointer) > _SCREEN_SHARE_TO_DWELL_IN:
            self._resting = pointer
        pointer.dwell = round(min((pointer.t - self._resting.t) / self._dwell_s, 1.0), 3)
        return pointer.dwell == 1


def _distance(one: Pointer | Select, other: Pointer) -> float:
    return hypot(one.x - other.x, one.y - other.y)
