"""Parse a BVH file's rig, and find the common skeleton's joints in it.

Rigs disagree on what a shoulder or a leg is, but all name the hands and the feet. So each limb is
found from its end.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.layouts import Joint
from kinesic.sensors.parsing.delimited import to_numbers

MAX_BONES = 1000
_RIG_TOKEN = re.compile(
    r"\b(?:ROOT|JOINT)\s++(?P<name>[^{]{0,200}+)\{|(?P<end>End\s*Site[^{]{0,200}+\{)|(?P<close>})"
    r"|OFFSET(?P<offset>(?:\s+[^\s}]+){3})|CHANNELS\s+\d+(?P<channels>(?:\s+[XYZ](?:posi|rota)tion)*)",
    re.IGNORECASE,
)
# The names of a limb's end, and of the bone whose tip is that end in a rig that stops short of it.
_ARM_PATTERNS = "hand|wrist", "elbow|fore_?arm|low(er)?_?arm"
_LEG_PATTERNS = "foot|ankle", "knee|shin|calf|low(er)?_?leg|tibia"
_NAME_PREFIX = re.compile(r"[^_:| ]*[_:| ]")
_HELPER_BONE = re.compile("roll|twist|dummy")


@dataclass(eq=False)
class Bone:
    """One of a rig's joints. An end site has no name."""

    name: str
    parent: int | None
    offset: Floats = field(default_factory=lambda: np.zeros(3))
    channels: list[str] = field(default_factory=list)


def parse_rig(header: str) -> list[Bone]:
    bones, open_bones = list[Bone](), list[int]()
    line, counted = 1, 0
    for token in _RIG_TOKEN.finditer(header):
        if token.lastgroup in ("name", "end"):
            if bones and not open_bones:
                raise RecordingError("it holds several rigs: export one person to each file")
            if len(bones) == MAX_BONES:
                raise RecordingError(f"its rig has more than the limit of {MAX_BONES:,} joints")
            bones.append(Bone((token["name"] or "").strip(), open_bones[-1] if bones else None))
            open_bones.append(len(bones) - 1)
        elif not open_bones:
            raise RecordingError("the braces of its rig do not match")
        elif token["close"]:
            open_bones.pop()
        elif token["offset"]:
            line += header.count("\n", counted, token.start())
            counted = token.start()
            bones[open_bones[-1]].offset = to_numbers(token["offset"].split(), line).clip(-1e9, 1e9)
        else:
            bones[open_bones[-1]].channels = token["channels"].lower().split()
    if not bones:
        raise RecordingError("its rig has no joints: each needs a name, and then braces")
    _remove_prefix([bone for bone in bones if bone.name])
    return bones


def _remove_prefix(bones: list[Bone]) -> None:
    """Strip any prefix that most bone names share.

    Otherwise the bones of a performer called Wright would all seem to be on the right side.
    """
    while starts := Counter(match[0] for bone in bones if (match := _NAME_PREFIX.match(bone.name))):
        ((prefix, count),) = starts.most_common(1)
        if count < 0.7 * len(bones):
            return
        for bone in bones:
            bone.name = bone.name.removeprefix(prefix)


def common_joints(bones: list[Bone]) -> Floats:
    """The weights `(20, bones)` that give each common joint as a mean of bone positions.

    The row of a joint that the rig lacks is NaN.
    """
    rows, one_hot = np.full((len(Joint), len(bones)), np.nan), np.eye(len(bones))
    for root, side, names in (
        (Joint.SHOULDER_LEFT, "left", _ARM_PATTERNS),
        (Joint.SHOULDER_RIGHT, "right", _ARM_PATTERNS),
        (Joint.HIP_LEFT, "left", _LEG_PATTERNS),
        (Joint.HIP_RIGHT, "right", _LEG_PATTERNS),
    ):
        if limb := _limb_bones(bones, side, *names):
            tips = _children(bones, limb[-1]) or limb[-1:]
            rows[root : root + 4] = [*one_hot[limb], one_hot[tips].mean(axis=0)]
        elif names is _ARM_PATTERNS:
            listed = ", ".join([bone.name for bone in bones if bone.name][:8])[:120]
            raise RecordingError(
                f"no joint of its rig ({listed}, ...) is named as the {side} hand or wrist: "
                "rename it"
            )
    rows[Joint.SHOULDER_CENTER] = rows[[Joint.SHOULDER_LEFT, Joint.SHOULDER_RIGHT]].mean(axis=0)
    hips = rows[[Joint.HIP_LEFT, Joint.HIP_RIGHT]].mean(axis=0)
    rows[Joint.HIP_CENTER] = one_hot[0] if np.isnan(hips).any() else hips
    rows[Joint.SPINE] = rows[[Joint.HIP_CENTER, Joint.SHOULDER_CENTER]].mean(axis=0)
    heads, necks = (
        [index for index, bone in enumerate(bones) if name in bone.name.lower()]
        for name in ("head", "neck")
    )
    # In a rig with no head, it is the tip of the neck's last bone.
    for head in (heads or necks[::-1])[:1]:
        rows[Joint.HEAD] = one_hot[[head, *_children(bones, head)[:1]]].mean(axis=0)
    return rows


def _limb_bones(bones: list[Bone], side: str, end_names: str, middle_names: str) -> list[int]:
    """The bone indices of a limb's root, middle and end, or an empty list if it is not found."""
    ends = [*_bones_named(bones, side, end_names)]
    for middle in _bones_named(bones, side, middle_names):
        ends += _children(bones, middle)
    limb = ends[:1]
    index = ends[0] if ends else None
    while index is not None and len(limb) < 3:
        # A joint with no offset lies where its parent does, so the two are one.
        is_apart = bool(bones[index].offset.any())
        index = bones[index].parent
        if index is not None and is_apart and not _HELPER_BONE.search(bones[index].name.lower()):
            limb.insert(0, index)
    return limb if len(limb) == 3 else []


def _bones_named(bones: list[Bone], side: str, parts: str) -> Iterator[int]:
    """Yield the index of each bone whose name has this side and matches the pattern `parts`."""
    letter = side[0]
    pattern = rf"{side}|(^|[^a-z]){letter}([^a-z]|$|{parts})|({parts}){letter}$"
    for index, bone in enumerate(bones):
        name = bone.name.lower()
        is_ik_target = re.search(r"\bik|ik\b|_ik|ik_", name)
        if re.search(parts, name) and re.search(pattern, name) and not is_ik_target:
            yield index


def _children(bones: list[Bone], parent: int) -> list[int]:
    return [index for index, bone in enumerate(bones) if bone.parent == parent]
