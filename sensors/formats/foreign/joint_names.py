"""Find joints in the names that people give columns and keys."""

import re
from collections.abc import Collection
from functools import lru_cache

from kinesic.sensors.layouts import AZURE, KINECT_V1, KINECT_V2, OPENNI, Layout

# From fewest joints to most, so that the smallest layout that fits is found first.
_LAYOUTS = (OPENNI, KINECT_V1, KINECT_V2, AZURE)
# Kinect v2 is often saved without its hand tips and thumbs.
LAYOUT_BY_COUNT = {25: KINECT_V2, 21: KINECT_V2, 20: KINECT_V1, 32: AZURE, 15: OPENNI}
_SYNONYMS = {
    "hip_center": ("hipcentre", "centerhip"),
    "shoulder_center": ("shouldercentre", "centershoulder"),
    "spine_mid": ("spinemiddle", "midspine"),
    "spine_navel": ("spinenaval",),
}


def squashed(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def _spellings(joint: str) -> tuple[str, ...]:
    part, _, side = joint.rpartition("_")
    if side not in ("left", "right"):
        return (squashed(joint), *_SYNONYMS.get(joint, ()))
    part = squashed(part)
    return part + side, side + part, part + side[0], side[0] + part


_JOINTS = {
    spelling: joint
    for layout in _LAYOUTS
    for joint in layout.joints
    for spelling in _spellings(joint)
}
_LONGEST_FIRST = sorted(_JOINTS, key=len, reverse=True)
_NUMBERED = re.compile(r"(.*?)(?:joint|j|keypoint|kp|point|(?<![a-z])|(?<=^[xyz]))(\d{1,2})(\D*)")


@lru_cache(maxsize=1024)
def split_joint(name: str) -> tuple[str, str] | None:
    """The joint in a name, and the rest of it: `Head_PosX` gives `head` and `posx`."""
    text = squashed(name[:80])
    for spelling in _LONGEST_FIRST:
        if spelling in text:
            return _JOINTS[spelling], text.replace(spelling, "", 1)
    return None


def split_number(name: str) -> tuple[str, str] | None:
    """As `split_joint`, for numbered joints: `joint3PositionX` gives `3` and `positionx`."""
    match = _NUMBERED.fullmatch(squashed(name[:80]))
    return (str(int(match[2])), match[1] + match[3]) if match else None


def layout_of(joints: Collection[str]) -> Layout:
    """The layout that has most of these joints."""
    return max(_LAYOUTS, key=lambda layout: len(set(layout.joints) & set(joints)))
