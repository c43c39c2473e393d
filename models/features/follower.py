"""Turn live bodies into standard poses, following each one's heading and the vertical slowly.

Axes taken anew in each frame would be noisy, and would erase bending and turning.
"""

import numpy as np

from kinesic.models.features.skeleton import (
    BONE,
    JOINTS_FROM_BONES,
    REST,
    Pose,
    body_axes,
    body_size,
    hip_centre,
    measure,
    standard_joints,
)
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.layouts import Joint

RATE_HZ = 15
_HEADING_MEMORY_S = 1.5
_VERTICAL_MEMORY_S = 5.0
# The hips move slowly beside the limbs, but tell as much.
_TRAVEL_WEIGHT = 2.5
_SENSOR_UP = np.array([0.0, 1.0, 0.0])
# A torso further than this from the sensor's vertical is bent over, and says nothing of the tilt.
_UPRIGHT_COSINE = np.cos(np.radians(40))


class BodyFollower:
    """State for `slots` bodies, each fed one frame every `1 / RATE_HZ` seconds."""

    def __init__(self, slots: int) -> None:
        self._frames = np.zeros(slots)
        self._up = np.zeros((slots, 3))
        self._right = np.zeros((slots, 3))
        self._held = np.zeros((slots, *REST.shape))
        self._previous = np.zeros((slots, len(REST) + 1, 3))

    def restart(self, slot: int | Ints) -> None:
        self._frames[slot] = 0
        self._up[slot] = _SENSOR_UP
        self._right[slot] = REST[BONE["shoulders"]]
        self._held[slot] = REST
        self._previous[slot] = np.nan

    def push(self, slots: Ints, joints: Floats, floor_up: Floats | None = None) -> Pose:
        """Take one frame `(len(slots), 20, 3)`. `floor_up` is the floor's normal, or NaN."""
        directions, lengths = measure(joints)
        axes = self._follow(slots, directions, floor_up)

        # A lost bone stays as it was last seen, and does not move when it comes back.
        turned = directions @ axes
        held = self._held[slots] = np.where(turned == turned, turned, self._held[slots])
        current = np.concatenate([directions, hip_centre(joints)[:, None]], axis=1)
        change = (current - self._previous[slots]) @ axes * RATE_HZ
        change[change != change] = 0
        self._previous[slots] = current

        velocities = JOINTS_FROM_BONES @ change[:, :-1]
        velocities[:, Joint.HIP_CENTER] = _TRAVEL_WEIGHT * change[:, -1] / body_size(lengths)
        return Pose(standard_joints(held), velocities)

    def _follow(self, slots: Ints, directions: Floats, floor_up: Floats | None) -> Floats:
        frames = self._frames[slots] + 1
        self._frames[slots] = frames
        # A plain mean at first, so that a newcomer's axes are right from their first frame.
        at_first = 1 / frames[:, None]

        up, torso = self._up[slots], directions[:, BONE["torso"]]
        torso = np.where(torso[:, 1:2] > _UPRIGHT_COSINE, torso, up)
        up += (torso - up) * np.maximum(at_first, 1 / (_VERTICAL_MEMORY_S * RATE_HZ))
        if floor_up is not None:
            up = np.where(floor_up == floor_up, floor_up, up)

        right, shoulders = self._right[slots], directions[:, BONE["shoulders"]]
        shoulders = np.where(shoulders == shoulders, shoulders, right)
        right += (shoulders - right) * np.maximum(at_first, 1 / (_HEADING_MEMORY_S * RATE_HZ))

        self._up[slots], self._right[slots] = up, right
        return body_axes(up, right)
