"""What one frame shows of each body. This is the one rule for lost and guessed joints."""

from math import hypot, isfinite
from typing import NamedTuple

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import FARTHEST_M, NOT_TRACKED, TRACKED, Frame
from kinesic.sensors.layouts import Joint, Layout

_LEGS = (
    (Joint.KNEE_LEFT, Joint.ANKLE_LEFT, Joint.FOOT_LEFT),
    (Joint.KNEE_RIGHT, Joint.ANKLE_RIGHT, Joint.FOOT_RIGHT),
)


def anchor(joints: Floats) -> Floats:
    """Midway between the shoulders, which every usable skeleton has, seated ones too."""
    return (joints[..., Joint.SHOULDER_LEFT, :] + joints[..., Joint.SHOULDER_RIGHT, :]) / 2


class Sighting(NamedTuple):
    """One body in one frame: its joints in the common skeleton, and their anchor."""

    joints: Floats
    anchor: list[float]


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
    sightings = zip(frame.bodies, map(Sighting, joints, anchor(joints).tolist()), strict=True)
    return {body.id: seen for body, seen in sightings if isfinite(seen.anchor[0])}


def _doubted(tracking: tuple[int, ...], layout: Layout) -> list[int]:
    """A sensor that sees neither leg only guesses at them, and its guesses kick and walk."""
    doubted = [joint for joint, state in enumerate(tracking) if state == NOT_TRACKED]
    legs = layout.sources[0].take(_LEGS).tolist()
    if not any(tracking[knee] == tracking[foot] == TRACKED for knee, _, foot in legs):
        doubted += [joint for leg in legs for joint in leg if tracking[joint] != TRACKED]
    return doubted


def floor_normal(frame: Frame) -> Floats | None:
    """The floor's normal, unless the plane is missing or is no floor that a sensor stands on."""
    if frame.floor is None or not 0.9 < hypot(*frame.floor[:3]) < 1.1 or frame.floor[1] < 0.5:
        return None
    return np.array(frame.floor[:3])
