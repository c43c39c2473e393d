"""Whether a movement meets a label's definition."""

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.ndimage import label as number_runs

from kinesic.models.pretrained.recipes.definitions import DEFINITIONS, Box, Mover, Way
from kinesic.models.takes.spans import standard_poses
from kinesic.models.takes.transforms import opposite
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import OTHER_SIDE, REST, norms, standard_joints, unit
from kinesic.sensors.arrays import Bools, Floats
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

# Turns a place `(right, up, ahead)` into body axes, and back.
TO_BODY_AXES = np.array([1, 1, -1])
_SENSOR_ERROR_M = 0.04
_LEAST_STROKE_SHARE_OF_PATH = 0.2
_MOST_PATH_PER_STRAIGHT_DISTANCE = 1.25
_LEAST_TO_AND_FRO_STROKES = 2
_LEAST_HOPS_AT_REST = 6


def allows(way: Way, starts: Floats, ends: Floats, slack_m: float = 0) -> Bools:
    """Whether strokes from these places `(..., 3)` to those have a way's places and direction.

    They must also be long enough. None is too long.
    """
    length_m = norms(ends - starts)[..., 0]
    cosines = unit(ends - starts) @ unit(np.array(way.toward))
    is_aimed = (cosines >= np.cos(np.radians(way.within_deg))) & (length_m >= way.length_m[0])
    is_placed = _inside(way.start, starts, slack_m) & _inside(way.end, ends, slack_m)
    return np.asarray(is_aimed & is_placed)


def _inside(box: Box, places: Floats, slack_m: float) -> Bools:
    least, most = np.transpose(box)
    return np.asarray(((places >= least - slack_m) & (places <= most + slack_m)).all(axis=-1))


def labels_met(clip: Motion) -> set[str]:
    """The labels whose definitions a clip meets. Meeting either swipe gives both.

    A way of one limb is met only if the other side does not meet it too.
    """
    poses = gaussian_filter1d(standard_poses(clip), 0.7, axis=0, mode="nearest")
    sides = poses, poses[:, OTHER_SIDE] * (-1, 1, 1)
    met = set()
    for name, definition in DEFINITIONS.items():
        for way in definition.ways:
            sides_met = sum(_meets(way, _relative_path(way.mover, side)) for side in sides)
            if sides_met == (1 if way.mover in ("hand", "foot") else 2):
                met |= {name, opposite(name)}
    return met


def _relative_path(mover: Mover, poses: Floats) -> Floats:
    """The path `(hops, 3)` of the part that moves.

    The right hand is measured from its shoulder, the right foot from the left foot, and the hips
    from where they stand tallest.
    """
    if mover in ("hand", "hands"):
        reach = poses[:, Joint.WRIST_RIGHT] - poses[:, Joint.SHOULDER_RIGHT]
        return np.asarray(reach * TO_BODY_AXES)
    moved = (poses - standard_joints(REST)) * TO_BODY_AXES
    if mover != "hips":
        return np.asarray(moved[:, Joint.ANKLE_RIGHT] - moved[:, Joint.ANKLE_LEFT])
    hips, ankles = moved[:, Joint.HIP_CENTER], moved[:, [Joint.ANKLE_LEFT, Joint.ANKLE_RIGHT]]
    over_feet = hips[:, 1] - ankles[..., 1].mean(axis=1)
    return np.asarray(hips - hips[over_feet.argmax()])


def _meets(way: Way, path: Floats) -> bool:
    """Whether a path has a way's strokes, quickly enough, and they make up enough of it."""
    if norms(np.ptp(path, axis=0))[0] < way.length_m[0]:
        return False
    hops_at_rest = _inside(way.hands_rest, path, 2 * _SENSOR_ERROR_M).sum()
    if "hand" in way.mover and hops_at_rest < _LEAST_HOPS_AT_REST:
        return False
    travelled_m = norms(np.diff(path, axis=0, prepend=path[:1]))[:, 0].cumsum()
    # `firsts[i]` are the hops at which a stroke that ends at hop i may have started.
    lags = np.arange(1, way.seconds[1] * RATE_HZ + 2).astype(int)
    firsts = (np.arange(len(path))[:, None] - lags).clip(0)
    length_m = norms(path[:, None] - path[firsts])[..., 0]
    fits = allows(way, path[firsts], path[:, None], _SENSOR_ERROR_M)
    fits &= travelled_m[:, None] - travelled_m[firsts] < _MOST_PATH_PER_STRAIGHT_DISTANCE * length_m
    numbers, count = number_runs(fits.any(axis=1))
    share = sum(length_m[fits & (numbers[:, None] == n + 1)].max() for n in range(count))
    share /= travelled_m[-1] + 1e-9
    if way.stay_s is None:  # Only the strokes of one direction were counted.
        return bool(count >= _LEAST_TO_AND_FRO_STROKES and 2 * share >= _LEAST_STROKE_SHARE_OF_PATH)
    stay_s = _inside(way.end, path, 0).sum() / RATE_HZ
    return bool(share >= _LEAST_STROKE_SHARE_OF_PATH and stay_s >= way.stay_s[0])
