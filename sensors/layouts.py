"""The joint layouts that sensors deliver, and how each maps to the one skeleton models see."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np

from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.errors import RecordingError


class Joint(IntEnum):
    """The common skeleton: Kinect v1's twenty joints, in its SDK's order."""

    HIP_CENTER = 0
    SPINE = 1
    SHOULDER_CENTER = 2
    HEAD = 3
    SHOULDER_LEFT = 4
    ELBOW_LEFT = 5
    WRIST_LEFT = 6
    HAND_LEFT = 7
    SHOULDER_RIGHT = 8
    ELBOW_RIGHT = 9
    WRIST_RIGHT = 10
    HAND_RIGHT = 11
    HIP_LEFT = 12
    KNEE_LEFT = 13
    ANKLE_LEFT = 14
    FOOT_LEFT = 15
    HIP_RIGHT = 16
    KNEE_RIGHT = 17
    ANKLE_RIGHT = 18
    FOOT_RIGHT = 19


@dataclass(frozen=True, eq=False)
class Layout:
    """The names of a sensor's joints, in the sensor's order.

    `stand_ins` covers the common joints whose names the layout lacks. Each is replaced by one of
    the layout's joints, or by the midpoint of two.
    """

    name: str
    joints: tuple[str, ...] = field(repr=False)
    stand_ins: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    # Whether its tracker can tell a person's back from their front. Such trackers also have y down.
    tells_backs: bool = False

    def __len__(self) -> int:
        return len(self.joints)

    def to_common(self, joints: Floats) -> Floats:
        """Map positions `(..., len(self), 3)` to the common skeleton `(..., 20, 3)`."""
        pairs = joints.take(self.sources, axis=-2)
        common: Floats = (pairs[..., 0, :, :] + pairs[..., 1, :, :]) / 2
        return common

    @cached_property
    def sources(self) -> Ints:
        """The indices `(2, 20)` of the two joints whose midpoint gives each common joint."""
        sources = [self.stand_ins.get(name, (name,)) for name in _COMMON_JOINTS]
        return np.array([[self.joints.index(names[end]) for names in sources] for end in (0, -1)])


def _on_side(side: str, parts: str) -> tuple[str, ...]:
    return tuple(f"{part}_{side}" for part in parts.split())


def _both_sides(parts: str) -> tuple[str, ...]:
    return _on_side("left", parts) + _on_side("right", parts)


def _left_right_pairs(parts: str) -> tuple[str, ...]:
    return tuple(joint for part in parts.split() for joint in _both_sides(part))


_COMMON_JOINTS = tuple(joint.name.lower() for joint in Joint)

KINECT_V1 = Layout("kinect-v1", _COMMON_JOINTS)

KINECT_V2 = Layout(
    "kinect-v2",
    (
        *("spine_base", "spine_mid", "neck"),
        *_COMMON_JOINTS[Joint.HEAD :],
        "spine_shoulder",
        *_both_sides("hand_tip thumb"),
    ),
    {
        "hip_center": ("spine_base",),
        "spine": ("spine_mid",),
        "shoulder_center": ("spine_shoulder",),
    },
)

AZURE = Layout(
    "azure",
    (
        *("pelvis", "spine_navel", "spine_chest", "neck"),
        *_both_sides("clavicle shoulder elbow wrist hand hand_tip thumb"),
        *_both_sides("hip knee ankle foot"),
        *("head", "nose"),
        *_both_sides("eye ear"),
    ),
    {
        "hip_center": ("pelvis",),
        "spine": ("spine_navel",),
        "shoulder_center": ("clavicle_left", "clavicle_right"),
    },
    tells_backs=True,
)

OPENNI = Layout(
    "openni",
    ("head", "neck", "torso", *_both_sides("shoulder elbow hand"), *_both_sides("hip knee foot")),
    {
        "hip_center": ("hip_left", "hip_right"),
        "spine": ("torso",),
        "shoulder_center": ("neck",),
        "wrist_left": ("hand_left",),
        "wrist_right": ("hand_right",),
        "ankle_left": ("foot_left",),
        "ankle_right": ("foot_right",),
    },
)

MEDIAPIPE = Layout(
    "mediapipe",
    (
        "nose",
        *_both_sides("eye_inner eye eye_outer"),
        *_left_right_pairs("ear mouth shoulder elbow wrist pinky index thumb"),
        *_left_right_pairs("hip knee ankle heel foot_index"),
    ),
    {
        "hip_center": ("hip_left", "hip_right"),
        "spine": ("shoulder_left", "hip_right"),
        "shoulder_center": ("shoulder_left", "shoulder_right"),
        "head": ("ear_left", "ear_right"),
        **{f"hand_{side}": _on_side(side, "index pinky") for side in ("left", "right")},
        **{f"foot_{side}": _on_side(side, "foot_index") for side in ("left", "right")},
    },
    tells_backs=True,
)

LAYOUTS = {layout.name: layout for layout in (KINECT_V2, KINECT_V1, AZURE, OPENNI, MEDIAPIPE)}
ASSUMED_DISTANCE_M = 2.5


def layout_named(name: str) -> Layout:
    """Look up a layout by its name. An unknown name is refused, with the known ones."""
    if name not in LAYOUTS:
        raise RecordingError(f"unknown layout {name!r}: use one of {', '.join(LAYOUTS)}")
    return LAYOUTS[name]


def from_azure_axes(joints: Floats) -> Floats:
    """Convert positions from Azure Kinect's axes to Kinect v2's.

    Azure has y down and x the other way. That is half a turn about z, so no side is swapped.
    """
    turned: Floats = joints * np.array([-1, -1, 1])
    return turned


def placed_landmarks(joints: Floats) -> Floats:
    """Move MediaPipe's world landmarks into camera space, in front of the sensor.

    World landmarks are centred on the hips, with y down. Any other joints are taken to be in camera
    space already, and are returned unchanged.
    """
    hips, shoulders = MEDIAPIPE.to_common(joints)[[Joint.HIP_CENTER, Joint.SHOULDER_CENTER]]
    if np.nan_to_num(np.abs(hips)).max() > 0.2 or not abs(shoulders[2]) < 1:
        return joints
    return np.asarray(from_azure_axes(joints) + np.array([0, 0, ASSUMED_DISTANCE_M]))
