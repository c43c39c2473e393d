"""What one frame shows of each body. This is the one rule for lost and guessed joints."""

from collections.abc import Sequence
from math import hypot, isfinite
from typing import NamedTuple

import numpy as np

from kinesic.models.tracking.skeleton import HIPS, SHOULDERS
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import FARTHEST_M, NOT_TRACKED, TRACKED, Frame
from kinesic.sensors.layouts import Joint, Layout

_LEGS = (
    (Joint.KNEE_LEFT, Joint.ANKLE_LEFT, Joint.FOOT_LEFT),
    (Joint.KNEE_RIGHT, Joint.ANKLE_RIGHT, Joint.FOOT_RIGHT),
)
# For each vector of a `Sighting`, two joints midway between which it ends, and two for its start.
_LINE_ENDS = np.transpose(
    [
        SHOULDERS * 2,
        (SHOULDERS[1],) * 2 + (SHOULDERS[0],) * 2,
        SHOULDERS + HIPS,
        (*HIPS, Joint.ANKLE_LEFT, Joint.ANKLE_RIGHT),
    ]
)
_STARTS = np.array([[0], [1], [1], [1]])  # The anchor starts at the sensor.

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
    sizes = np.einsum("bjk,bjk->bj", joints, joints)
    lost = ~((sizes > 0) & (sizes < FARTHEST_M**2))
    for row, body in zip(lost, frame.bodies, strict=True):
        if body.tracking is not None and min(body.tracking) < TRACKED:
            row[_doubted(body.tracking, frame.layout)] = True
    joints[lost] = np.nan
    joints = frame.layout.to_common(joints)
    ends = joints.take(_LINE_ENDS, axis=1)
    lines = (ends[:, 0] + ends[:, 1] - (ends[:, 2] + ends[:, 3]) * _STARTS) / 2
    return {
        body.id: Sighting(own, *own_lines)
        for body, own, own_lines in zip(frame.bodies, joints, lines.tolist(), strict=True)
        if isfinite(own_lines[0][0])
    }


def _doubted(tracking: tuple[int, ...], layout: Layout) -> list[int]:
    """A sensor that sees neither leg only guesses at them, and its guesses kick and walk."""
    doubted = [joint for joint, state in enumerate(tracking) if state == NOT_TRACKED]
    legs = layout.sources[0].take(_LEGS).tolist()
    if not any(tracking[knee] == tracking[foot] == TRACKED for knee, _, foot in legs):
        doubted += [joint for leg in legs for joint in leg if tracking[joint] != TRACKED]
    return doubted
