"""Measure an action from the joints: its side, and when it began, peaked and ended."""

from collections import deque
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from kinesic.models.events.detection import Detection
from kinesic.models.events.limbs import comes_back, extents_m, limb_points, side_and_peak
from kinesic.models.events.strokes import RULES, Rule, measure_stroke
from kinesic.models.heads.head import MAX_WINDOW_FRAMES
from kinesic.models.messages import LIMBS, Side
from kinesic.models.tracking.pose import RATE_HZ, clip_poses
from kinesic.models.tracking.skeleton import norms
from kinesic.models.tracking.track import Hop
from kinesic.sensors.arrays import Floats

_SEARCH_OUTSIDE_WINDOW_S = {"counted": 0.5, "sustained": 1.2}
_SEARCH_INSIDE_WINDOW_S = 0.15
_SHARE_OF_REACH_AT_START, _SHARE_OF_REACH_WHEN_CLEARLY_MOVING = 0.07, 0.45
_JOINT_JITTER_M = 0.025
_SHARE_OF_REACH_IN_HOLD, _LEAST_HOLD_HOPS, _SHARE_OF_REACH_AT_REST = 0.7, 4, 0.2
_LONGEST_HOLD_S = 15.0
_LEAST_TIME_BETWEEN_PUNCHES_S, _LEAST_SIZE_RATIO_OF_NEXT_PUNCH = 0.2, 0.3
_SHARE_OF_DESCENT_TO_STAND_AGAIN, _LEAST_RISE_FROM_SEAT_M = 0.85, 0.15


class Bounds(NamedTuple):
    """An action's start, peak and end times, and its side.

    Until `is_over`, the movement goes on, and its peak and its end may move. Only a stroke has a
    `size`, which is in the unit of its rule's signal.
    """

    start_s: float
    peak_s: float
    end_s: float
    side: Side
    is_over: bool = True
    size: float = 0.0


