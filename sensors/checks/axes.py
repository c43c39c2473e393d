"""Infer which of a file's axes points up, to the person's right, and behind them."""

import re
from dataclasses import dataclass

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import KinesicError, RecordingError
from kinesic.sensors.layouts import Joint

J = Joint
_XYZ = "xyz"
_LEAST_REACH_THAT_SHOWS_FACING_M = 0.12
_NEAREST_TO_SENSOR_M = 0.5
_UPRIGHT_COSINE = 0.75  # An axis is up only if its cosine with the spine is over this.
_ASK_FOR_AXES = "say which of its axes are right, up and away with --axes, as in --axes=-x,z,y"


@dataclass(frozen=True)
class Axes:
    """A mapping from a file's axes to those of camera space.

    `sources` gives, for each of x, y and z, the file's axis from 1 to 3, negative if reversed.
    """

    sources: tuple[int, ...] = (1, 2, 3)

    @classmethod
    def parse(cls, text: str) -> "Axes":
        text = text.lower()
        found = re.findall(r"(-?)([xyz])", text)
        leftover = re.sub(r"[-+]?[xyz]|[, ]", "", text)
        if leftover or sorted(axis for _, axis in found) != list(_XYZ):
            raise KinesicError("--axes needs x, y and z once each, as in --axes=-x,z,y")
        return cls(tuple(int(f"{sign}{_XYZ.index(axis) + 1}") for sign, axis in found))

    def turn(self, vectors: Floats) -> Floats:
        if self == KINECT_AXES:
            return vectors
        turned: Floats = vectors[..., np.abs(self.sources) - 1] * np.sign(self.sources)
        return turned

    def __str__(self) -> str:
        return ",".join(("-" if axis < 0 else "") + _XYZ[abs(axis) - 1] for axis in self.sources)


KINECT_AXES, IMAGE_AXES = Axes(), Axes((-1, -2, 3))


def median_of(values: Floats, if_none: float = np.nan) -> float:
    """The median of the values that are not NaN."""
    known = values[~np.isnan(values)]
    return float(np.median(known)) if known.size else if_none


def spines(poses: Floats) -> Floats:
    """Unit vectors from the hips to the head. The nearest joint stands in for a missing one."""
    lower = _first_known_joint(poses, J.HIP_CENTER, J.HIP_LEFT, J.SHOULDER_LEFT)
    return _normalised(_first_known_joint(poses, J.HEAD, J.SHOULDER_LEFT) - lower)


def _first_known_joint(poses: Floats, *joints: Joint) -> Floats:
    known = poses[:, joints[0]]
    for joint in joints[1:]:
        known = np.where(np.isnan(known), poses[:, joint], known)
    return known


def _likely_ups(poses: Floats) -> Floats:
    """Estimate the upward unit vector of each pose, from its spine and its ankles.

    A crouch tilts the spine, but keeps the trunk over the feet.
    """
    trunks = (poses[:, J.HIP_CENTER] + poses[:, J.SHOULDER_CENTER]) / 2
    balances = _normalised(trunks - (poses[:, J.ANKLE_LEFT] + poses[:, J.ANKLE_RIGHT]) / 2)
    return _normalised(spines(poses) + 2 * np.nan_to_num(balances))


