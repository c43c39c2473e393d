"""The one standard pose: anyone's bone directions, turned into body axes, on the standard body.

Only the choice of axes differs. A live body's are followed slowly, because axes taken anew in each
frame would be noisy and would erase bending and turning. A clip's can be chosen with hindsight.
"""

from collections.abc import Iterable, Sequence
from math import cos, isnan, radians
from typing import Literal, NamedTuple

import numpy as np

from kinesic.models.tracking.sightings import Vector
from kinesic.models.tracking.skeleton import (
    BONE,
    JOINTS_FROM_BONES,
    REST,
    Pose,
    axes_entries,
    body_axes,
    body_size,
    hip_centre,
    measure,
    standard_joints,
)
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint

RATE_HZ = 15
HEADING_MEMORY_S = 1.5
VERTICAL_MEMORY_S = 5.0
# The hips move slowly beside the limbs, but tell as much.
TRAVEL_WEIGHT = 2.5
_SENSOR_UP = np.array([0.0, 1.0, 0.0])
# A torso further than this from the sensor's vertical is bent over, and says nothing of the tilt.
_UPRIGHT_COSINE = cos(radians(40))
_GUIDES = np.array([BONE["torso"], BONE["shoulders"]])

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


class PoseMemory:
    """What is kept of one live body, which is fed a frame every `1 / RATE_HZ` seconds."""

    def __init__(self) -> None:
        # The bones as they were last seen, in body axes, and then the last frame's bones and hips.
        self.bones = np.vstack([REST, np.full((len(REST) + 1, 3), np.nan)])
        self._frames = 0
        self._up: Vector = _SENSOR_UP.tolist()
        self._right: Vector = REST[BONE["shoulders"]].tolist()

    def follow(self, torso: Vector, shoulders: Vector, floor_up: Floats | None) -> Vector:
        """The entries of the body's axes, after one more frame."""
        self._frames += 1
        if floor_up is not None and not isnan((normal := floor_up.tolist())[0]):
            self._up = normal
        elif torso[1] > _UPRIGHT_COSINE:
            self._up = self._toward(self._up, torso, VERTICAL_MEMORY_S)
        if not isnan(shoulders[0]):
            self._right = self._toward(self._right, shoulders, HEADING_MEMORY_S)
        return axes_entries(self._up, self._right)

    def _toward(self, old: Vector, new: Vector, memory_s: float) -> Vector:
        # A plain mean at first, so that a newcomer's axes are right from their first frame.
        (x, y, z), share = old, 1 / min(self._frames, memory_s * RATE_HZ)
        return x + (new[0] - x) * share, y + (new[1] - y) * share, z + (new[2] - z) * share


def live_poses(
    memories: Sequence[PoseMemory], joints: Floats, floors_up: Iterable[Floats | None]
) -> Pose:
    """Take one frame `(n, 20, 3)`. Each of `floors_up` is a floor's normal, `None` or NaN."""
    directions, lengths = measure(joints)
    guides = zip(memories, directions.take(_GUIDES, axis=1).tolist(), floors_up, strict=True)
    axes = np.array([own.follow(lines[0], lines[1], up) for own, lines, up in guides]).reshape(
        -1, 3, 3
    )
    before = np.array([memory.bones for memory in memories])
    # A lost bone stays as it was last seen, and does not move when it comes back.
    held = _in_body_axes(directions, axes, before[:, : len(REST)])
    bones = np.concatenate([held, directions, hip_centre(joints)[:, None]], axis=1)
    for memory, own in zip(memories, bones, strict=True):
        memory.bones = own
    change = (bones - before)[:, len(REST) :] @ axes * RATE_HZ
    change[change != change] = 0
    velocities = JOINTS_FROM_BONES @ change[:, :-1]
    velocities[:, Joint.HIP_CENTER] = change[:, -1] * (TRAVEL_WEIGHT / body_size(lengths))
    return Pose(standard_joints(held), velocities)
