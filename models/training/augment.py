"""The same movement as someone else might do it, in another room."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from kinesic.models.features.skeleton import hip_centre, norms, unit
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

J = Joint
_OTHER_SIDE = [*range(4), *range(8, 12), *range(4, 8), *range(16, 20), *range(12, 16)]
_LIMB_ROOTS = (J.SHOULDER_LEFT, J.SHOULDER_RIGHT, J.HIP_LEFT, J.HIP_RIGHT)
LEGS = [*range(J.KNEE_LEFT, J.FOOT_LEFT + 1), *range(J.KNEE_RIGHT, J.FOOT_RIGHT + 1)]
_OPPOSITES = {
    case(word): case(other)
    for pair in (("left", "right"), ("clockwise", "anticlockwise"))
    for word, other in (pair, pair[::-1])
    for case in (str.lower, str.title, str.upper)
}
_SIDE_WORD = re.compile(
    r"(?<![A-Za-z])(left|right|(anti)?clockwise|LEFT|RIGHT)(?![a-z])|(Left|Right)(?![a-z])"
)


def mirrored(motion: Motion) -> Motion:
    """Left for right. The labels keep their names."""
    return replace(motion, joints=motion.joints[:, _OTHER_SIDE] * (-1, 1, 1))


def opposite(name: str) -> str:
    """The name of an action's mirror image."""
    return _SIDE_WORD.sub(lambda word: _OPPOSITES[word[0]], name)


def other_way_round(motion: Motion, names: Collection[str], either_side: bool) -> Motion:
    """Mirrored and renamed, if that is still one of the actions in `names`. Otherwise unchanged.

    `either_side` says whether a name with no side in it, such as "next", survives a mirror.
    """
    for name in {label.name for label in motion.labels} & set(names):
        if not (either_side if opposite(name) == name else opposite(name) in names):
            return motion
    labels = tuple(replace(label, name=opposite(label.name)) for label in motion.labels)
    return replace(mirrored(motion), labels=labels)


def at_speed(motion: Motion, speed: float) -> Motion:
    labels = tuple(
        replace(label, start_s=label.start_s / speed, end_s=label.end_s / speed)
        for label in motion.labels
    )
    return replace(motion, times_s=motion.times_s / speed, labels=labels)


def unevenly_paced(motion: Motion, rng: np.random.Generator, spread: float) -> Motion:
    """Some parts quicker and others slower, changing about twice a second."""
    knots_s = np.linspace(motion.times_s[0], motion.times_s[-1], 3 + int(motion.duration_s * 1.5))
    steps_s = np.diff(knots_s) * np.exp(rng.normal(0, spread, len(knots_s) - 1))
    moved_s = knots_s[0] + np.concatenate([[0], steps_s.cumsum()])
    labels = tuple(
        replace(
            label,
            start_s=float(np.interp(label.start_s, knots_s, moved_s)),
            end_s=float(np.interp(label.end_s, knots_s, moved_s)),
        )
        for label in motion.labels
    )
    return replace(motion, times_s=np.interp(motion.times_s, knots_s, moved_s), labels=labels)


def rotated(motion: Motion, turn_deg: float = 0, tilt_deg: float = 0) -> Motion:
    """The person turned about the vertical through their hips, then the sensor tilted."""
    pivot = np.nan_to_num(hip_centre(motion.joints[0]))
    rotation = Rotation.from_euler("yx", [turn_deg, tilt_deg], degrees=True).as_matrix()
    return replace(motion, joints=(motion.joints - pivot) @ rotation.T + pivot)


def resized(motion: Motion, size: float) -> Motion:
    pivot = np.nan_to_num(hip_centre(motion.joints[0]))
    return replace(motion, joints=(motion.joints - pivot) * size + pivot)


def restyled(motion: Motion, rng: np.random.Generator, spread_deg: float) -> Motion:
    """Another person's build and manner: each bone of each limb a little longer and a little off.

    A bone is off by one angle where it starts and by another where it is furthest from there.
    """
    joints = motion.joints.copy()
    for root in _LIMB_ROOTS:
        for start in (root, root + 1):
            bone = joints[:, start + 1] - joints[:, start]
            away = np.minimum(norms(unit(bone) - unit(bone[:1])), 1)
            at_rest, in_motion = rng.normal(0, np.radians(spread_deg), (2, 3))
            turned = bone + np.cross(at_rest * (1 - away) * 0.7 + in_motion * away, bone)
            shift = turned * rng.uniform(0.93, 1.07) - bone
            joints[:, start + 1 : root + 4] += np.nan_to_num(shift)[:, None]
    return replace(motion, joints=joints)


def exaggerated(motion: Motion, factor: float) -> Motion:
    """The whole movement larger or smaller, measured from its first pose."""
    return replace(motion, joints=motion.joints[:1] + factor * (motion.joints - motion.joints[:1]))


def noisy(motion: Motion, rng: np.random.Generator, noise_m: float | Floats) -> Motion:
    return replace(motion, joints=motion.joints + rng.normal(0, 1, motion.joints.shape) * noise_m)


def seated(motion: Motion, rng: np.random.Generator, jitter_m: float) -> Motion:
    """The same upper body on legs that sit, and that the sensor can only guess at."""
    joints = motion.joints.copy()
    across = np.nan_to_num(np.median(joints[:, J.HIP_RIGHT] - joints[:, J.HIP_LEFT], axis=0))
    forward, down = unit(np.cross((0, 1, 0), across)), np.array([0, -1, 0])
    slope = rng.uniform(0, 0.8)
    for hip in (J.HIP_LEFT, J.HIP_RIGHT):
        knee = 0.42 * unit(forward + slope * down + rng.normal(0, 0.15, 3))
        ankle = knee + 0.38 * unit(down + rng.normal(0, 0.25, 3))
        joints[:, hip + 1 : hip + 4] = joints[:, hip, None] + [knee, ankle, ankle + 0.1 * forward]
    joints[:, LEGS] += rng.normal(0, jitter_m, joints[:, LEGS].shape)
    return replace(motion, joints=joints)


def legless(motion: Motion) -> Motion:
    joints = motion.joints.copy()
    joints[:, LEGS] = np.nan
    return replace(motion, joints=joints)
