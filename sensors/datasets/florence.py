"""Florence 3D Actions (Seidenari et al., 2013): 215 clips of nine actions, all in one file."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.datasets.folders import files_like, number_rows, subject_name
from kinesic.sensors.errors import RecordingError, naming
from kinesic.sensors.frames import Body, Break, Entry, Frame, Header, Label, Recording
from kinesic.sensors.layouts import OPENNI
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.parsing.text import TextFile

# Unpublished. At this rate sitting down and standing up take as long as in the other sets.
RATE_HZ = 10
ACTIONS = (
    *("wave", "drink", "answer_phone", "clap", "tie_lace"),
    *("sit_down", "stand_up", "read_watch", "bow"),
)
_FILE_NAME = "Florence_dataset_WorldCoordinates.txt"
_VALUES_PER_ROW = 3 + 15 * 3


def open_coordinates(file: TextFile, options: ReadOptions) -> Recording | None:
    """Open Florence 3D's file as one recording, with the clips one after another.

    Returns `None` unless the file's first row is three ids of 1 and fifteen joints.
    """
    row = file.first_lines(1)[0][1].split()
    if len(row) != _VALUES_PER_ROW or row[:3] != ["1", "1", "1"]:
        return None
    rate_hz = options.fps or RATE_HZ

    def read() -> Iterator[Entry]:
        start_s = 0.0
        for _, _, action, poses in _clips(file):
            end_s = start_s + (len(poses) - 1) / rate_hz
            for index, joints in enumerate(poses):
                yield Frame(start_s + index / rate_hz, OPENNI, (Body("1", joints),))
            yield Label(action, start_s, end_s)
            yield Break()
            start_s = end_s + 1

    assumption = f"{rate_hz:g} frames a second, and a second between clips"
    return Recording(Header(OPENNI), read, "Florence 3D", (assumption,))


def _clips(file: TextFile) -> Iterator[tuple[str, str, str, Floats]]:
    """Each clip's name, subject, action and poses."""
    rows = number_rows(file, _VALUES_PER_ROW, "video, actor, category and 15 joints of x y z")
    for (video, actor, category), group in groupby(rows, key=lambda row: tuple(row[1][:3])):
        numbers, values = zip(*group, strict=True)
        if category not in range(1, len(ACTIONS) + 1) or not np.isfinite(actor):
            raise RecordingError("expected an actor and a category from 1 to 9", numbers[0])
        poses = np.array(values)[:, 3:].reshape(-1, 15, 3) / 1000
        yield f"video {video:.0f}", subject_name(actor), ACTIONS[int(category) - 1], poses


def load(folder: Path) -> list[Motion]:
    path = files_like(folder, _FILE_NAME, _FILE_NAME)[0][0]
    with naming(path):
        return [
            Motion.clip(OPENNI.to_common(poses), RATE_HZ, action, subject, name)
            for name, subject, action, poses in _clips(TextFile(path))
        ]
