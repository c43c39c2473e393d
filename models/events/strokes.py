"""Measure a stroke from the joints: which limb made it, and when it began, peaked and ended.

A stroke is one quick movement to a peak, such as a punch or a squat. The same rules give the times
in messages and the peaks that `everyday` is trained on. They use shares of the stroke's size and
time, never a speed, so a slow stroke is measured like a quick one.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kinesic.models.heads.head import StrokeKind
from kinesic.models.messages import LIMBS, Side
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import norms
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint

J = Joint
_ANKLES = [J.ANKLE_LEFT, J.ANKLE_RIGHT]
# A rise has levelled off if it gains less than this share during a further wait. The wait is half
# the time that the rise has taken, within `_LEVEL_CHECK_HOPS`.
_SHARE_GAINED_WHEN_LEVEL = 0.05
_LEVEL_CHECK_HOPS = (2, round(1.5 * RATE_HZ))
_SHARE_OF_PEAK_WHEN_FALLEN_BACK = 0.7
_SHARE_OF_WAY_WHEN_ARRIVED = 0.97
# A stroke may have peaked half its rise time before it is announced, within these numbers of hops.
_LOOK_BACK_FOR_PEAK_HOPS = (3, 9)
# A stroke's side is "both" if one limb's signal rises by at least this share of the other's.
_BOTH_SIDES_RATIO = 0.7
_LEAST_SIGNAL_RISE = 0.02


class Stroke(NamedTuple):
    """A measured stroke: its start, peak and end, in hops from the first pose, and its side.

    Until `is_over`, the peak and the end may move. `size` is how far its rule's signal rose.
    """

    start: float
    peak: float
    end: float
    side: Side
    is_over: bool
    size: float


def wrists(poses: Floats) -> Floats:
    """The vectors `(hops, 2, 3)` from each shoulder to its wrist, left first."""
    return poses[:, [J.WRIST_LEFT, J.WRIST_RIGHT]] - poses[:, [J.SHOULDER_LEFT, J.SHOULDER_RIGHT]]


def _ankles_from_hips(poses: Floats) -> Floats:
    return poses[:, _ANKLES] - poses[:, :1]


def _hips_in_room(poses: Floats) -> Floats:
    return poses[:, :1] * (0, 1, 0)


def _hips_over_feet(poses: Floats) -> Floats:
    """The hips' height, as the mean of their height in the room and above the lower ankle.

    The first drifts as people walk past a tilted sensor, and the second is noisy.
    """
    over_ankle = poses[:, :1] - poses[:, _ANKLES].min(axis=1, keepdims=True)
    heights: Floats = (poses[:, :1] + over_ankle) * (0, 0.5, 0)
    return heights


def _hand_extension(points: Floats) -> Floats:
    """How far out a hand is, ahead or to the side. Squared, so that raising it counts little."""
    across, _, behind = points.transpose(2, 0, 1)
    return np.asarray((0.6 * across) ** 2 + behind.clip(max=0) ** 2)


def _forward_and_down(points: Floats) -> Floats:
    _, up, behind = points.transpose(2, 0, 1)
    return np.asarray(-behind - 0.35 * up.clip(min=-0.25))


def _swept(points: Floats, toward: int) -> Floats:
    """How far a hand has gone to one side, counting only while it is raised and in front."""
    across, up, behind = points.transpose(2, 0, 1)
    counts = np.interp(up, (-0.4, -0.2), (0, 1)) * np.interp(-behind, (0.05, 0.2), (0, 1))
    steps = toward * np.diff(across, axis=0, prepend=across[:1])
    return np.asarray(np.where(steps > 0, steps * counts, steps).cumsum(axis=0))


def _foot_extension(points: Floats) -> Floats:
    across, up, behind = points.transpose(2, 0, 1)
    return np.asarray(np.hypot(across, behind.clip(max=0)) + 0.5 * (up - up[:, ::-1]))


class Rule(NamedTuple):
    """Which joints give the start, peak and end of one kind of action, such as a kick."""

    # The points `(hops, limbs, 3)` that make it, and from those a signal that rises to the peak.
    points: Callable[[Floats], Floats]
    signal: Callable[[Floats], Floats]
    # Most of the rise takes at most this long.
    rise_s: float
    # How far to look for the start and for the end.
    longest_s: float
    # Whether the way back is part of the action. If not, it ends at its peak.
    comes_back: bool = True


RULES: dict[StrokeKind, Rule] = {
    "thrust": Rule(wrists, _hand_extension, 0.4, 2),
    "slow thrust": Rule(wrists, _hand_extension, 0.8, 2.5),
    "throw": Rule(wrists, _forward_and_down, 0.5, 2),
    "sweep left": Rule(wrists, lambda points: _swept(points, -1), 1.2, 2.5),
    "sweep right": Rule(wrists, lambda points: _swept(points, 1), 1.2, 2.5),
    "kick": Rule(_ankles_from_hips, _foot_extension, 0.6, 2),
    "leap": Rule(_hips_in_room, lambda points: points[..., 1], 0.5, 2),
    "dip": Rule(_hips_over_feet, lambda points: -points[..., 1], 3, 12),
    "descent": Rule(_hips_over_feet, lambda points: -points[..., 1], 3, 12, comes_back=False),
    "ascent": Rule(_hips_over_feet, lambda points: points[..., 1], 3, 12, comes_back=False),
}


def recent_rises(signal: Floats, rise_s: float, hops: range) -> Floats:
    """How far a signal is above its lowest value of the last `rise_s`, as `(hops, limbs)`."""
    reach = round(rise_s * RATE_HZ)
    return np.array([signal[hop] - signal[max(hop - reach, 0) : hop + 1].min(0) for hop in hops])


def measure_stroke(poses: Floats, rule: Rule, hop: int) -> Stroke:
    """Measure the stroke that is near its peak at `hop`.

    `poses` are standard poses, with the hips' travel added.
    """
    points = rule.points(poses)
    late = int(np.clip(rule.rise_s * RATE_HZ / 2, *_LOOK_BACK_FOR_PEAK_HOPS))
    signal, hops = rule.signal(points), range(max(hop - late, 0), hop + 1)
    rises = recent_rises(signal, rule.rise_s, hops)
    row, limb = np.unravel_index(rises.argmax(), rises.shape)
    signal, points, high = signal[:, limb], points[:, limb], hops[row]

    rise_hops, _ = _rise_end(signal[high] - signal[high::-1], 0.8 * rises.max())
    base = high - round(rise_hops)
    risen, has_peaked = _rise_end(signal[base:] - signal[base], 0.9 * (signal[high] - signal[base]))
    peak = base + risen
    top = int(np.ceil(peak))
    distances = norms(points - points[top])[:, 0]
    start = min(top - _rise_end(distances[top::-1], 0.8 * distances[base])[0], peak)

    lesser, greater = np.sort(rises.max(axis=0))[[0, -1]]
    side: Side = "both" if lesser >= _BOTH_SIDES_RATIO * greater else LIMBS[limb]
    if not rule.comes_back:
        return Stroke(start, peak, peak, side, has_peaked, greater)
    back, is_back = _rise_end(distances[top:], 0.4 * distances[base])
    return Stroke(start, peak, top + back, side, has_peaked and is_back, greater)


def _rise_end(values: Floats, least: float) -> tuple[float, bool]:
    """The hop, as a fraction, at which a signal first stops rising, and whether it surely has.

    The signal starts at 0. A rise that stays under `least` does not count.
    """
    highs = np.maximum.accumulate(values)
    risen = highs >= max(least, _LEAST_SIGNAL_RISE)
    if not risen[-1]:
        return 0.0, False
    fallen = np.flatnonzero(risen & (values < _SHARE_OF_PEAK_WHEN_FALLEN_BACK * highs))
    hops = np.arange(fallen[0] if len(fallen) else len(highs))
    later = hops + (hops // 2).clip(*_LEVEL_CHECK_HOPS)
    tops = highs[later.clip(max=hops[-1])]
    level = np.argmax(risen[hops] & (tops <= (1 + _SHARE_GAINED_WHEN_LEVEL) * highs[hops]))
    arrived = _SHARE_OF_WAY_WHEN_ARRIVED * tops[level]
    hop = int(np.argmax(highs >= arrived))
    overshoot = (values[hop] - arrived) / (values[hop] - values[hop - 1])
    return hop - float(overshoot), bool(len(fallen) or later[level] <= hops[-1])
