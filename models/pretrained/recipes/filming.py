"""Vary a batch of crops in a person's manner, and in how a sensor sees them.

Bones are directions `(crops, hops, 12, 3)` in body axes, and steps are how far the hips move at
each hop.
"""

from functools import cache

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from kinesic.models.tracking.skeleton import BONE, REST, standard_joints, unit
from kinesic.sensors.arrays import Bools, Floats
from kinesic.sensors.layouts import Joint

# The two bones of each limb, left first.
ARMS, LEGS = (
    np.array([[BONE[f"{bone}_{side}"] for bone in bones] for side in ("left", "right")])
    for bones in (("upper_arm", "forearm"), ("thigh", "shin"))
)
_TRUNK_BONES = [BONE["torso"], BONE["neck"]]
_SPREAD_OF_EACH_BONE_RAD = np.radians([5, 9, 5, 10, 12, 10, 12, 8, 8, 8, 8, 8])[:, None]
_SPREAD_OF_AIM_DEG = 14
_UNSEEN_LEGS_SHARE, _FLAILING_LEGS_SHARE, _SEATED_LEGS_SHARE = 0.06, 0.04, 0.05
_SHARE_SEEN_BY_WEBCAM, _SHARE_WITH_GLITCHES = 0.15, 0.25
_SENSOR_BLUR_HOPS = 1.3


@cache
def _gaussian_weights(hops: int, width_hops: float) -> Floats:
    weights = gaussian_filter1d(np.eye(hops, dtype=np.float32), width_hops, axis=0, mode="nearest")
    return np.asarray(weights)


def _smoothed(values: Floats, width_hops: float) -> Floats:
    """Smooth values `(crops, hops, ...)` over time with a Gaussian."""
    weights = _gaussian_weights(values.shape[1], width_hops)
    return (weights @ values.reshape(*values.shape[:2], -1)).reshape(values.shape)


def drifting(rng: Generator, shape: tuple[int, ...], period_hops: float) -> Floats:
    """Noise `(crops, hops, ...)` of unit spread, which forgets its past in about `period_hops`."""
    knots = np.arange(0, shape[1] + period_hops, period_hops / 2)
    weights = np.exp(-4 * (np.subtract.outer(range(shape[1]), knots) / period_hops) ** 2)
    noise = rng.standard_normal((shape[0], len(knots), int(np.prod(shape[2:]))), np.float32)
    return (unit(weights).astype(np.float32) @ noise).reshape(shape)


def _per_crop(rng: Generator, least: float, most: float, like: Floats) -> Floats:
    """One uniform random number for each crop, shaped to broadcast against `like`."""
    return rng.uniform(least, most, (len(like), *[1] * (like.ndim - 1))).astype(np.float32)


def _turned(vectors: Floats, axis: str, degrees: ArrayLike) -> Floats:
    """Rotate the vectors `(crops, ..., 3)` about an axis, by one angle for each crop."""
    turns = Rotation.from_euler(axis, np.reshape(degrees, (-1, 1)), degrees=True).as_matrix()
    flat: Floats = vectors.reshape(len(vectors), -1, 3) @ turns.swapaxes(1, 2).astype(np.float32)
    return flat.reshape(vectors.shape)


def restyled(bones: Floats, steps: Floats, rng: Generator) -> tuple[Floats, Floats]:
    """Vary each crop's style: its size, its swing, its aim, and each bone's direction."""
    count = len(bones)
    size = _per_crop(rng, 0.82, 1.12, bones)
    bones = bones[:, :1] + size * (bones - bones[:, :1])
    bones += _per_crop(rng, -0.35, 0.2, bones) * (bones - _smoothed(bones, 3.5))
    bones[:, :, ARMS] = _turned(bones[:, :, ARMS], "y", rng.normal(0, _SPREAD_OF_AIM_DEG, count))
    steady = rng.standard_normal((count, 1, *REST.shape), np.float32)
    offsets = 0.8 * steady + _per_crop(rng, 0, 0.7, bones) * drifting(rng, bones.shape, 30)
    # Nobody holds a limb as still as a synthetic clip does.
    offsets += _per_crop(rng, -0.3, 0.5, bones).clip(0) * drifting(rng, bones.shape, 9)
    bones = unit(unit(bones) + _SPREAD_OF_EACH_BONE_RAD.astype(np.float32) * offsets)
    return bones, steps * size[..., 0] * _per_crop(rng, 0.85, 1.15, steps)


