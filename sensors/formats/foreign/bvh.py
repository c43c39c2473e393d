"""BVH motion capture: a rig, and then a row of its angles for each frame.

The parsers on PyPI all hold a whole file in memory, so this reads its rows itself.
"""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.bvh_rig import Bone, common_joints, parse_rig
from kinesic.sensors.layouts import KINECT_V1
from kinesic.sensors.parsing.delimited import to_number, to_numbers
from kinesic.sensors.parsing.raw import RawBody, RawFile, RawRow
from kinesic.sensors.parsing.text import TextFile

_MOST_HEADER_LINES = 5000
_FRAMES_A_BATCH = 256


def open_bvh(file: TextFile) -> RawFile | None:
    if file.head_text.lstrip()[:9].upper() != "HIERARCHY":
        return None
    header: list[str] = []
    for line, text in islice(file.lines(), _MOST_HEADER_LINES):
        if match := re.match(r"\s*frame\s*time\s*:\s*(\S+)", text, re.IGNORECASE):
            bones, step_s = parse_rig("\n".join(header)), to_number(match[1], line)
            weights = common_joints(bones)
            if not 1e-4 < step_s < 10:
                raise RecordingError("the frame time must be in seconds", line)
            return RawFile(
                "BVH",
                KINECT_V1,
                lambda: _rows(file, line, bones, weights, step_s),  # noqa: B023
                stamp_unit_s=1,
                from_a_sensor=False,
            )
        header.append(text)
    raise RecordingError("it is a BVH rig with no motion: there is no line `Frame Time:`")


def _rows(
    file: TextFile, after: int, bones: list[Bone], weights: Floats, step_s: float
) -> Iterator[RawRow]:
    frames, count = _channels(file, after, sum(len(bone.channels) for bone in bones)), 0
    while batch := list(islice(frames, _FRAMES_A_BATCH)):
        lines, channels = zip(*batch, strict=True)
        poses = weights @ _positions(bones, np.array(channels))
        for line, joints in zip(lines, poses, strict=True):
            yield RawRow(line, f"{count * step_s:.7f}", [RawBody(joints, "1")])
            count += 1


def _channels(file: TextFile, after: int, width: int) -> Iterator[tuple[int, Floats]]:
    lines = file.lines()
    for line, text in (numbered for numbered in lines if numbered[0] > after):
        if len(cells := text.split()) != width:
            if len(cells) < width and next(lines, None) is None:
                return file.warn_of_cut("the row is cut short", line)
            raise RecordingError(f"{len(cells)} values, but the rig has {width} channels", line)
        values = to_numbers(cells, line)
        yield line, np.where(np.isfinite(values), values.clip(-1e9, 1e9), np.nan)


def _positions(bones: list[Bone], channels: Floats) -> Floats:
    """Forward kinematics: `(frames, bones, 3)`."""
    columns = iter(channels.T)
    places = np.zeros((len(bones), len(channels), 3))
    turns = np.zeros((len(bones), len(channels), 3, 3))
    for index, bone in enumerate(bones):
        moved, turn = np.zeros((len(channels), 3)), np.eye(3)
        for name, values in zip(bone.channels, columns, strict=False):
            if name[1:] == "position":
                moved[:, "xyz".index(name[0])] = values
            else:
                turn = turn @ _rotations("xyz".index(name[0]), np.radians(values))
        if bone.parent is None:
            places[index], turns[index] = moved + bone.offset, turn
            continue
        # Some programs write a bone's whole offset in its position channels, and some a change.
        whole = np.linalg.norm(moved - bone.offset, axis=1) < np.linalg.norm(moved, axis=1)
        offsets = moved + np.outer(~whole, bone.offset)
        places[index] = places[bone.parent] + (turns[bone.parent] @ offsets[..., None])[..., 0]
        turns[index] = turns[bone.parent] @ turn
    return places.swapaxes(0, 1)


def _rotations(axis: int, angles: Floats) -> Floats:
    rotations, one, other = np.zeros((len(angles), 3, 3)), (axis + 1) % 3, (axis + 2) % 3
    rotations[:, axis, axis] = 1
    rotations[:, one, one] = rotations[:, other, other] = np.cos(angles)
    rotations[:, other, one], rotations[:, one, other] = np.sin(angles), -np.sin(angles)
    return rotations