def settle_axes(poses: Floats, tells_backs: bool, from_a_sensor: bool) -> Axes:
    """Infer a file's axes from its poses, or raise `RecordingError` if they are unclear.

    `poses` are of the common skeleton, in metres. The joints' names say which side is left.
    """
    ups, rights = spines(poses), _normalised(poses[:, J.SHOULDER_RIGHT] - poses[:, J.SHOULDER_LEFT])
    rises, middle = ups[~np.isnan(ups[:, 1]), 1], _median_vector(poses[:, J.SHOULDER_LEFT])
    rise = median_of(rises, if_none=0)
    is_level = median_of(np.abs(rights[:, 1]), if_none=0) <= 0.7
    looks_like_kinect = False
    if from_a_sensor and is_level and middle[2] > -0.5:
        if tells_backs and rise < -0.3:
            return IMAGE_AXES
        is_upright = rises.size == 0 or np.quantile(rises, 0.75) >= 0.45
        faces_sensor = median_of(rights[:, 0], if_none=0) >= -0.5
        looks_like_kinect = is_upright and (tells_backs or faces_sensor)
    # Someone at the origin was put there by a program, which may have changed the axes as well.
    if looks_like_kinect and (middle[2] > _NEAREST_TO_SENSOR_M or rise <= _UPRIGHT_COSINE):
        return KINECT_AXES

    up = _up_axis(poses, from_a_sensor)
    right = _nearest_axis(np.nan_to_num(_median_vector(rights[:30])), other_than=up)
    third = 6 - abs(up) - abs(right)
    behind = third * int(np.cross(_direction(right), _direction(up))[third - 1])
    # In mirrored axes, the limbs seem to bend backward.
    reach_m = median_of((reaches(poses) * _normalised(np.cross(ups, rights))).sum(axis=1))
    if abs(reach_m) > _LEAST_REACH_THAT_SHOWS_FACING_M:
        return Axes((right, up, behind if reach_m > 0 else -behind))
    if looks_like_kinect or not from_a_sensor:
        return Axes((right, up, behind))
    if abs(middle[third - 1]) > _NEAREST_TO_SENSOR_M:
        return Axes((right, up, third if middle[third - 1] > 0 else -third))
    raise RecordingError(f"nothing shows which way the person faces: {_ASK_FOR_AXES}")


def _up_axis(poses: Floats, from_a_sensor: bool) -> int:
    likely_up = np.nan_to_num(_median_vector(spines(poses)))
    # A sensor guesses wildly at legs that it cannot see, so they count only if the spine leans.
    if not from_a_sensor or abs(likely_up).max() <= _UPRIGHT_COSINE:
        likely_up = np.nan_to_num(_median_vector(_likely_ups(poses)))
    if abs(likely_up).max() <= _UPRIGHT_COSINE:
        raise RecordingError(f"the head is above the hips along none of its axes: {_ASK_FOR_AXES}")
    up = _nearest_axis(likely_up)
    if from_a_sensor and abs(up) == 3 and median_of(np.fmin.reduce(poses[..., 2], axis=1)) > 1:
        raise RecordingError(f"either z is up, or the person lies down: {_ASK_FOR_AXES}, or x,y,z")
    return up


def reaches(poses: Floats) -> Floats:
    """For each pose, the sum of the vectors by which toes, knees and wrists stick out.

    On a real body, it points forward.
    """
    legs = poses[:, J.HIP_LEFT :].reshape(len(poses), 2, 4, 3)
    toes, knees = legs[:, :, 3] - legs[:, :, 2], legs[:, :, 1] - (legs[:, :, 0] + legs[:, :, 2]) / 2
    wrists = poses[:, [J.WRIST_LEFT, J.WRIST_RIGHT]] - poses[:, [J.ELBOW_LEFT, J.ELBOW_RIGHT]]
    return np.asarray(np.nansum([toes, knees, wrists], axis=(0, 2)))


def _normalised(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12))


def _median_vector(vectors: Floats) -> Floats:
    return np.array([*map(median_of, vectors.T)])


def _nearest_axis(vector: Floats, other_than: int = 0) -> int:
    """The axis closest to a vector, from 1 to 3, and negative if the vector points against it."""
    axis = max((a for a in (1, 2, 3) if a != abs(other_than)), key=lambda a: abs(vector[a - 1]))
    return -axis if vector[axis - 1] < 0 else axis


def _direction(axis: int) -> Floats:
    return np.asarray(np.sign(axis) * np.eye(3)[abs(axis) - 1])