def filmed(bones: Floats, steps: Floats, rng: Generator) -> tuple[Floats, Floats, Bools]:
    """Simulate how a sensor sees each crop.

    Returns the joints, the room's vertical or NaN, and which crops lost their legs.
    """
    count, hops = bones.shape[:2]
    limits = np.cumsum([_UNSEEN_LEGS_SHARE, _FLAILING_LEGS_SHARE, _SEATED_LEGS_SHARE])
    fault = np.digitize(rng.random((count,)), limits)
    by_camera = rng.random(count) < _SHARE_SEEN_BY_WEBCAM
    for crop in np.flatnonzero(fault < len(limits)):
        _lose_legs(bones[crop], fault[crop], rng)
    at_desk = (fault == 0) & (rng.random(count) < 0.5)
    by_camera |= at_desk
    for name in _TRUNK_BONES:  # A camera sees the torso lean further forward.
        lean_deg = -rng.uniform(5, 25, count)
        bones[by_camera, :, name] = _turned(bones[:, :, name], "x", lean_deg)[by_camera]
    # With only the head and the chest in view, the torso is fixed under the shoulders.
    bones[at_desk, :, BONE["torso"]] = REST[BONE["torso"]]
    bones[at_desk, :, BONE["hips"]] = bones[at_desk, :, BONE["shoulders"]]

    # A Kinect smooths what it sees, and sees the knees bend less than they do.
    blur = _per_crop(rng, -1, 1, bones).clip(0)
    bones += blur * (_smoothed(bones, _SENSOR_BLUR_HOPS) - bones)
    steps = steps + blur[..., 0] * (_smoothed(steps, _SENSOR_BLUR_HOPS) - steps)
    legs, lessened = bones[:, :, LEGS], _per_crop(rng, -0.4, 0.3, bones[..., None]).clip(0)
    bones[:, :, LEGS] = legs + lessened * (legs[:, :1] - legs)

    glitch_rates = _per_crop(rng, 0, 0.08, bones)
    is_glitchy = _per_crop(rng, 0, 1, bones) < _SHARE_WITH_GLITCHES
    glitch_rates = np.where(is_glitchy, glitch_rates, 0)
    limbs = np.isin(range(len(REST)), [ARMS, LEGS])[:, None]
    lost = ((rng.random((count, hops, len(REST), 1)) < glitch_rates) & limbs)[..., 0]
    bones[lost] += rng.normal(0, 0.35, (lost.sum(), 3))
    joints = standard_joints(unit(bones)).astype(np.float32) + steps.cumsum(axis=1)[:, :, None]
    joints[by_camera] = _with_depth_error(joints[by_camera], rng)
    joints[by_camera] = _with_low_arms_hidden(joints[by_camera], rng)
    noise_m = 0.009 * _per_crop(rng, 0, 1, joints) ** 2
    joints += noise_m * rng.standard_normal(joints.shape, np.float32)

    tilt_deg = rng.normal(0, 9, count)
    up = _turned(np.tile(REST[BONE["torso"]], (count, 1)), "x", tilt_deg + rng.normal(0, 5, count))
    up[rng.random(count) < 0.5] = np.nan
    return _turned(joints, "x", tilt_deg), up[:, None].repeat(hops, axis=1), fault < len(limits)


def _lose_legs(bones: Floats, fault: int, rng: Generator) -> None:
    """Give one crop legs that are held straight, that swing at random, or that sit."""
    legs = np.repeat(REST[None, LEGS], len(bones), axis=0)
    if fault == 1:
        legs += rng.uniform(0.06, 0.35) * drifting(rng, (1, *legs.shape), rng.uniform(2, 7))[0]
    elif fault == 2:
        legs[:, :, 0] = 0, -rng.uniform(0, 0.8), -1
        legs += rng.normal(0, 0.2, legs.shape[1:]) + rng.normal(0, rng.uniform(0, 0.15), legs.shape)
    bones[:, LEGS] = unit(legs)


def _with_depth_error(joints: Floats, rng: Generator) -> Floats:
    """Add a camera's error in the arms' depth: 0.7 of the truth, 4 cm nearer, with slow noise."""
    for shoulder in (Joint.SHOULDER_LEFT, Joint.SHOULDER_RIGHT):
        depths = joints[:, :, shoulder + 1 : shoulder + 4, 2]
        noise = _per_crop(rng, 0.03, 0.09, depths) * drifting(rng, (*depths.shape[:2], 1), 7)
        depths -= 0.3 * (depths - joints[:, :, shoulder, 2:]) + (0.04 + noise) * (0.5, 1, 1)
    return joints


def _with_low_arms_hidden(joints: Floats, rng: Generator) -> Floats:
    """Hide the arms of half the crops while their hands are below the picture's edge.

    A camera then either loses the arm, or guesses that it hangs.
    """
    edges_m = _per_crop(rng, -0.95, -0.15, joints[..., 0, 0])
    hanging = standard_joints(REST) - standard_joints(REST)[Joint.SHOULDER_LEFT]
    guesses = np.where(_per_crop(rng, 0, 1, joints) < 0.5, np.nan, hanging[Joint.ELBOW_LEFT :][:3])
    for shoulder in (Joint.SHOULDER_LEFT, Joint.SHOULDER_RIGHT):
        arm, root = joints[:, :, shoulder + 1 : shoulder + 4], joints[:, :, shoulder, None]
        is_below = arm[:, :, 1, 1] - root[:, :, 0, 1] < edges_m
        arm[is_below] = (root + guesses)[is_below]
    return joints
