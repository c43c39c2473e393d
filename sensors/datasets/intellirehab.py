"""IntelliRehabDS (Miron et al., 2021): Kinect v2 clips of nine rehabilitation movements."""

from pathlib import Path

import numpy as np

from kinesic.sensors.datasets.folders import files_like, number_rows
from kinesic.sensors.errors import naming
from kinesic.sensors.layouts import KINECT_V2
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.text import TextFile

RATE_HZ = 30
# Left and right are the reverse of the authors' table, whose "left" moves the joints named Right.
ACTIONS = (
    *("elbow_flexion_right", "elbow_flexion_left"),
    *("shoulder_flexion_right", "shoulder_flexion_left"),
    *("shoulder_abduction_right", "shoulder_abduction_left"),
    "shoulder_forward_elevation",
    *("side_tap_right", "side_tap_left"),
)


def load(folder: Path) -> list[Motion]:
    """Load the clips in which the movement is performed correctly."""
    clips = []
    pattern = r"(\d+)_\d+_([0-8])_\d+_1_[\w-]+\.txt"
    for path, match in files_like(folder, pattern, "101_18_0_1_1_stand.txt"):
        with naming(path):
            rows = [row for _, row in number_rows(TextFile(path), 75, "25 joints of x, y, z")]
        poses = KINECT_V2.to_common(np.array(rows).reshape(-1, 25, 3))
        clips.append(Motion.clip(poses, RATE_HZ, ACTIONS[int(match[2])], match[1], path.stem))
    return clips
