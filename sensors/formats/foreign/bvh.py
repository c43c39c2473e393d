"""BVH motion capture: a rig, and then a row of its angles for each frame.

The parsers on PyPI all hold a whole file in memory, so this reads its rows itself.
"""

import re
from collections.abc import Iterator
from itertools import count

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.bvh_rig import Bone, common_joints, parse_rig
from kinesic.sensors.frames import in_batches
from kinesic.sensors.layouts import KINECT_V1
from kinesic.sensors.parsing.delimited import to_number, to_numbers
from kinesic.sensors.parsing.raw import RawBody, RawFile, RawRow
from kinesic.sensors.parsing.text import TextFile

MAX_RIG_CHARS = 500_000


def open_bvh(file: TextFile) -> RawFile | None:
    if file.head_text.lstrip()[:9].upper() != "HIERARCHY":
        return None
    header, chars = list[str](), 0
    for line, text in file.lines():
        chars += len(text)
        if chars + line > MAX_RIG_CHARS:
            raise RecordingError(f"its rig is over the limit of {MAX_RIG_CHARS:,} characters")
        header += [""] * (line - 1 - len(header))  # Blank lines count in an error's line number.
        if match := re.match(r"\s*frame\s*time\s*:\s*(\S+)", text, re.IGNORECASE):
            bones, step_s = parse_rig("\n".join(header)), to_number(match[1], line)
            weights = common_joints(bones)
            if not 1e-4 < step_s < 10:
                raise RecordingError("the frame time must be in seconds", line)
            return RawFile(
                "BVH",
                KINECT_V1,
                lambda: _pose_rows(file, line, bones, weights, step_s),  # noqa: B023
                stamp_unit_s=1,
                from_a_sensor=False,
            )
        header.append(text)
    raise RecordingError("it is a BVH rig with no motion: there is no line `Frame Time:`")


def _pose_rows(
    file: TextFile, header_end: int, bones: list[Bone], weights: Floats, step_s: float
) -> Iterator[RawRow]:
    width = sum(len(bone.channels) for bone in bones)
    numbers, adds_offsets = count(), None
    for batch in in_batches(_channel_values(file, header_end, width)):
        lines, channels = zip(*batch, strict=True)
        if adds_offsets is None:
            adds_offsets = _adds_offsets(bones, channels[0])
        poses = weights @ _bone_positions(bones, np.array(channels), adds_offsets)
        for line, joints in zip(lines, poses, strict=True):
            yield RawRow(line, f"{next(numbers) * step_s:.7f}", [RawBody(joints, "1")])


def _channel_values(file: TextFile, header_end: int, width: int) -> Iterator[tuple[int, Floats]]:
    lines = file.lines()
    for line, text in (numbered for numbered in lines if numbered[0] > header_end):
        cells = text.split()
        if len(cells) != width:
            if len(cells) < width and next(lines, None) is None:
                return file.warn_of_cut("the row is cut short", line)
            raise RecordingError(f"{len(cells)} values, but the rig has {width} channels", line)
        values = to_numbers(cells, line)
        yield line, np.where(np.isfinite(values), values.clip(-1e9, 1e9), np.nan)


def _adds_offsets(bones: list[Bone], first_frame: Floats) -> bool:
    """Whether position channels hold a change to each bone's offset, and not the whole of it.

    Programs differ in this. The bones keep their lengths, so one frame's vote settles it.
    """
    values, votes = iter(first_frame.tolist()), 0
    for bone in bones:
        channels = dict(zip(bone.channels, values, strict=False))
        moved = np.array([channels.get(f"{axis}position", np.nan) for axis in "xyz"])
        if bone.parent is not None and np.isfinite(moved).all():
            votes += np.sign(np.linalg.norm(moved - bone.offset) - np.linalg.norm(moved))
    return votes > 0


def _bone_positions(bones: list[Bone], channels: Floats, adds_offsets: bool) -> Floats:
    """Compute every bone's position, `(frames, bones, 3)`, by forward kinematics."""
    columns = iter(channels.T)
    places = np.zeros((len(bones), len(channels), 3))
    turns = np.zeros((len(bones), len(channels), 3, 3))
    for index, bone in enumerate(bones):
        offsets, turn = np.tile(bone.offset, (len(channels), 1)), np.eye(3)
        for name, values in zip(bone.channels, columns, strict=False):
            axis = "xyz".index(name[0])
            if name[1:] == "rotation":
                turn = turn @ _rotation_matrices(axis, np.radians(values))
            elif adds_offsets or bone.parent is None:
                offsets[:, axis] += values
            else:
                offsets[:, axis] = values
        if bone.parent is None:
            places[index], turns[index] = offsets, turn
            continue
        places[index] = places[bone.parent] + (turns[bone.parent] @ offsets[..., None])[..., 0]
        turns[index] = turns[bone.parent] @ turn
    return places.swapaxes(0, 1)


def _rotation_matrices(axis: int, angles: Floats) -> Floats:
    rotations = np.zeros((len(angles), 3, 3))
    one, other = (axis + 1) % 3, (axis + 2) % 3
    rotations[:, axis, axis] = 1
    rotations[:, one, one] = rotations[:, other, other] = np.cos(angles)
    rotations[:, other, one], rotations[:, one, other] = np.sin(angles), -np.sin(angles)
    return rotations
