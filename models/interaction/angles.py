"""The angles of a person's shoulders, elbows, hips and knees."""

from collections.abc import Sequence
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np

from kinesic.models.messages import LIMBS, JointName
from kinesic.models.tracking.sightings import Sighting, Vector
from kinesic.models.tracking.skeleton import BONE, body_axes, measure, unit
from kinesic.sensors.arrays import Floats

# The two bones that meet at each joint. The torso points up, and all the others down.
_BONES_AT: dict[JointName, tuple[str, str]] = {
    "shoulder": ("torso", "upper_arm_{}"),
    "elbow": ("upper_arm_{}", "forearm_{}"),
    "hip": ("torso", "thigh_{}"),
    "knee": ("thigh_{}", "shin_{}"),
}
JOINTS = [(joint, side) for joint in _BONES_AT for side in LIMBS]
_BONE_PAIRS = [[BONE[name.format(side)] for name in _BONES_AT[joint]] for joint, side in JOINTS]
_BONES_ABOVE, _BONES_BELOW = np.array(_BONE_PAIRS).T
_DOWNWARD_SIGNS = np.where(BONE["torso"] == _BONES_ABOVE, -1.0, 1.0)
_HIP_INDICES = [JOINTS.index(("hip", side)) for side in LIMBS]
_UPPER_ARMS = [BONE[f"upper_arm_{side}"] for side in LIMBS]
# A camera's pose model gives everyone an adult's size.
_FILMED_UPPER_ARM_M = 0.255
_UPRIGHT_TORSO_COSINE = cos(radians(60))
_OUT_OF_PICTURE_SINE = sin(radians(40))


class Angles(NamedTuple):
    """One person's angles in one frame, in the order of `JOINTS`.

    An angle is 0 for a limb that hangs straight, and NaN for a joint that is lost or guessed. It is
    `rough` if one of its bones points toward or away from a camera.
    """

    degrees: list[float]
    rough: list[bool]


def angles_of(sightings: Sequence[Sighting], ups: Sequence[Vector | None]) -> list[Angles]:
    """Measure all the sightings at once. With no known vertical, the sensor counts as level."""
    joints = np.array([seen.joints for seen in sightings])
    joints[np.array([seen.guessed for seen in sightings])] = np.nan
    is_filmed = np.array([[seen.is_filmed] for seen in sightings])
    directions, lengths = measure(joints)
    arms = directions[:, _UPPER_ARMS]
    deepened = _with_least_depth(arms * lengths[:, _UPPER_ARMS], _FILMED_UPPER_ARM_M)
    directions[:, _UPPER_ARMS] = np.where(is_filmed[..., None], unit(deepened), arms)
    uppers, lowers = directions[:, _BONES_ABOVE], directions[:, _BONES_BELOW]
    up = np.array([vertical or (0, 1, 0) for vertical in ups], float)
    axes = body_axes(up, np.array([seen.across for seen in sightings]))
    straight = _without_sideways_lean(directions[:, BONE["torso"]], axes)[:, None]
    degrees = _angles_deg(uppers, lowers)
    # Leaning away from a raised leg is no movement of the standing one.
    degrees[:, _HIP_INDICES] = np.minimum(degrees, _angles_deg(straight, lowers))[:, _HIP_INDICES]
    depths = np.maximum(abs(uppers[..., 2]), abs(lowers[..., 2]))
    rough = is_filmed & (depths > _OUT_OF_PICTURE_SINE)
    return list(map(Angles, degrees.tolist(), rough.tolist()))


def joint_angles(joints: Floats) -> Floats:
    """The plain angles `(..., 8)` between the bones of joints `(..., 20, 3)`, in degrees."""
    directions = measure(joints)[0]
    return _angles_deg(directions[..., _BONES_ABOVE, :], directions[..., _BONES_BELOW, :])


def _angles_deg(uppers: Floats, lowers: Floats) -> Floats:
    cosines = np.vecdot(uppers, lowers) * _DOWNWARD_SIGNS
    return np.asarray(np.degrees(np.arccos(np.clip(cosines, -1, 1))))


def _with_least_depth(bones_m: Floats, length_m: float) -> Floats:
    """Give a bone that looks too short in the picture the depth that its true length needs."""
    across_m, depths_m = bones_m[..., :2], bones_m[..., 2:]
    least_m = np.sqrt(np.maximum(length_m**2 - np.vecdot(across_m, across_m)[..., None], 0))
    return np.concatenate([across_m, np.copysign(np.maximum(least_m, abs(depths_m)), depths_m)], -1)


def _without_sideways_lean(torsos: Floats, axes: Floats) -> Floats:
    """The torsos' directions without their lean to the left or right, unless they lie flat."""
    right, up = axes[..., 0], axes[..., 1]
    straightened = unit(torsos - np.vecdot(torsos, right)[:, None] * right)
    return np.where(np.vecdot(torsos, up)[:, None] > _UPRIGHT_TORSO_COSINE, straightened, torsos)
