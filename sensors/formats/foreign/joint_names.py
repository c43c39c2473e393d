"""Recognise joints in the names of columns and JSON keys."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.layouts import AZURE, KINECT_V1, KINECT_V2, MEDIAPIPE, OPENNI, Layout

_LAYOUTS_BY_PREFERENCE = (OPENNI, KINECT_V1, KINECT_V2, MEDIAPIPE, AZURE)
# Kinect v2 is often saved without its hand tips and thumbs.
LAYOUT_BY_COUNT = {
    25: KINECT_V2,
    21: KINECT_V2,
    20: KINECT_V1,
    32: AZURE,
    15: OPENNI,
    33: MEDIAPIPE,
}
_SYNONYMS = {
    "hip_center": ("hipcentre", "centerhip", "hipmid", "midhip"),
    "shoulder_center": ("shouldercentre", "centershoulder", "shouldermid", "midshoulder"),
    "spine_mid": ("spinemiddle", "midspine"),
    "spine_navel": ("spinenaval",),
}


def squashed(name: str) -> str:
    """Reduce a name to its lower-case letters and digits."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKC", name).lower())


def _spellings(joint: str) -> tuple[str, ...]:
    part, _, side = joint.rpartition("_")
    if side not in ("left", "right"):
        return (squashed(joint), *_SYNONYMS.get(joint, ()))
    part = squashed(part)
    return part + side, side + part, part + side[0], side[0] + part


_JOINT_BY_SPELLING = {
    spelling: joint
    for layout in _LAYOUTS_BY_PREFERENCE
    for joint in layout.joints
    for spelling in _spellings(joint)
}
_SPELLINGS_LONGEST_FIRST = sorted(_JOINT_BY_SPELLING, key=len, reverse=True)
_SIDED_PARTS = [name.removesuffix("_left") for name in KINECT_V2.joints if name.endswith("_left")]
_MIDDLE_PARTS = [*KINECT_V1.joints[:4], *KINECT_V2.joints[:3], "spine_shoulder", "torso"]
_NUMBERED_JOINT = re.compile(
    r"(.*?)(?:joint|j|keypoint|kp|point|landmark|lm|^l|(?<![a-z])|(?<=^[xyzv])|(?<=^visibility))(\d{1,2})(\D*)"
)


@lru_cache(maxsize=1024)
def split_joint(name: str) -> tuple[str, str] | None:
    """Split a name into its joint and the rest: `Head_PosX` gives `head` and `posx`."""
    text = squashed(name[:80])
    for spelling in _SPELLINGS_LONGEST_FIRST:
        if spelling in text:
            return _JOINT_BY_SPELLING[spelling], text.replace(spelling, "", 1)
    return None


@lru_cache(maxsize=1024)
def split_abbreviation(name: str) -> tuple[str, str] | None:
    """Split a name into its abbreviated joint and the rest.

    Examples are `joints.ANKL.crd[0]` and `L_Shldr_x`.
    """
    for start in (0, *(dot.end() for dot in re.finditer(r"\.", name[:80]))):
        words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", name[start:80])
        for count in (3, 2, 1):
            if len(words) < count:
                continue
            joint = _expand_abbreviation("".join(words[:count]).lower())
            if joint:
                return joint, squashed(name[:start] + "".join(words[count:]))
    text = squashed(name[:80])
    joint = _expand_abbreviation(text[:-1]) if text[-1:] in "xyz" else None
    return (joint, text[-1]) if joint else None


def _expand_abbreviation(text: str) -> str | None:
    """Expand an abbreviation to the name of a Kinect joint, or return `None`.

    The name must have the same first letter, and the other letters in order. A name that starts
    with the whole abbreviation is preferred, and then the shortest.
    """
    sided = [
        (re.sub(pattern, "", text, count=1), f"_{side}")
        for side in ("left", "right")
        for pattern in (f"({side}|{side[0]})$", f"^({side}|{side[0]})")
        if re.search(pattern, text)
    ]
    for letters, side in [*sided, (text, "")]:
        parts = _SIDED_PARTS if side else _MIDDLE_PARTS
        fitting = [
            part for part in parts if len(letters) > 1 and re.match(".*".join(letters), part)
        ]
        if fitting:
            return min(fitting, key=lambda part: (not part.startswith(letters), len(part))) + side
    return None


def split_number(name: str) -> tuple[str, str] | None:
    """Split a name into its joint number and the rest: `joint3PosX` gives `3` and `posx`."""
    match = _NUMBERED_JOINT.fullmatch(squashed(name[:80]))
    return (str(int(match[2])), match[1] + match[3]) if match else None


def layout_of(joints: Collection[str]) -> Layout:
    """The layout that has most of these joints. In a tie, the preferred one."""
    return max(_LAYOUTS_BY_PREFERENCE, key=lambda layout: len(set(layout.joints) & set(joints)))


def numbered_layout(count: int) -> Layout:
    if count not in LAYOUT_BY_COUNT:
        raise RecordingError(
            f"it has {count} joints: Kinects have 20, 25 or 32, OpenNI 15, and MediaPipe 33"
        )
    return LAYOUT_BY_COUNT[count]
