"""Check poses against human proportions, and infer a file's units and position from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.checks.axes import KINECT_AXES, Axes, median_of, settle_axes, spines
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.layouts import ASSUMED_DISTANCE_M, AZURE, MEDIAPIPE, Joint, Layout

J = Joint
Units = Literal["m", "cm", "mm"]
_METRES_PER_UNIT: dict[Units, float] = {"m": 1, "cm": 0.01, "mm": 0.001}
# A small child and a tall adult, if a typical adult is 1. Only one unit can fit so narrow a range.
_SMALLEST_BODY_SIZE, _LARGEST_BODY_SIZE = 0.45, 1.6
_FARTHEST_FROM_SENSOR_M = 12

_USUAL_ARM_BONES_M = (
    (J.SHOULDER_LEFT, J.SHOULDER_RIGHT, 0.33),
    *((shoulder, shoulder + 1, 0.26) for shoulder in (J.SHOULDER_LEFT, J.SHOULDER_RIGHT)),
    *((elbow, elbow + 1, 0.24) for elbow in (J.ELBOW_LEFT, J.ELBOW_RIGHT)),
)
# Two joints, and the least and the most that may lie between them in a body of size 1. Sensors
# place these differently, and guess wildly at legs that they cannot see.
_TRUNK_AND_ARM_SPANS = (
    *((a, b, 0.55 * usual, 1.6 * usual) for a, b, usual in _USUAL_ARM_BONES_M),
    (J.SHOULDER_CENTER, J.HEAD, 0.06, 0.45),
    (J.HIP_CENTER, J.SHOULDER_CENTER, 0.2, 0.9),
    *((J.HIP_CENTER, hip, 0, 0.35) for hip in (J.HIP_LEFT, J.HIP_RIGHT)),
    *((J.SHOULDER_CENTER, side, 0, 0.36) for side in (J.SHOULDER_LEFT, J.SHOULDER_RIGHT)),
)
_WHOLE_BODY_SPANS = (
    *_TRUNK_AND_ARM_SPANS,
    *((wrist, wrist + 1, 0, 0.25) for wrist in (J.WRIST_LEFT, J.WRIST_RIGHT)),
    *((J.SHOULDER_CENTER, side, 0.08, 0.36) for side in (J.SHOULDER_LEFT, J.SHOULDER_RIGHT)),
    *((J.HIP_CENTER, hip, 0.02, 0.35) for hip in (J.HIP_LEFT, J.HIP_RIGHT)),
    *((hip, hip + 1, 0.15, 0.85) for hip in (J.HIP_LEFT, J.HIP_RIGHT)),
    *((knee, knee + 1, 0.1, 0.85) for knee in (J.KNEE_LEFT, J.KNEE_RIGHT)),
    *((ankle, ankle + 1, 0, 0.35) for ankle in (J.ANKLE_LEFT, J.ANKLE_RIGHT)),
    (J.HIP_CENTER, J.SPINE, 0.02, 0.5),
)


class NoBodyError(RecordingError):
    """The joints do not have a human body's proportions."""


class ScaleError(RecordingError):
    """The joints are in pixels, or in another unit that cannot be converted to metres."""


@dataclass(frozen=True)
class Space:
    """The scale, axes and shift that convert a file's coordinates to camera space.

    If `units` is `None`, they are unknown, and `scale` gives the person a typical size.
    """

    units: Units | None = "m"
    scale: float = 1
    axes: Axes = KINECT_AXES
    shift_m: tuple[float, float, float] | None = None

    def convert(self, joints: Floats) -> Floats:
        scaled = joints if self.scale == 1 else (joints * self.scale).round(7)
        turned = self.axes.turn(scaled)
        if self.shift_m is None:
            return turned
        return np.where(joints.any(axis=-1, keepdims=True), turned + self.shift_m, np.nan).round(7)


def settle_space(
    sample: Floats,
    layout: Layout,
    units: Units | None = None,
    axes: Axes | None = None,
    *,
    strict: bool = True,
    from_a_sensor: bool = True,
) -> Space:
    """Infer the units and axes in which `sample`, `(poses, joints, 3)`, is a human body.

    Raises `RecordingError` if there are none. Every test uses medians, because single frames can be
    broken.
    """
    poses = _common_poses(sample, layout)
    # MediaPipe's depth for a picture is so large that it dwarfs the spine's height.
    size, rise = _body_size(poses), median_of(spines(poses)[:, 1])
    upside_down = rise < (0 if layout is MEDIAPIPE else -0.3)
    may_be_pixels = from_a_sensor and layout is not AZURE and not axes
    if may_be_pixels and _looks_like_pixels(poses, size, upside_down):
        raise ScaleError(
            "it holds pixel coordinates or shares of a picture, not positions in space: export the "
            "camera-space joints (such as MSR Action3D's _skeleton3D.txt files)"
        )
    if strict and (fault := next(_misproportions(poses / size, _WHOLE_BODY_SPANS), None)):
        raise NoBodyError(
            f"read as {layout.name}, its joints make no human body ({fault}): they are in another "
            "order, are misnamed, or are not positions"
        )
    units = _settle_units(size, units, needed=from_a_sensor)
    scale = _METRES_PER_UNIT[units] if units else 1 / size
    if not strict:
        return Space(units, scale, axes or KINECT_AXES)
    axes = axes or settle_axes(poses * scale, layout.tells_backs, from_a_sensor)
    x, y, z = map(median_of, axes.turn(poses[:, J.SHOULDER_CENTER] * scale).T)
    nearest_m = -0.5 if axes == KINECT_AXES and from_a_sensor else 0.5
    if nearest_m < z < _FARTHEST_FROM_SENSOR_M or np.isnan(z):
        return Space(units, scale, axes)
    shift_m = round(-x, 2), round(0.4 - y, 2), round(ASSUMED_DISTANCE_M - z, 2)
    return Space(units, scale, axes, shift_m)


