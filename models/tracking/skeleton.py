"""The standard skeleton: anyone's limb directions on one fixed body.

Sensors disagree on where the spine, hip centre, hands and feet are, and people differ in size.
Only the twelve bones below mean the same everywhere, so a pose is rebuilt from their directions.
Body axes have x to the person's right, y up and z behind them, as if they faced a level sensor.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint

J = Joint


class Bone(NamedTuple):
    """A line between joints, with its length and resting direction on the standard body.

    Where `start` or `end` names two joints, it is the point midway between them.
    """

    start: tuple[Joint, ...]
    end: tuple[Joint, ...]
    length_m: float
    rest: tuple[float, float, float]


class Lines:
    """Computes a fixed set of vectors between joints.

    Each runs from a joint, the middle of two or the origin, to a joint or the middle of two. A
    missing joint spoils only its own lines, as it would not in a product with all the joints.
    """

    def __init__(self, lines: Sequence[tuple[tuple[Joint, ...], tuple[Joint, ...]]]) -> None:
        joints = [[(start or end)[i] for i in (0, -1)] + [end[0], end[-1]] for start, end in lines]
        # Each coordinate of each line is a weighted sum of four coordinates of the joints.
        self._coordinates = (3 * np.array(joints).T[..., None] + np.arange(3)).reshape(4, -1)
        weights = [[-0.5 if start else 0] * 2 + [0.5] * 2 for start, _ in lines]
        self._weights = np.repeat(weights, 3, axis=0).T.copy()

    def __call__(self, joints: Floats) -> Floats:
        """The vectors `(..., lines, 3)` for joints `(..., 20, 3)`."""
        terms = joints.reshape(-1, 3 * len(Joint)).T.take(self._coordinates, axis=0)
        lines: Floats = np.add.reduce(terms * self._weights[..., None])
        return lines.T.reshape(*joints.shape[:-2], len(lines) // 3, 3)


_UP, _DOWN, _RIGHT = (0, 1, 0), (0, -1, 0), (1, 0, 0)
HIPS, SHOULDERS = (J.HIP_LEFT, J.HIP_RIGHT), (J.SHOULDER_LEFT, J.SHOULDER_RIGHT)
BONES = {
    "torso": Bone(HIPS, SHOULDERS, 0.47, _UP),
    "neck": Bone(SHOULDERS, (J.HEAD,), 0.27, _UP),
    "shoulders": Bone((J.SHOULDER_LEFT,), (J.SHOULDER_RIGHT,), 0.35, _RIGHT),
    "upper_arm_left": Bone((J.SHOULDER_LEFT,), (J.ELBOW_LEFT,), 0.27, _DOWN),
    "forearm_left": Bone((J.ELBOW_LEFT,), (J.WRIST_LEFT,), 0.24, _DOWN),
    "upper_arm_right": Bone((J.SHOULDER_RIGHT,), (J.ELBOW_RIGHT,), 0.27, _DOWN),
    "forearm_right": Bone((J.ELBOW_RIGHT,), (J.WRIST_RIGHT,), 0.24, _DOWN),
    "hips": Bone((J.HIP_LEFT,), (J.HIP_RIGHT,), 0.18, _RIGHT),
    "thigh_left": Bone((J.HIP_LEFT,), (J.KNEE_LEFT,), 0.42, _DOWN),
    "shin_left": Bone((J.KNEE_LEFT,), (J.ANKLE_LEFT,), 0.38, _DOWN),
    "thigh_right": Bone((J.HIP_RIGHT,), (J.KNEE_RIGHT,), 0.42, _DOWN),
    "shin_right": Bone((J.KNEE_RIGHT,), (J.ANKLE_RIGHT,), 0.38, _DOWN),
}
BONE = {name: index for index, name in enumerate(BONES)}
LENGTHS_M = np.array([bone.length_m for bone in BONES.values()])
REST = np.array([bone.rest for bone in BONES.values()], dtype=float)
OTHER_SIDE = [*range(4), *range(8, 12), *range(4, 8), *range(16, 20), *range(12, 16)]

_BONE_LINES = Lines([(bone.start, bone.end) for bone in BONES.values()])
_SHORTEST_BONE_M = 0.01
_UPPER_BODY_LENGTHS_M = LENGTHS_M[: BONE["hips"]]
_ONES = np.ones_like(_UPPER_BODY_LENGTHS_M)
# Turns two vectors' outer product into their cross product, far quicker than `np.cross`.
_CROSS = np.cross(np.eye(3)[:, None], np.eye(3)).reshape(9, 3)
_TOE_OFFSETS_M = np.zeros((len(Joint), 3))
_TOE_OFFSETS_M[[J.FOOT_LEFT, J.FOOT_RIGHT]] = (0, -0.05, -0.1)


def _joints_from_bones() -> Floats:
    """The matrix that sums bone directions into joint positions, with the hip centre at 0."""
    bone = dict(zip(BONES, np.diag(LENGTHS_M), strict=True))
    at = {"hip_center": 0 * bone["torso"], "spine": bone["torso"] / 2}
    at |= {"shoulder_center": bone["torso"], "head": bone["torso"] + bone["neck"]}
    for side, outward in (("left", -0.5), ("right", 0.5)):
        at[f"shoulder_{side}"] = bone["torso"] + outward * bone["shoulders"]
        at[f"elbow_{side}"] = at[f"shoulder_{side}"] + bone[f"upper_arm_{side}"]
        at[f"wrist_{side}"] = at[f"elbow_{side}"] + bone[f"forearm_{side}"]
        at[f"hand_{side}"] = at[f"wrist_{side}"] + 0.3 * bone[f"forearm_{side}"]
        at[f"hip_{side}"] = outward * bone["hips"]
        at[f"knee_{side}"] = at[f"hip_{side}"] + bone[f"thigh_{side}"]
        at[f"ankle_{side}"] = at[f"foot_{side}"] = at[f"knee_{side}"] + bone[f"shin_{side}"]
    return np.array([at[joint.name.lower()] for joint in Joint])


JOINTS_FROM_BONES = _joints_from_bones()


class Pose(NamedTuple):
    """Poses in body axes: joints `(..., 20, 3)` around the hip centre, and velocities.

    The hip centre's velocity is through the room. Every other joint's is relative to it.
    """

    joints: Floats
    velocities: Floats


def norms(vectors: Floats) -> Floats:
    """Lengths along the last axis, which is kept. Quicker than `linalg.norm`."""
    lengths: Floats = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return lengths


def unit(vectors: Floats) -> Floats:
    return vectors / (norms(vectors) + 1e-12)


def or_else(values: Floats, fallback: Floats | float) -> Floats:
    """The values, with the fallback in place of NaN. Quicker than `nan_to_num`."""
    return np.where(np.isnan(values), fallback, values)


def hip_centre(joints: Floats) -> Floats:
    return (joints[..., J.HIP_LEFT, :] + joints[..., J.HIP_RIGHT, :]) / 2


def measure(joints: Floats) -> tuple[Floats, Floats]:
    """Bone directions `(..., 12, 3)` and lengths `(..., 12, 1)`, NaN where a joint is missing."""
    bones = _BONE_LINES(joints)
    lengths = norms(bones)
    lengths[lengths < _SHORTEST_BONE_M] = np.nan
    return bones / lengths, lengths


def body_size(lengths: Floats) -> Floats:
    """Size `(..., 1)` relative to the standard body, from the known bones above the hips."""
    upper = lengths[..., : BONE["hips"], 0]
    measured_m, standard_m = np.fmax(upper, 0) @ _ONES, (upper > 0) @ _UPPER_BODY_LENGTHS_M
    size: Floats = (measured_m + 1e-6) / (standard_m + 1e-6)
    return size[..., None]


def standard_joints(directions: Floats) -> Floats:
    """The standard body `(..., 20, 3)` with these bone directions."""
    return JOINTS_FROM_BONES @ directions + _TOE_OFFSETS_M


def body_axes(up: Floats, right: Floats) -> Floats:
    """Rotations `(..., 3, 3)` such that `vectors @ axes` is in body axes. `up` is kept exactly."""
    axes = np.empty((*up.shape, 3))
    axes[..., 1] = up = unit(up)
    axes[..., 0] = right = unit(right - np.vecdot(right, up)[..., None] * up)
    axes[..., 2] = (right[..., None] * up[..., None, :]).reshape(*up.shape[:-1], 9) @ _CROSS
    return axes
