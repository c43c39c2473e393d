"""The standard pose: a person's bone directions, turned into body axes, on the standard body.

A tracked person's axes follow them slowly, because axes taken anew in each frame would be noisy
and would erase bending and turning. A whole clip's axes can be chosen with hindsight.
"""

from math import cos, radians
from statistics import median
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
    or_else,
    standard_joints,
)
from kinesic.models.tracking.slots import Slots, State, Step
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint

RATE_HZ = 15
HEADING_SMOOTHING_S = 1.5
VERTICAL_SMOOTHING_S = 5.0
# Scales up the hips' velocity, which is lower than the limbs' but as informative.
TRAVEL_WEIGHT = 2.5
# A torso further than this from the sensor's vertical is bent over, and says nothing of the tilt.
UPRIGHT_COSINE = cos(radians(40))
# The bones that show which way is up and which is right, and how many hops each is averaged over.
_AXIS_BONES = np.array([BONE["torso"], BONE["shoulders"]])
_AXIS_SMOOTHING_HOPS = np.array([[VERTICAL_SMOOTHING_S], [HEADING_SMOOTHING_S]]) * RATE_HZ

# Up is the torso at the clip's more upright end, or the sensor's y, with one heading throughout.
# Or, as in the papers, each frame has axes of its own.
ClipAxes = Literal["torso", "sensor", "each_frame"]


class ClipPoses(NamedTuple):
    """A clip's poses in body axes.

    The `standard` body and the `measured` joints, both around the hips, and the hips' path.
    """

    standard: Floats
    measured: Floats
    travel: Floats


def clip_poses(joints: Floats, rule: ClipAxes) -> ClipPoses:
    """Convert a whole clip `(frames, 20, 3)` to body axes, at the standard size."""
    directions, lengths = measure(joints)
    known = or_else(directions, 1e-9 * REST)
    torsos, right = known[:, BONE["torso"]], known[:, BONE["shoulders"]].sum(axis=0)
    if rule == "each_frame":
        axes = body_axes(torsos, known[:, BONE["hips"]])
    else:
        upright = torsos[0 if torsos[0, 1] >= torsos[-1, 1] else -1]
        axes = body_axes(upright if rule == "torso" else REST[BONE["torso"]], right)
    hips, size = hip_centre(joints)[:, None], median(body_size(lengths)[:, 0].tolist())
    return ClipPoses(
        standard_joints(or_else(directions @ axes, REST)),
        (joints - hips) @ axes / size,
        or_else(hips - hips[0], 0) @ axes / size,
    )


class RunningPose:
    """Turns the joints of tracked people into standard poses, hop after hop."""

    def __init__(self, slots: Slots) -> None:
        self._up_and_right = State(slots, (2, 3), initial=REST[_AXIS_BONES])
        self._last_seen = State(slots, REST.shape, initial=REST)
        self._bones_and_hips = State(slots, (len(REST) + 1, 3), initial=np.nan)

    def step(self, step: Step, joints: Floats, verticals: Floats) -> Pose:
        """The standard pose at each hop. `verticals` is the room's vertical, or NaN if unknown."""
        directions, lengths = measure(joints)
        axes = self._axes(step, directions, verticals)
        # A lost bone stays as it was last seen, and does not move when it comes back.
        bones = self._last_seen.smooth(step, directions @ axes, 1.0)
        now = np.concatenate([directions, hip_centre(joints)[..., None, :]], axis=-2)
        change = or_else((now - self._bones_and_hips.delay(step, now)) @ axes * RATE_HZ, 0)
        velocities = JOINTS_FROM_BONES @ change[..., :-1, :]
        travel = change[..., -1, :] * (TRAVEL_WEIGHT / body_size(lengths))
        velocities[..., Joint.HIP_CENTER, :] = travel
        return Pose(standard_joints(bones), velocities)

    def _axes(self, step: Step, directions: Floats, verticals: Floats) -> Floats:
        targets = directions.take(_AXIS_BONES, axis=-2)
        # A plain mean at first, so that a newcomer's axes are right from their first frame.
        shares = 1 / np.minimum(step.hops[..., None, None] + 1, _AXIS_SMOOTHING_HOPS)
        up, has_floor = targets[..., 0, :], np.isfinite(verticals[..., :1])
        np.copyto(up, verticals, where=has_floor | (up[..., 1:2] <= UPRIGHT_COSINE))
        np.copyto(shares[..., 0, :], 1, where=has_floor)
        smooth = self._up_and_right.smooth(step, targets, shares)
        return body_axes(smooth[..., 0, :], smooth[..., 1, :])