def body_fault(sample: Floats, layout: Layout) -> str:
    """Describe why poses in camera space are not a human body, or return "" if they are one.

    The body may be any way up.
    """
    poses = _common_poses(sample, layout)
    try:
        size = _body_size(poses)
    except RecordingError as error:
        return str(error)
    if not _SMALLEST_BODY_SIZE / 2 < size < _LARGEST_BODY_SIZE * 2:
        return (
            f"the person is about {1.7 * size:.2g} m tall: joints must be in metres, and in "
            f"{layout.name}'s order"
        )
    # Legs and hands are left out, since a sensor that cannot see them guesses wildly.
    faults = list(_misproportions(poses / size, _TRUNK_AND_ARM_SPANS, leeway=1.6))
    # Allow one short bone: a sensor shrinks one that it cannot see, such as shoulders side-on.
    if len(faults) > 1 or any(fault.endswith("long") for fault in faults):
        return f"the joints make no human body ({faults[0]}): are they in {layout.name}'s order?"
    return ""


def has_back_turned(sample: Floats, layout: Layout) -> bool:
    """Whether the person faces away from the sensor, going by the joints named left and right."""
    poses = _common_poses(sample, layout)
    across = poses[:, J.SHOULDER_RIGHT] - poses[:, J.SHOULDER_LEFT]
    behind = np.cross(across, poses[:, J.HEAD] - poses[:, J.SPINE])
    return median_of(behind[:, 2] / (np.linalg.norm(behind, axis=1) + 1e-12)) < -0.5


def misfit(sample: Floats, layout: Layout) -> float:
    """Score how far poses are from an upright person of typical build. Lower is better."""
    poses = _common_poses(sample, layout)
    arms = np.log([_length(poses, a, b) / usual + 1e-9 for a, b, usual in _USUAL_ARM_BONES_M])
    torso = poses[:, J.SHOULDER_CENTER] - poses[:, J.HIP_CENTER]
    lean = 1 - median_of(np.abs(torso[:, 1]) / (np.linalg.norm(torso, axis=1) + 1e-12))
    return np.inf if np.isnan(arms).all() else float(np.nanstd(arms) + np.nan_to_num(lean))


def are_quaternions(values: Floats) -> bool:
    """Whether rows `(n, width)` are mostly runs of four numbers of unit length."""
    for start in range(min(4, values.shape[1])):
        fours = values[:, start:][:, : (values.shape[1] - start) // 4 * 4].clip(-9, 9)
        lengths = np.linalg.norm(fours.reshape(len(values), -1, 4), axis=2)
        if lengths.size and np.mean(np.abs(lengths - 1) < 0.01) > 0.5:
            return True
    return False


def _common_poses(sample: Floats, layout: Layout) -> Floats:
    """Map poses to the common skeleton, with NaN for joints that are all zero or absurdly far."""
    seen = sample.any(axis=2, keepdims=True) & (np.abs(sample) < 1e9).all(axis=2, keepdims=True)
    return layout.to_common(np.where(seen, sample, np.nan))


def _length(poses: Floats, start: int, end: int) -> float:
    """The median distance between two joints."""
    return median_of(np.linalg.norm(poses[:, end] - poses[:, start], axis=1))


def _body_size(poses: Floats) -> float:
    """The body's size, from its arms and shoulders. A typical adult in metres has size 1."""
    size = median_of(np.array([_length(poses, a, b) / usual for a, b, usual in _USUAL_ARM_BONES_M]))
    if not size > 0:
        raise RecordingError("no shoulders and arms are in it, and actions cannot be told without")
    return size


def _looks_like_pixels(poses: Floats, size: float, upside_down: bool) -> bool:
    """Whether the poses seem to be in image coordinates.

    An image's x and y are all positive, and its y runs down or its depth is in another unit.
    """
    depths = np.fmax.reduce(poses[..., 2], axis=1) - np.fmin.reduce(poses[..., 2], axis=1)
    positive = median_of(np.fmin.reduce(poses[..., :2], axis=(1, 2))) >= 0
    return positive and (upside_down or median_of(depths) < 0.02 * size)


def _misproportions(
    poses: Floats, spans: Sequence[tuple[int, int, float, float]], leeway: float = 1
) -> Iterator[str]:
    """Describe each span between two joints that is too short or too long."""
    for start, end, least, most in spans:
        length = _length(poses, start, end)
        if length < least / leeway or length > most * leeway:
            bone = f"{Joint(start).name} to {Joint(end).name}".lower()
            yield f"{bone} is too {'short' if length < least else 'long'}"


def _settle_units(size: float, given: Units | None, needed: bool) -> Units | None:
    """The unit in which a body of this size is human. If none is, raise only if one is `needed`."""
    sizes = {units: size * metres for units, metres in _METRES_PER_UNIT.items()}
    fitting = [units for units in sizes if _SMALLEST_BODY_SIZE < sizes[units] < _LARGEST_BODY_SIZE]
    if fitting and given in (None, fitting[0]):
        return fitting[0]
    possible = [units for units in sizes if 0.2 < sizes[units] < 3]
    if given in possible:
        return given
    if given:
        height_m = 1.7 * size * _METRES_PER_UNIT[given]
        raise ScaleError(f"with --units {given}, the person would be {height_m:.3g} m tall")
    if not needed:
        return None
    advice = "if it is one of them, say which with --units" if possible else "export it in metres"
    raise ScaleError(
        f"the person is about {1.7 * size:.3g} units tall, which fits none of metres, centimetres "
        f"and millimetres: {advice}"
    )
