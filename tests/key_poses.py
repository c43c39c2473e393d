"""Animate the standard body by key poses. A pose is its bone directions `(12, 3)` in body axes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator

from kinesic.models.pretrained.recipes.drawing import limb_bones
from kinesic.models.tracking.skeleton import BONE, LENGTHS_M, standard_joints, unit
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

RIGHT, LEFT, BOTH = ("right",), ("left",), ("left", "right")
_RATE_HZ = 30
_ARM_M = LENGTHS_M[[BONE["upper_arm_right"], BONE["forearm_right"]]]
_MIRROR = {"right": np.array([1, 1, 1]), "left": np.array([-1, 1, 1])}


class Key(NamedTuple):
    """A key frame: a pose, the time to reach it from the last one, and where the feet then are."""

    seconds: float
    pose: Floats
    place: tuple[float, float, float] = (0, 0, 0)


def direction(raised_deg: float, forward_deg: float = 90) -> Floats:
    """The unit vector of a limb that is raised by `raised_deg` from hanging down.

    It is raised outward if `forward_deg` is 0, and ahead if it is 90.
    """
    raised, forward = np.radians([raised_deg, forward_deg])
    level = np.sin(raised)
    return np.array([level * np.cos(forward), -np.cos(raised), -level * np.sin(forward)])


def with_bones(pose: Floats, sides: Sequence[str], **bones: ArrayLike) -> Floats:
    """A copy of a pose with new directions for some limb bones.

    Limb directions are given for the right side, and mirrored for the left.
    """
    changed = pose.copy()
    for side in sides:
        for name, pointing in bones.items():
            changed[BONE[f"{name}_{side}"]] = unit(np.asarray(pointing) * _MIRROR[side])
    return changed


def reaching(pose: Floats, sides: Sequence[str], wrist: ArrayLike, flare: float = 0.5) -> Floats:
    """A copy of a pose with the wrist at this offset from its shoulder, in metres.

    The elbow points down, and outward by `flare`.
    """
    ((upper_arm, forearm),) = limb_bones(np.array([wrist], float), _ARM_M, (flare, -1, 0.3))
    return with_bones(pose, sides, upper_arm=upper_arm, forearm=forearm)


def animate(keys: Sequence[Key]) -> Motion:
    """Interpolate key frames into a motion that starts at time 0.

    The lower foot is always at the keys' place.
    """
    keys_s = np.cumsum([0, *(key.seconds for key in keys[1:])])
    times_s = np.arange(0, keys_s[-1], 1 / _RATE_HZ)
    poses = PchipInterpolator(keys_s, [key.pose for key in keys])(times_s)
    joints = standard_joints(unit(poses))
    ankles = joints[:, [Joint.ANKLE_LEFT, Joint.ANKLE_RIGHT]]
    feet = ankles.mean(axis=1)
    feet[:, 1] = ankles[..., 1].min(axis=1)
    places = PchipInterpolator(keys_s, [key.place for key in keys])(times_s)
    return Motion(times_s, joints + (places - feet)[:, None] + (0, -0.9, 2.5))
