"""What one frame shows of each body. This is the one rule for lost and guessed joints."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, isfinite
from typing import NamedTuple

import numpy as np

from kinesic.models.tracking.skeleton import HIPS, SHOULDERS, Lines
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import FARTHEST_M, NOT_TRACKED, TRACKED, Frame
from kinesic.sensors.layouts import Joint, Layout

_LEGS = (
    (Joint.KNEE_LEFT, Joint.ANKLE_LEFT, Joint.FOOT_LEFT),
    (Joint.KNEE_RIGHT, Joint.ANKLE_RIGHT, Joint.FOOT_RIGHT),
)
_MAIN_LINES = Lines(
    [
        ((), SHOULDERS),
        (SHOULDERS[:1], SHOULDERS[1:]),
        (HIPS, SHOULDERS),
        ((Joint.ANKLE_LEFT, Joint.ANKLE_RIGHT), HIPS),
    ]
)

Vector = Sequence[float]


def anchor(joints: Floats) -> Floats:
    """Midway between the shoulders, which every usable skeleton has, seated ones too."""
    return (joints[..., Joint.SHOULDER_LEFT, :] + joints[..., Joint.SHOULDER_RIGHT, :]) / 2


class Sighting(NamedTuple):
    """One body in one frame: its joints in the common skeleton, and its main lines.

    These run from the left shoulder to the right, from the hips to the anchor, and from the ankles
    to the hips. They are plain numbers, because NumPy is slow on so few.
    """

    joints: Floats
    anchor: Vector
    across: Vector
    torso: Vector
    legs: Vector


def cosine(one: Vector, other: Vector) -> float:
    product = one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
    return product / (hypot(*one) * hypot(*other) + 1e-12)


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def usable_bodies(frame: Frame) -> dict[str, Sighting]:
    """Each body that has shoulders, by its id."""
    if not frame.bodies:
        return {}
    joints = np.array([body.joints for body in frame.bodies], dtype=float)
    sizes = np.einsum("bjk,bjk->bj", joints, joints)  # Unlike `vecdot`, it overflows quietly.
    joints[~((sizes > 0) & (sizes < FARTHEST_M**2))] = np.nan
    for row, body in enumerate(frame.bodies):
        if body.tracking is not None and (doubted := _doubted(body.tracking, frame.layout)):
            joints[row, doubted] = np.nan
    joints = frame.layout.to_common(joints)
    lines = _MAIN_LINES(joints).tolist()
    return {
        body.id: Sighting(joints[row], *lines[row])
        for row, body in enumerate(frame.bodies)
        if isfinite(lines[row][0][0])
    }


@lru_cache(1024)
def _doubted(tracking: tuple[int, ...], layout: Layout) -> list[int]:
    """A sensor that sees neither leg only guesses at them, and its guesses kick and walk."""
    doubted = [joint for joint, state in enumerate(tracking) if state == NOT_TRACKED]
    legs = layout.sources[0].take(_LEGS).tolist()
    if not any(tracking[knee] == tracking[foot] == TRACKED for knee, _, foot in legs):
        doubted += [joint for leg in legs for joint in leg if tracking[joint] != TRACKED]
    return doubted