class RecentPoses:
    """Keeps one track's latest hops, and measures the bounds of actions from them."""

    def __init__(self) -> None:
        self._hops: deque[Hop] = deque(maxlen=2 * MAX_WINDOW_FRAMES)
        self.see = self._hops.append

    def bounds(self, found: Detection) -> Bounds:
        if found.gesture.stroke:
            return self._stroke_bounds(RULES[found.gesture.stroke], found.end_s)
        start_s, end_s = round(found.start_s, 3), round(found.end_s, 3)
        if found.gesture.kind == "counted" and comes_back(found.head, found.gesture):
            start_s = self._before_any_hold(start_s, end_s)
        outside_s = _SEARCH_OUTSIDE_WINDOW_S[found.gesture.kind]
        start_s, end_s = self._movement_near(start_s, end_s, outside_s)
        times_s, joints = self._hops_between(start_s, end_s)
        side, peak = side_and_peak(found.head, found.gesture, limb_points(joints))
        return Bounds(start_s, float(times_s[peak]), end_s, side)

    def comes_back_as(self, swipe: Detection, later: Detection) -> bool:
        """Whether `later` is only the hand's way back from a swipe. The other hand's is not."""
        if not swipe.may_come_back_as(later):
            return False
        return {self.bounds(swipe).side, self.bounds(later).side} != set(LIMBS)

    def other_hand_follows(self, punch: Detection, time_s: float) -> bool:
        """Whether an action was a punch, and the other hand throws one at about `time_s`."""
        if punch.gesture.stroke != "thrust" or time_s - punch.end_s < punch.gesture.least_gap_s:
            return False
        before, now = self.bounds(punch), self._stroke_bounds(RULES["thrust"], time_s)
        is_later = now.peak_s - before.peak_s >= _LEAST_TIME_BETWEEN_PUNCHES_S
        is_large = now.size >= _LEAST_SIZE_RATIO_OF_NEXT_PUNCH * before.size
        return is_later and is_large and {before.side, now.side} == set(LIMBS)

    def has_risen_since(self, descent: Detection) -> bool:
        """Whether the hips have clearly risen, nearly to the height from which they went down."""
        rule = RULES["ascent"]
        times_s, joints = self._hops_between(descent.end_s - rule.rise_s, self._hops[-1].time_s)
        standard, _, travel = clip_poses(joints, "torso")
        heights_m = rule.signal(rule.points(standard + travel))[:, 0]
        standing_m = heights_m[times_s <= descent.end_s].max()
        seated_m = heights_m[times_s >= descent.end_s].min()
        needed_m = _SHARE_OF_DESCENT_TO_STAND_AGAIN * (standing_m - seated_m)
        return bool(heights_m[-1] - seated_m >= max(needed_m, _LEAST_RISE_FROM_SEAT_M))

    def _stroke_bounds(self, rule: Rule, announced_s: float) -> Bounds:
        now_s = self._hops[-1].time_s
        times_s, joints = self._hops_between(announced_s - rule.longest_s, now_s)
        standard, _, travel = clip_poses(joints, "torso")
        stroke = measure_stroke(standard + travel, rule, int(abs(times_s - announced_s).argmin()))
        start_s, peak_s, end_s = np.interp(stroke[:3], range(len(times_s)), times_s).tolist()
        is_over = stroke.is_over or now_s - announced_s >= rule.longest_s
        return Bounds(start_s, peak_s, end_s, stroke.side, is_over, stroke.size)

    def _before_any_hold(self, start_s: float, end_s: float) -> float:
        """A window's start, moved back to where the limbs set out if it lies in a held pose."""
        times_s, joints = self._hops_between(start_s - _LONGEST_HOLD_S, end_s)
        points, first = limb_points(joints), int(np.sum(times_s < start_s))
        away = norms(points - points[-1]).max(axis=(1, 2))
        shares = away / (away[first:].max() + 1e-9)
        at_rest = np.flatnonzero(shares[:first] < _SHARE_OF_REACH_AT_REST)
        is_held = shares[first : first + _LEAST_HOLD_HOPS].min() >= _SHARE_OF_REACH_IN_HOLD
        return float(times_s[at_rest[-1]]) if is_held and len(at_rest) else start_s

    def _movement_near(self, start_s: float, end_s: float, outside_s: float) -> tuple[float, float]:
        """Move each edge of a window to where the limbs set out, or come to rest."""
        times_s, joints = self._hops_between(start_s - outside_s, end_s + outside_s)
        points = limb_points(joints)
        points = moving_points(points, extents_m(points))
        first = _departure(points, int(np.sum(times_s <= start_s + _SEARCH_INSIDE_WINDOW_S)))
        last = _departure(points[::-1], int(np.sum(times_s >= end_s - _SEARCH_INSIDE_WINDOW_S)))
        measured = float(times_s[0]) + first / RATE_HZ, float(times_s[-1]) - last / RATE_HZ
        return measured if measured[0] < measured[1] else (start_s, end_s)

    def _hops_between(self, start_s: float, end_s: float) -> tuple[Floats, Floats]:
        """The times and joints of the hops in a span, or of the latest hop if it holds none."""
        recent = takewhile(lambda hop: hop.time_s >= start_s, reversed(self._hops))
        hops = [hop for hop in recent if hop.time_s <= end_s][::-1] or [self._hops[-1]]
        return np.array([hop.time_s for hop in hops]), np.array([hop.joints for hop in hops])


def _departure(points: Floats, within: int) -> float:
    """The hop, as a fraction, at which some points `(hops, points, 3)` start to move.

    Their place of rest is where they move least during the first `within` hops.
    """
    speeds = norms(points[2 : within + 2] - points[:-2][:within]).max(axis=(1, 2))
    rest = int(speeds.argmin()) + 1 if len(speeds) else 0
    distances = norms(points[rest:] - points[rest]).max(axis=(1, 2))
    left_m = max(_SHARE_OF_REACH_AT_START * distances.max(), _JOINT_JITTER_M)
    calm = last_calm_hop(distances, left_m)
    crossing = distances[calm : calm + 2]
    return rest + calm + float(np.interp(left_m, crossing, range(len(crossing)))) - 1


def last_calm_hop(distances_m: Floats, calm_m: float) -> int:
    """The last hop before a movement, given each hop's distance from the resting pose.

    It searches back from the first large departure, so any fidgeting before that is skipped.
    """
    away = int(np.argmax(distances_m >= _SHARE_OF_REACH_WHEN_CLEARLY_MOVING * distances_m.max()))
    return int(np.flatnonzero(distances_m[: away + 1] < calm_m)[-1])


def moving_points(points: Floats, reaches_m: Floats) -> Floats:
    """The points that move at least half as far as the one that moves most. The others sway."""
    return points[:, reaches_m >= 0.5 * reaches_m.max()]
