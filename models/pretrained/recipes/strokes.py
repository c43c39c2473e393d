"""Find the stroke of a known action in a clip: the part that makes it that action.

Raising the arm before and lowering it after are no part of a stroke, so a model that learns from
strokes does not wait for them. These labels are made by rule, and no person has checked them.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.ndimage import median_filter, minimum_filter1d, uniform_filter1d
from scipy.signal import find_peaks

from kinesic.models.takes.spans import Doubt, hop_times, standard_poses
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import norms
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

J = Joint
SWIPES = ("swipe_left", "swipe_right")
# For a swipe whose direction nothing but its movement tells.
EITHER_SWIPE = "swipe"
# A rival stroke at least this large, beside the chosen one, may as well be the action.
_RIVAL_SHARE = 0.7


def arm_reaches(poses: Floats) -> Floats:
    """`(frames, 2, 3)`: from each shoulder to its wrist, left first."""
    return poses[:, [J.WRIST_LEFT, J.WRIST_RIGHT]] - poses[:, [J.SHOULDER_LEFT, J.SHOULDER_RIGHT]]


def _thrust(poses: Floats) -> Floats:
    """How far out a hand is, ahead or to the side. Squared, so that raising it counts little."""
    across, _, behind = arm_reaches(poses).transpose(2, 0, 1)
    return np.asarray((0.6 * across) ** 2 + behind.clip(max=0) ** 2)


def _forward_and_down(poses: Floats) -> Floats:
    _, up, behind = arm_reaches(poses).transpose(2, 0, 1)
    return np.asarray(-behind - 0.35 * up.clip(min=-0.25))


def _foot_out(poses: Floats) -> Floats:
    across, up, behind = (poses[:, [J.ANKLE_LEFT, J.ANKLE_RIGHT]] - poses[:, :1]).transpose(2, 0, 1)
    return np.asarray(np.hypot(across, behind.clip(max=0)) + 0.5 * (up - up[:, ::-1]))


def _hip_height(poses: Floats) -> Floats:
    return poses[:, :1, 1]


class _Rule(NamedTuple):
    """A stroke is a rise of `signal` within `rise_s`. Its label goes on for `follow_s` after."""

    signal: Callable[[Floats], Floats]
    rise_s: float
    lead_s: float
    follow_s: float


_RULES = {
    "punch": _Rule(_thrust, 0.3, 0.15, 0.3),
    "push": _Rule(_thrust, 0.6, 0.15, 0.5),
    "throw": _Rule(_forward_and_down, 0.4, 0.4, 0.35),
    "kick": _Rule(_foot_out, 0.5, 0.15, 0.35),
    "jump": _Rule(_hip_height, 0.5, 0.2, 0.35),
    "stand_up": _Rule(_hip_height, 2.0, 0.4, 0.25),
    "sit_down": _Rule(lambda poses: -_hip_height(poses), 2.0, 0.2, 0.6),
}


def action_labels(clip: Motion, name: str, repeated: bool = False) -> list[Label]:
    """One label, or one for each stroke if the clip shows the action `repeated`."""
    if name in ("wave", "raise_hand", "clap"):
        return [_while_raised(clip, name)]
    poses = median_filter(standard_poses(clip), (3, 1, 1), mode="nearest")
    times_s = hop_times(clip)
    if name == "walk":
        return [_while_stepping(poses, times_s)]
    if name in SWIPES:
        return _swipe(poses, times_s, [name])
    if name == EITHER_SWIPE:
        return _swipe(poses, times_s, list(SWIPES))
    if name == "squat":
        return [_squat(poses[:, 0, 1], times_s)]
    rule = _RULES[name]
    rises = sorted(rise for limb in rule.signal(poses).T for rise in _rises(limb, rule.rise_s))
    large = [rise for rise in rises[::-1] if rise[0] >= _RIVAL_SHARE * rises[-1][0]]
    labels: list[Label] = []
    for index, (_, first, last) in enumerate(large):
        span = float(times_s[first] - rule.lead_s), float(times_s[last] + rule.follow_s)
        if all(abs(span[1] - other.end_s) > 0.2 for other in labels):  # Or both arms did it.
            labels.append((Label if repeated or not index else Doubt)(name, *span))
    return labels


def _rises(signal: Floats, within_s: float) -> list[tuple[float, int, int]]:
    """Each quick rise's size, and the hops at which most of it begins and ends."""
    hops = round(within_s * RATE_HZ)
    gains = signal - minimum_filter1d(signal, hops + 1, mode="nearest", origin=hops // 2)
    rises = []
    for peak in find_peaks(np.append(gains, 0), distance=hops + 1)[0].tolist():
        start = max(peak - hops, 0)
        shares = (signal[start : peak + 1] - signal[peak]) / gains[peak] + 1
        first = start + int(np.flatnonzero(shares <= 0.1)[-1])
        last = first + int(np.argmax(shares[first - start :] >= 0.9))
        rises.append((float(gains[peak]), first, last))
    return rises


def sweep(poses: Floats, name: str) -> tuple[float, int, int]:
    """The size, first hop and last hop of the longest sweep of a raised hand in one direction."""
    reaches = arm_reaches(poses)
    raised = np.interp(reaches[..., 1], (-0.4, -0.2), (0, 1))
    ahead = np.interp(-reaches[..., 2], (0.05, 0.2), (0, 1))
    steps = np.diff(reaches[..., 0], axis=0) * (1 if name == "swipe_right" else -1)
    # A small charge for each hop keeps the stillness before and after out of it.
    gains = np.where(steps > 0, steps * (raised * ahead)[1:], steps) - 0.008
    sums = np.concatenate([np.zeros((1, 2)), gains.cumsum(axis=0)])
    sizes = sums - np.minimum.accumulate(sums)
    last, arm = np.unravel_index(sizes.argmax(), sizes.shape)
    return float(sizes.max()), int(sums[: last + 1, arm].argmin()), int(last)


def swipe_span(start_s: float, end_s: float) -> tuple[float, float]:
    """A swipe's label, for a sweep between these times. What follows tells it from a drawn line."""
    return start_s - 0.2, end_s + 0.45


def _swipe(poses: Floats, times_s: Floats, names: list[str]) -> list[Label]:
    """Of two sweeps that are about as long, nobody can tell which was meant."""
    found = sorted(((*sweep(poses, name), name) for name in names), reverse=True)
    clear = found[0][0] > 0.12 and all(_RIVAL_SHARE * found[0][0] > other[0] for other in found[1:])
    return [
        (Label if clear else Doubt)(name, *swipe_span(*times_s[[first, last]].tolist()))
        for _, first, last, name in found[: 1 if clear else 2]
    ]


def _squat(heights: Floats, times_s: Floats) -> Label:
    """From leaving the top until most of the way up again."""
    lowest = int(heights.argmin())
    before, after = heights[: lowest + 1] - heights[lowest], heights[lowest:] - heights[lowest]
    first = np.flatnonzero(before >= 0.85 * before.max())[-1]
    last = lowest + np.argmax(after >= 0.75 * after.max())
    return Label("squat", float(times_s[first] - 0.15), float(times_s[last] + 0.15))


def _while_raised(clip: Motion, name: str) -> Label:
    """The longest time for which a hand stays in the upper part of its path."""
    reaches, times_s = arm_reaches(standard_poses(clip)), hop_times(clip)
    heights = median_filter((reaches[..., 1] - 0.3 * reaches[..., 2]).max(axis=1), 5)
    up = np.diff(
        heights > 0.6 * heights.max() + 0.4 * min(heights.min(), -0.3), prepend=0, append=0
    )
    first, after = max(np.flatnonzero(up).reshape(-1, 2), key=lambda run: run[1] - run[0])
    return Label(name, float(times_s[first]), float(times_s[after - 1] + 0.15))


def _while_stepping(poses: Floats, times_s: Floats) -> Label:
    legs = poses[:, [J.KNEE_LEFT, J.KNEE_RIGHT, J.ANKLE_LEFT, J.ANKLE_RIGHT]]
    pace = uniform_filter1d(norms(np.diff(legs, axis=0)).mean(axis=(1, 2)), RATE_HZ // 2)
    first, last = np.flatnonzero(pace >= 0.4 * np.quantile(pace, 0.8))[[0, -1]]
    return Label("walk", float(times_s[first]), float(times_s[last]))


def arm_excursions(clip: Motion) -> Floats:
    """How far each wrist, left first, gets from where it is on average."""
    reaches = np.nan_to_num(arm_reaches(clip.joints))
    return np.asarray(np.quantile(norms(reaches - np.median(reaches, axis=0)), 0.95, axis=0)[:, 0])
