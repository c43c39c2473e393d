"""MSR Action3D (Li, Zhang and Liu, 2010): clips of twenty actions, in real-world coordinates."""

import re
from pathlib import Path

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.datasets.folders import files_like, number_rows, one_person, subject_name
from kinesic.sensors.errors import RecordingError, naming
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import RawFile
from kinesic.sensors.parsing.text import TextFile

RATE_HZ = 15
ACTIONS = (
    *("high_arm_wave", "horizontal_arm_wave", "hammer", "hand_catch", "forward_punch"),
    *("high_throw", "draw_x", "draw_tick", "draw_circle", "hand_clap", "two_hand_wave"),
    *("side_boxing", "bend", "forward_kick", "side_kick", "jogging", "tennis_swing"),
    *("tennis_serve", "golf_swing", "pick_up_and_throw"),
)
SUBSETS = {
    name: tuple(ACTIONS[number - 1] for number in numbers)
    for name, numbers in {
        "AS1": (2, 3, 5, 6, 10, 13, 18, 20),
        "AS2": (1, 4, 7, 8, 9, 11, 12, 14),
        "AS3": (6, 14, 15, 16, 17, 18, 19, 20),
    }.items()
}
_TO_COMMON_ORDER = [6, 3, 2, 19, 0, 7, 9, 11, 1, 8, 10, 12, 4, 13, 15, 17, 5, 14, 16, 18]
# Left out by Wang, Liu, Wu and Yuan (2012), whose 557 clips are the usual benchmark.
_EXCLUDED_CLIPS = {
    *("a02_s03_e02", "a04_s03_e01", "a07_s04_e01", "a13_s09_e01", "a13_s09_e02"),
    *("a13_s09_e03", "a14_s03_e01", "a20_s07_e01", "a20_s07_e03", "a20_s10_e03"),
}


def open_skeleton(file: TextFile) -> RawFile | None:
    """Open an MSR Action3D file, which has one joint a row, or return `None` for another format.

    The variant in pixels, which starts with a line `frames 20`, is refused.
    """
    starts = [line.split() for _, line in file.first_lines(2)]
    if not all(re.fullmatch(r"[-+.\deE]+", cell) for row in starts for cell in row):
        return None
    if len(starts[0]) == 2 and len(starts[-1]) == 4:
        raise RecordingError("it holds pixel coordinates: use the _skeleton3D.txt files")
    return one_person("MSR Action3D", _read_poses(file), RATE_HZ) if len(starts[0]) == 4 else None


def _read_poses(file: TextFile) -> Floats:
    numbers, rows = zip(*number_rows(file, 4, "x y z confidence"), strict=True)
    if len(rows) % 20:
        raise RecordingError(f"the last frame has {len(rows) % 20} of 20 joints", numbers[-1])
    return np.array(rows).reshape(-1, 20, 4)[:, _TO_COMMON_ORDER, :3]


def load(folder: Path) -> list[Motion]:
    """Load the 557 clips of the usual benchmark."""
    clips = []
    pattern = r"(a(0[1-9]|1\d|20)_s(\d+)_e\d+)_skeleton3D\.txt"
    for path, match in files_like(folder, pattern, "a01_s01_e01_skeleton3D.txt"):
        if match[1] not in _EXCLUDED_CLIPS:
            with naming(path):
                poses = _read_poses(TextFile(path))
            action = ACTIONS[int(match[2]) - 1]
            clips.append(Motion.clip(poses, RATE_HZ, action, subject_name(match[3]), match[1]))
    return clips
