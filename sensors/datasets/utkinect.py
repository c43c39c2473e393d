"""UTKinect-Action3D (Xia, Chen and Aggarwal, 2012): ten actions in each continuous recording."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from kinesic.sensors.datasets.folders import files_like, subject_name
from kinesic.sensors.errors import RecordingError, naming
from kinesic.sensors.formats.numbers import first_row, number_rows
from kinesic.sensors.formats.text import TextFile
from kinesic.sensors.frames import Body, Frame, Header, Label, Recording
from kinesic.sensors.layouts import KINECT_V1
from kinesic.sensors.motion import Motion, motions_in

# There are no timestamps. Frame numbers step by about 4 at about 15 frames a second.
COUNTER_HZ = 60
_WIDTH = 1 + 20 * 3
_LABEL_FILE = "actionLabel_modified.txt"  # The original has a typo and overlapping actions.
_ACTIONS = {
    "sitDown": "sit_down",
    "standUp": "stand_up",
    "pickUp": "pick_up",
    "waveHands": "wave",
    "clapHands": "clap",
}


def open_joints(file: TextFile) -> Recording | None:
    """The recording, if the file's rows are a frame number and twenty joints."""
    row = first_row(file)
    return _recording(file) if len(row) == _WIDTH and row[0].isdecimal() else None


def _recording(file: TextFile) -> Recording:
    def read() -> Iterator[Frame]:
        for number, row in number_rows(file, _WIDTH, "a frame number and 20 joints of x y z"):
            if not np.isfinite(row[0]):
                raise RecordingError("the frame number is missing", number)
            yield Frame(float(row[0]) / COUNTER_HZ, KINECT_V1, (Body("1", row[1:].reshape(-1, 3)),))

    assumption = f"the first column counts frames at {COUNTER_HZ} a second"
    return Recording(Header(KINECT_V1), read, "UTKinect", (assumption,))


def load(folder: Path) -> list[Motion]:
    """The twenty continuous recordings, labelled."""
    labels = _labels(files_like(folder, _LABEL_FILE, _LABEL_FILE)[0][0])
    motions = []
    for path, match in files_like(folder, r"joints_(s(\d+)_e\d+)\.txt", "joints_s01_e01.txt"):
        with naming(path):
            motion = motions_in(_recording(TextFile(path)), match[1])[0]
        own = tuple(labels.get(match[1], ()))
        motions.append(replace(motion, labels=own, subject=subject_name(match[2])))
    return motions


def load_clips(folder: Path) -> list[Motion]:
    return [motion.clip_of(label) for motion in load(folder) for label in motion.labels]


def _labels(path: Path) -> dict[str, list[Label]]:
    labels: dict[str, list[Label]] = {}
    current: list[Label] = []
    for _, line in TextFile(path).lines():
        if ":" not in line:
            current = labels.setdefault(line.strip(), [])
        elif match := re.match(r"(\w+):\s+(\d+)\s+(\d+)", line):  # One action has NaN bounds.
            name = _ACTIONS.get(match[1], match[1])
            current.append(Label(name, int(match[2]) / COUNTER_HZ, int(match[3]) / COUNTER_HZ))
    return labels
