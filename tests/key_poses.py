"""Animate the standard body by key poses. A pose is its bone directions `(12, 3)` in body axes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator

from kinesic.models.tracking.skeleton import BONE, BONES, norms, standard_joints, unit
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

RIGHT, LEFT, BOTH = ("right",), ("left",), ("left", "right")
_RATE_HZ = 30
_UPPER_M, _FORE_M = BONES["upper_arm_right"].length_m, BONES["forearm_right"].length_m
_MIRROR = {"right": np.array([1, 1, 1]), "left": np.array([-1, 1, 1])}


class Key(NamedTuple):
    """A key frame: a pose, the time to reach it from the last one, and where the feet then are."""

    seconds: float
    pose: Floats
    place: tuple[float, float, float] = (0, 0, 0)


class Drawing(NamedTuple):
    """A synthetic movement, as a starting pose and the key frames that follow it."""

    start: Floats
    keys: list[Key]


# Makes a new drawing, in a style of its own, for someone who stands in a given pose.
Drawer = Callable[[np.random.Generator, Floats], Drawing]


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
    line = unit(np.asarray(wrist, float))
    reach_m = float(np.clip(norms(np.asarray(wrist, float))[0], 0.12, _UPPER_M + _FORE_M - 0.002))
    along_m = (reach_m**2 + _UPPER_M**2 - _FORE_M**2) / (2 * reach_m)
    hint = np.array([flare, -1, 0.3])
    elbow = along_m * line + np.sqrt(_UPPER_M**2 - along_m**2) * unit(hint - hint @ line * line)
    return with_bones(pose, sides, upper_arm=elbow, forearm=reach_m * line - elbow)


def leaning(pose: Floats, lean_deg: float, forward_deg: float = 90) -> Floats:
    """A copy of a pose with the trunk leaning ahead, or to the right if `forward_deg` is 0."""
    changed, shift = pose.copy(), np.tan(np.radians(lean_deg)) * direction(90, forward_deg)
    for name in ("torso", "neck"):
        changed[BONE[name]] = unit(pose[BONE[name]] + shift)
    return changed


def turned(pose: Floats, left_deg: float) -> Floats:
    """A copy of a pose with the shoulders twisted, and the arms pointing as they were."""
    changed = pose.copy()
    changed[BONE["shoulders"]] = direction(90, left_deg)
    return changed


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
