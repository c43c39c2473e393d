"""Check numbers against the one thing that every skeleton file has in common: a human body."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.layouts import AZURE, Joint, Layout, from_azure_axes

J = Joint
Units = Literal["m", "cm", "mm"]
_METRES: dict[Units, float] = {"m": 1, "cm": 0.01, "mm": 0.001}
# From a small child to a tall adult. Far less than tenfold, so that only one unit can fit.
_SIZES = (0.45, 1.6)
_FARTHEST_M = 12

# The two ends of a bone, and its usual length in metres.
_ARMS = (
    (J.SHOULDER_LEFT, J.SHOULDER_RIGHT, 0.33),
    *((shoulder, shoulder + 1, 0.26) for shoulder in (J.SHOULDER_LEFT, J.SHOULDER_RIGHT)),
    *((elbow, elbow + 1, 0.24) for elbow in (J.ELBOW_LEFT, J.ELBOW_RIGHT)),
)
# Two joints, and the least and the most that may lie between them in a body of size 1. Sensors
# place these differently, and guess wildly at legs that they cannot see.
_SPANS = (
    *((a, b, 0.55 * usual, 1.6 * usual) for a, b, usual in _ARMS),
    *((wrist, wrist + 1, 0, 0.25) for wrist in (J.WRIST_LEFT, J.WRIST_RIGHT)),
    *((J.SHOULDER_CENTER, side, 0.08, 0.36) for side in (J.SHOULDER_LEFT, J.SHOULDER_RIGHT)),
    *((J.HIP_CENTER, hip, 0.02, 0.35) for hip in (J.HIP_LEFT, J.HIP_RIGHT)),
    *((hip, hip + 1, 0.15, 0.85) for hip in (J.HIP_LEFT, J.HIP_RIGHT)),
    *((knee, knee + 1, 0.1, 0.85) for knee in (J.KNEE_LEFT, J.KNEE_RIGHT)),
    *((ankle, ankle + 1, 0, 0.35) for ankle in (J.ANKLE_LEFT, J.ANKLE_RIGHT)),
    (J.SHOULDER_CENTER, J.HEAD, 0.06, 0.45),
    (J.HIP_CENTER, J.SHOULDER_CENTER, 0.2, 0.9),
    (J.HIP_CENTER, J.SPINE, 0.02, 0.5),
)


@dataclass(frozen=True)
class Space:
    """How a file's coordinates become ours."""

    units: Units = "m"
    azure_axes: bool = False

    def convert(self, joints: Floats) -> Floats:
        joints = joints if self.units == "m" else (joints * _METRES[self.units]).round(7)
        return from_azure_axes(joints) if self.azure_axes else joints


def settle_space(sample: Floats, layout: Layout, units: Units | None, strict: bool = True) -> Space:
    """Find the units and axes in which `sample`, `(poses, joints, 3)`, is a person, or refuse it.

    All is judged by medians, because single frames can be broken.
    """
    poses = _seen(sample, layout)
    size = _size(poses)
    spine = poses[:, J.HEAD] - np.where(np.isnan(poses[:, 0]), poses[:, 4], poses[:, 0])
    rise = spine[:, 1] / (np.linalg.norm(spine, axis=1) + 1e-12)
    upside_down = _median(rise) < -0.3
    if layout is not AZURE and _looks_like_pixels(poses, size, upside_down):
        raise RecordingError(
            "it holds pixel coordinates, not positions in space: export the camera-space joints "
            "(for MSR Action3D, use the _skeleton3D.txt files)"
        )
    if strict:
        _check_proportions(poses / size, layout)
    space = Space(_settle_units(size, units), layout is AZURE and upside_down)
    if strict:
        _check_axes(space.convert(poses), -rise if space.azure_axes else rise, layout)
    return space


def body_fault(sample: Floats, layout: Layout) -> str:
    """What is wrong with poses that claim to be in our own space, whichever way up. Or nothing."""
    poses = _seen(sample, layout)
    try:
        size = _size(poses)
    except RecordingError as error:
        return str(error)
    if not _SIZES[0] / 2 < size < _SIZES[1] * 2:
        return (
            f"the person is about {1.7 * size:.2g} m tall: joints must be in metres, and in "
            f"{layout.name}'s order"
        )
    # Legs and hands are left out, since a sensor that cannot see them guesses wildly.
    if fault := _misproportion(poses / size, _SPANS[: len(_ARMS)] + _SPANS[-3:-1], leeway=1.6):
        return f"the joints make no human body ({fault}): are they in {layout.name}'s order?"
    return ""


def has_back_turned(sample: Floats, layout: Layout) -> bool:
    """Going by the joints' names."""
    poses = _seen(sample, layout)
    across = poses[:, J.SHOULDER_RIGHT] - poses[:, J.SHOULDER_LEFT]
    behind = np.cross(across, poses[:, J.HEAD] - poses[:, J.SPINE])
    return _median(behind[:, 2] / (np.linalg.norm(behind, axis=1) + 1e-12)) < -0.5


