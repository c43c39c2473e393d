"""The one standard pose: anyone's bone directions, turned into body axes, on the standard body.

Only the choice of axes differs. A live body's are followed slowly, because axes taken anew in each
frame would be noisy and would erase bending and turning. A clip's can be chosen with hindsight.
"""

from typing import Literal, NamedTuple

import numpy as np

from kinesic.models.tracking.skeleton import (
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
HEADING_MEMORY_S = 1.5
VERTICAL_MEMORY_S = 5.0
# The hips move slowly beside the limbs, but tell as much.
TRAVEL_WEIGHT = 2.5
_SENSOR_UP = np.array([0.0, 1.0, 0.0])
# A torso further than this from the sensor's vertical is bent over, and says nothing of the tilt.
_UPRIGHT_COSINE = np.cos(np.radians(40))

# Up is the torso at the clip's more upright end, or the sensor's y, with one heading throughout.
# Or, as in the papers, each frame has axes of its own.
ClipAxes = Literal["torso", "sensor", "each_frame"]


def _in_body_axes(directions: Floats, axes: Floats, if_lost: Floats) -> Floats:
    turned = directions @ axes
    return np.where(turned == turned, turned, if_lost)


class ClipPoses(NamedTuple):
    """The `standard` body and the person's `own`, around the hips, and the hips' `travel`."""

    standard: Floats
    own: Floats
    travel: Floats


def clip_poses(joints: Floats, rule: ClipAxes) -> ClipPoses:
    """A whole clip `(frames, 20, 3)` in body axes, at the standard size."""
    directions, lengths = measure(joints)
    known = np.nan_to_num(directions) + 1e-9 * REST
    torsos, right = known[:, BONE["torso"]], known[:, BONE["shoulders"]].sum(axis=0)
    if rule == "each_frame":
        axes = body_axes(torsos, known[:, BONE["hips"]])
    else:
        upright = torsos[0 if torsos[0, 1] >= torsos[-1, 1] else -1]
        axes = body_axes(upright if rule == "torso" else _SENSOR_UP, right)
    hips, size = hip_centre(joints)[:, None], np.median(body_size(lengths))
    return ClipPoses(
        standard_joints(_in_body_axes(directions, axes, REST)),
        (joints - hips) @ axes / size,
        np.nan_to_num(hips - hips[0]) @ axes / size,
    )


class LivePoses:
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
        held = self._held[slots] = _in_body_axes(directions, axes, self._held[slots])
        current = np.concatenate([directions, hip_centre(joints)[:, None]], axis=1)
        change = (current - self._previous[slots]) @ axes * RATE_HZ
        change[change != change] = 0
        self._previous[slots] = current

        velocities = JOINTS_FROM_BONES @ change[:, :-1]
        velocities[:, Joint.HIP_CENTER] = TRAVEL_WEIGHT * change[:, -1] / body_size(lengths)
        return Pose(standard_joints(held), velocities)

    def _follow(self, slots: Ints, directions: Floats, floor_up: Floats | None) -> Floats:
        frames = self._frames[slots] + 1
        self._frames[slots] = frames
        # A plain mean at first, so that a newcomer's axes are right from their first frame.
        at_first = 1 / frames[:, None]

        up, torso = self._up[slots], directions[:, BONE["torso"]]
        torso = np.where(torso[:, 1:2] > _UPRIGHT_COSINE, torso, up)
        up += (torso - up) * np.maximum(at_first, 1 / (VERTICAL_MEMORY_S * RATE_HZ))
        if floor_up is not None:
            up = np.where(floor_up == floor_up, floor_up, up)

        right, shoulders = self._right[slots], directions[:, BONE["shoulders"]]
        shoulders = np.where(shoulders == shoulders, shoulders, right)
        right += (shoulders - right) * np.maximum(at_first, 1 / (HEADING_MEMORY_S * RATE_HZ))

        self._up[slots], self._right[slots] = up, right
        return body_axes(up, right)
