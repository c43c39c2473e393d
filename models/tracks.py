"""One track a person: uneven frames in, poses at the model's own even rate out."""

from dataclasses import dataclass
from math import hypot

import numpy as np

from kinesic.models.features.skeleton import norms
from kinesic.sensors.arrays import Bools, Floats
from kinesic.sensors.frames import TRACKED, Body, Frame
from kinesic.sensors.layouts import Joint, Layout

# A longer gap starts a track afresh, and someone unseen for longer has left.
LONGEST_GAP_S = 0.7
# Files round their times, often to a millisecond.
SAME_TIME_S = 1.5e-3
# Shoulders that move further than this allowance and speed permit are a tracking fault.
_JUMP_M = 0.5
_FASTEST_M_PER_S = 4.0
_FARTHEST_M = 100.0
_FEET = (Joint.FOOT_LEFT, Joint.FOOT_RIGHT)
_LEGS = (Joint.KNEE_LEFT, Joint.KNEE_RIGHT, Joint.ANKLE_LEFT, Joint.ANKLE_RIGHT, *_FEET)


def anchor(joints: Floats) -> Floats:
    """Midway between the shoulders, which every usable skeleton has, seated ones too."""
    return (joints[..., Joint.SHOULDER_LEFT, :] + joints[..., Joint.SHOULDER_RIGHT, :]) / 2


def within_reach(joints: Floats) -> Floats:
    """The joints, with NaN for those that no sensor could have seen."""
    return np.where(np.abs(joints).max(axis=-1, keepdims=True) < _FARTHEST_M, joints, np.nan)


def is_continuous(elapsed_s: Floats, moved: Floats) -> Bools:
    """Whether each step in time, with its anchor's displacement `(..., 3)`, is one movement."""
    possible = norms(moved)[..., 0] <= _JUMP_M + _FASTEST_M_PER_S * elapsed_s
    continuous: Bools = (elapsed_s > 0) & (elapsed_s <= LONGEST_GAP_S) & possible
    return continuous


@dataclass
class Track:
    """A person in view, as last seen. `since_s` is when their unbroken movement began."""

    body: str
    player: int
    seen_s: float
    joints: Floats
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
        return self.joints + share * (next_joints - self.joints)


def usable_bodies(frame: Frame) -> dict[str, Floats]:
    """Each body that has shoulders, by its id, in the common skeleton."""
    if not frame.bodies:
        return {}
    own_joints = np.array([_believed(body, frame.layout) for body in frame.bodies])
    joints = frame.layout.to_common(within_reach(own_joints))
    usable = np.isfinite(anchor(joints)[:, 0]).tolist()
    return {body.id: joints[i] for i, body in enumerate(frame.bodies) if usable[i]}


def _believed(body: Body, layout: Layout) -> Floats:
    """A sensor that sees neither foot only guesses at the legs, and its guesses kick and walk."""
    joints = body.known_joints()
    if body.tracking is not None:
        own = layout.sources[0]
        if all(body.tracking[own[foot]] != TRACKED for foot in _FEET):
            guessed = [own[joint] for joint in _LEGS if body.tracking[own[joint]] != TRACKED]
            joints = joints.copy()
            joints[guessed] = np.nan
    return joints


def floor_normal(frame: Frame) -> Floats | None:
    """The floor's normal, unless the plane is missing or is no floor that a sensor stands on."""
    if frame.floor is None or not 0.9 < hypot(*frame.floor[:3]) < 1.1 or frame.floor[1] < 0.5:
        return None
    return np.array(frame.floor[:3])
