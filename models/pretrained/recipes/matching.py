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

J = Joint
# Turns a place `(right, up, ahead)` into body axes, and back.
TO_BODY_AXES = np.array([1, 1, -1])
_SENSOR_ERROR_M = 0.04
_LEAST_SHARE_OF_LIMBS_WHOLE_PATH = 0.2
_MOST_PATH_PER_STRAIGHT_DISTANCE = 1.25
_LEAST_BEATS = 2
_LEAST_HOPS_AT_PLACE_OF_REST = 6


def allows(way: Way, starts: Floats, ends: Floats, slack_m: float = 0) -> Bools:
    """Whether strokes from these places `(..., 3)` to those have a way's places and direction.

    They must also be long enough. None is too long.
    """
    far_m, cosines = norms(ends - starts)[..., 0], unit(ends - starts) @ unit(np.array(way.toward))
    is_aimed = (cosines >= np.cos(np.radians(way.within_deg))) & (far_m >= way.far_m[0])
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
            sides_met = sum(_meets(way, _places(way.mover, side)) for side in sides)
            if sides_met == (1 if way.mover in ("hand", "foot") else 2):
                met |= {name, opposite(name)}
    return met


def _places(mover: Mover, poses: Floats) -> Floats:
    """The path `(hops, 3)` of the right hand, the right foot or the hips."""
    if mover in ("hand", "hands"):
        return np.asarray((poses[:, J.WRIST_RIGHT] - poses[:, J.SHOULDER_RIGHT]) * TO_BODY_AXES)
    moved = (poses - standard_joints(REST)) * TO_BODY_AXES
    if mover != "hips":
        return np.asarray(moved[:, J.ANKLE_RIGHT] - moved[:, J.ANKLE_LEFT])
    over_feet = moved[:, J.HIP_CENTER, 1] - moved[:, [J.ANKLE_LEFT, J.ANKLE_RIGHT], 1].mean(axis=1)
    return np.asarray(moved[:, J.HIP_CENTER] - moved[over_feet.argmax(), J.HIP_CENTER])


def _meets(way: Way, path: Floats) -> bool:
    """Whether a path has a way's strokes, quickly enough, and they make up enough of it."""
    if norms(np.ptp(path, axis=0))[0] < way.far_m[0]:
        return False
    if (
        "hand" in way.mover
        and _inside(way.hands_rest, path, 2 * _SENSOR_ERROR_M).sum() < _LEAST_HOPS_AT_PLACE_OF_REST
    ):
        return False
    travelled_m = norms(np.diff(path, axis=0, prepend=path[:1]))[:, 0].cumsum()
    # `firsts[i]` are the hops at which a stroke that ends at hop i may have started.
    lags = np.arange(1, way.seconds[1] * RATE_HZ + 2).astype(int)
    firsts = (np.arange(len(path))[:, None] - lags).clip(0)
    far_m = norms(path[:, None] - path[firsts])[..., 0]
    fits = allows(way, path[firsts], path[:, None], _SENSOR_ERROR_M)
    fits &= travelled_m[:, None] - travelled_m[firsts] < _MOST_PATH_PER_STRAIGHT_DISTANCE * far_m
    numbers, count = number_runs(fits.any(axis=1))
    share = sum(far_m[fits & (numbers[:, None] == n + 1)].max() for n in range(count))
    share /= travelled_m[-1] + 1e-9
    if way.stay_s is None:  # Only the strokes of one direction were counted.
        return bool(count >= _LEAST_BEATS and 2 * share >= _LEAST_SHARE_OF_LIMBS_WHOLE_PATH)
    stay_s = _inside(way.end, path, 0).sum() / RATE_HZ
    return bool(share >= _LEAST_SHARE_OF_LIMBS_WHOLE_PATH and stay_s >= way.stay_s[0])
