"""One track a person: uneven frames in, poses at the model's own even rate out."""

from dataclasses import dataclass
from math import hypot, isfinite
from typing import NamedTuple

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import NOT_TRACKED, TRACKED, Frame
from kinesic.sensors.layouts import Joint, Layout

# A longer gap starts a track afresh, and someone unseen for longer has left.
LONGEST_GAP_S = 0.7
# Files round their times, often to a millisecond.
SAME_TIME_S = 1.5e-3
# Shoulders that move further than this allowance and speed permit are a tracking fault.
_JUMP_M = 0.5
_FASTEST_M_PER_S = 4.0
_FARTHEST_M = 100.0
_LEGS = (
    (Joint.KNEE_LEFT, Joint.ANKLE_LEFT, Joint.FOOT_LEFT),
    (Joint.KNEE_RIGHT, Joint.ANKLE_RIGHT, Joint.FOOT_RIGHT),
)


def anchor(joints: Floats) -> Floats:
    """Midway between the shoulders, which every usable skeleton has, seated ones too."""
    return (joints[..., Joint.SHOULDER_LEFT, :] + joints[..., Joint.SHOULDER_RIGHT, :]) / 2


def within_reach(joints: Floats) -> Floats:
    """The joints, with NaN for those that no sensor could have seen."""
    return np.where(np.abs(joints).max(axis=-1, keepdims=True) < _FARTHEST_M, joints, np.nan)


def is_continuous(elapsed_s: float, moved_m: float) -> bool:
    """Whether a step in time, in which the anchor moved this far, is part of one movement."""
    return 0 < elapsed_s <= LONGEST_GAP_S and moved_m <= _JUMP_M + _FASTEST_M_PER_S * elapsed_s


class Sighting(NamedTuple):
    """One body in one frame: its joints in the common skeleton, and their anchor."""

    joints: Floats
    anchor: list[float]


@dataclass
class Track:
    """A person in view, as last seen. `since_s` is when their unbroken movement began."""

    body: str
    player: int
    seen_s: float
    last: Sighting
    since_s: float

    @property
    def slot(self) -> int:
        """Their row in the engine's arrays."""
        return self.player - 1

    def pose_at(self, time_s: float, next_s: float, next_joints: Floats) -> Floats:
        """The pose at a time between the last frame seen and the next one."""
        if time_s >= next_s - SAME_TIME_S:
            return next_joints
        share = (time_s - self.seen_s) / (next_s - self.seen_s)
        return self.last.joints + share * (next_joints - self.last.joints)


def usable_bodies(frame: Frame) -> dict[str, Sighting]:
    """Each body that has shoulders, by its id."""
    if not frame.bodies:
        return {}
    joints = np.array([body.joints for body in frame.bodies], dtype=float)
    sizes = np.einsum("bjk,bjk->bj", joints, joints)
    lost = ~((sizes > 0) & (sizes < _FARTHEST_M**2))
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
