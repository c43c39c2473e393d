"""The angles of the shoulders, elbows, hips and knees. Each is 0 for a limb that hangs straight."""

import numpy as np

from kinesic.models.messages import LIMBS, JointName
from kinesic.models.tracking.skeleton import BONE, measure
from kinesic.sensors.arrays import Floats

# The two bones that meet at each. The torso points up, and all the others down.
_BONES: dict[JointName, tuple[str, str]] = {
    "shoulder": ("torso", "upper_arm_{}"),
    "elbow": ("upper_arm_{}", "forearm_{}"),
    "hip": ("torso", "thigh_{}"),
    "knee": ("thigh_{}", "shin_{}"),
}
JOINTS = [(joint, side) for joint in _BONES for side in LIMBS]
_UPPER, _LOWER = np.array([[BONE[b.format(side)] for b in _BONES[j]] for j, side in JOINTS]).T
_SIGNS = np.where(BONE["torso"] == _UPPER, -1, 1)


def joint_angles(joints: Floats) -> Floats:
    """In degrees and in the order of `JOINTS`, and NaN where a joint is missing."""
    directions = measure(joints)[0]
    cosines = (directions[..., _UPPER, :] * directions[..., _LOWER, :]).sum(axis=-1) * _SIGNS
    return np.asarray(np.degrees(np.arccos(cosines.clip(-1, 1))))