def misfit(sample: Floats, layout: Layout) -> float:
    """How far poses that `settle_space` accepts are from an upright person of usual build."""
    poses = _seen(sample, layout)
    arms = np.log([_length(poses, a, b) / usual + 1e-9 for a, b, usual in _ARMS])
    torso = poses[:, J.SHOULDER_CENTER] - poses[:, J.HIP_CENTER]
    lean = 1 - _median(np.abs(torso[:, 1]) / (np.linalg.norm(torso, axis=1) + 1e-12))
    return float(np.nanstd(arms) + np.nan_to_num(lean))


def are_quaternions(values: Floats) -> bool:
    """Whether rows `(n, width)` are mostly runs of four numbers of unit length."""
    for start in range(min(4, values.shape[1])):
        fours = values[:, start:][:, : (values.shape[1] - start) // 4 * 4].clip(-9, 9)
        lengths = np.linalg.norm(fours.reshape(len(values), -1, 4), axis=2)
        if lengths.size and np.mean(np.abs(lengths - 1) < 0.01) > 0.5:
            return True
    return False


def _seen(sample: Floats, layout: Layout) -> Floats:
    seen = sample.any(axis=2, keepdims=True) & (np.abs(sample) < 1e9).all(axis=2, keepdims=True)
    return layout.to_common(np.where(seen, sample, np.nan))


def _median(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(known)) if known.size else np.nan


def _length(poses: Floats, start: int, end: int) -> float:
    return _median(np.linalg.norm(poses[:, end] - poses[:, start], axis=1))


def _size(poses: Floats) -> float:
    size = _median(np.array([_length(poses, a, b) / usual for a, b, usual in _ARMS]))
    if not size > 0:
        raise RecordingError("no shoulders and arms are in it, and actions cannot be told without")
    return size


def _looks_like_pixels(poses: Floats, size: float, upside_down: bool) -> bool:
    """An image's x and y are all positive, and its y runs down or its depth is in another unit."""
    depths = np.fmax.reduce(poses[..., 2], axis=1) - np.fmin.reduce(poses[..., 2], axis=1)
    positive = _median(np.fmin.reduce(poses[..., :2], axis=(1, 2))) >= 0
    return positive and (upside_down or _median(depths) < 0.02 * size)


def _misproportion(
    poses: Floats, spans: Sequence[tuple[int, int, float, float]], leeway: float = 1
) -> str:
    for start, end, least, most in spans:
        length = _length(poses, start, end)
        if length < least / leeway or length > most * leeway:
            bone = f"{Joint(start).name} to {Joint(end).name}".lower()
            return f"{bone} is too {'short' if length < least else 'long'}"
    return ""


def _check_proportions(poses: Floats, layout: Layout) -> None:
    if fault := _misproportion(poses, _SPANS):
        raise RecordingError(
            f"read as {layout.name}, its joints make no human body ({fault}): they are in another "
            "order, or are not positions. If it comes from another sensor, name that with --layout"
        )


def _settle_units(size: float, given: Units | None) -> Units:
    fitting = [units for units, metres in _METRES.items() if _SIZES[0] < size * metres < _SIZES[1]]
    if fitting and given in (None, fitting[0]):
        return fitting[0]
    if given and 0.2 < size * _METRES[given] < 3:
        return given
    if given:
        height_m = 1.7 * size * _METRES[given]
        raise RecordingError(f"with --units {given}, the person would be {height_m:.3g} m tall")
    raise RecordingError(
        f"the person is about {1.7 * size:.3g} units tall, which fits none of metres, centimetres "
        "and millimetres: if it is one of them, say which with --units"
    )


def _check_axes(poses: Floats, rise: Floats, layout: Layout) -> None:
    known = rise[~np.isnan(rise)]
    if known.size and np.quantile(known, 0.75) < 0.45:
        raise RecordingError("the head is not above the hips: y must point up, as a Kinect's does")
    if not -0.5 < _median(poses[:, J.SHOULDER_LEFT, 2]) < _FARTHEST_M:
        raise RecordingError("the person is not in front of the sensor: z must be the distance")
    across = poses[:, J.SHOULDER_RIGHT] - poses[:, J.SHOULDER_LEFT]
    across /= np.linalg.norm(across, axis=1, keepdims=True) + 1e-12
    if _median(np.abs(across[:, 1])) > 0.7:
        raise RecordingError(
            "one shoulder is above the other: x must run across the view, and y up"
        )
    # Only Azure's tracker can tell that someone has turned their back.
    if layout is not AZURE and _median(across[:, 0]) < -0.5:
        raise RecordingError(
            "left and right are mirrored: a person who faces a Kinect has their right shoulder at "
            "the greater x. Negate x, or swap the left and right joints"
        )
