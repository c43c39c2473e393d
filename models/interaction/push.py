"""Measure how far a hand has got with a push, from 0 to 1. At 1, the push selects.

Lengths are in arms, from the shoulder to the wrist, and speeds in arms a second.
"""

from collections import deque
from math import hypot, inf

from kinesic.models.tracking.sightings import Vector

_LONGEST_STROKE_S = 1.2
_FULL_STROKE_ARMS, _JITTER_ARMS = 0.15, 0.04
_LEAST_REACH_OF_STROKE = 0.65
# Movement across the screen counts against a stroke, so that swipes and drawing do not push.
_PENALTY_PER_DRIFT = 0.5
_PAUSE_AFTER_STROKE_S, _MOST_SIDEWAYS_SPEED_AFTER_STROKE = 0.09, 1.1
# A full stroke gives only part of `press`. This last part is earned by the pause after it.
_PRESS_FROM_PAUSE = 0.2
_STRAIGHT_ARM_REACH, _STRAIGHT_ARM_HOLD_S, _MOST_STRAIGHT_ARM_SPEED = 0.85, 0.39, 0.43
_SPEED_WINDOW_S = 0.14
_PULL_BACK_TO_RELEASE = 0.15


class Push:
    """One arm's push: a stroke straight forward, or a straight arm that is held out still.

    `press` stays at 1 until the hand is drawn back, and only then can it push again.
    """

    def __init__(self) -> None:
        self.press = 0.0
        self._past: deque[tuple[float, Vector]] = deque(maxlen=256)
        self._stroke_ended_s = self._straight_since_s = inf
        self._furthest = 0.0

    def see(self, reach: Vector | None, time_s: float) -> None:
        """Take the wrist's offset right, up and forward, or `None` if it hangs or is lost.

        Call this in every frame, since a push may begin before the hand is high enough to point.
        """
        if reach is not None and self.press == 1:
            self._furthest = max(self._furthest, reach[2])
            if reach[2] > self._furthest - _PULL_BACK_TO_RELEASE:
                return
        if reach is None or self.press == 1:
            self._past.clear()
            self.press, self._stroke_ended_s, self._straight_since_s = 0.0, inf, inf
            return
        self._past.append((time_s, reach))
        while time_s - self._past[0][0] > _LONGEST_STROKE_S:
            self._past.popleft()
        self._furthest = reach[2]
        by_stroke = self._stroke_press(reach[2], time_s)
        self.press = round(max(by_stroke, self._straight_arm_press(reach[2], time_s)), 4)

    def _stroke_press(self, ahead: float, time_s: float) -> float:
        stroke = (self._stroke_length() - _JITTER_ARMS) / (_FULL_STROKE_ARMS - _JITTER_ARMS)
        depth = max(min(stroke, ahead / _LEAST_REACH_OF_STROKE, 1), 0)
        has_ended = depth == 1 and self._speed_along(0) < _MOST_SIDEWAYS_SPEED_AFTER_STROKE
        self._stroke_ended_s = min(self._stroke_ended_s, time_s) if has_ended else inf
        held = _share_passed(time_s - self._stroke_ended_s, _PAUSE_AFTER_STROKE_S)
        return (1 - _PRESS_FROM_PAUSE) * depth + _PRESS_FROM_PAUSE * held

    def _straight_arm_press(self, ahead: float, time_s: float) -> float:
        """The press of a straight arm held still. Many people point so, with no stroke."""
        is_held = ahead >= _STRAIGHT_ARM_REACH and all(
            self._speed_along(axis) < _MOST_STRAIGHT_ARM_SPEED for axis in (0, 1)
        )
        self._straight_since_s = min(self._straight_since_s, time_s) if is_held else inf
        return _share_passed(time_s - self._straight_since_s, _STRAIGHT_ARM_HOLD_S)

    def _stroke_length(self) -> float:
        """How far the hand has come straight forward, from the recent place that gives the most."""
        _, now = self._past[-1]
        left = right = now[0]
        low = high = now[1]
        length, best = hypot(*now), 0.0
        for _, (x, y, ahead) in reversed(self._past):
            left, right, low, high = min(left, x), max(right, x), min(low, y), max(high, y)
            # A hand that only swings up goes forward too, so the arm must also grow longer.
            forward = min(now[2] - ahead, length - hypot(x, y, ahead))
            best = max(best, forward - _PENALTY_PER_DRIFT * (right - left + high - low))
        return best

    def _speed_along(self, axis: int) -> float:
        now_s, _ = self._past[-1]
        places = [reach[axis] for time_s, reach in self._past if now_s - time_s <= _SPEED_WINDOW_S]
        return (max(places) - min(places)) / _SPEED_WINDOW_S


def _share_passed(elapsed_s: float, whole_s: float) -> float:
    return min(max(elapsed_s, 0) / whole_s, 1)
