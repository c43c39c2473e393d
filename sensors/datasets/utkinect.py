"""UTKinect-Action3D (Xia, Chen and Aggarwal, 2012): ten actions in each continuous recording."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kinesic.sensors.datasets.folders import files_like, number_rows, subject_name
from kinesic.sensors.errors import naming
from kinesic.sensors.frames import Header, Label, Recording
from kinesic.sensors.layouts import KINECT_V1
from kinesic.sensors.parsing.interpret import interpret
from kinesic.sensors.parsing.raw import RawBody, RawFile, RawRow, ReadOptions
from kinesic.sensors.parsing.text import TextFile

# There are no timestamps. Frame numbers step by about 4 at about 15 frames a second.
COUNTER_HZ = 60
_ROW_WIDTH = 1 + 20 * 3
_LABEL_FILE = "actionLabel_modified.txt"  # The original has a typo and overlapping actions.
_RENAMED_ACTIONS = {
    "sitDown": "sit_down",
    "standUp": "stand_up",
    "pickUp": "pick_up",
    "waveHands": "wave",
    "clapHands": "clap",
}


def open_joints(file: TextFile) -> RawFile | None:
    """Open a UTKinect joints file, or return `None` for another format.

    Each row is a frame counter and twenty joints. The counter typically steps by 2 to 12.
    """
    rows = [line.split() for _, line in file.first_lines(20)]
    if len(rows[0]) != _ROW_WIDTH or not all(re.fullmatch(r"\d{1,6}", row[0]) for row in rows):
        return None
    steps = np.diff([int(row[0]) for row in rows])
    return _raw_file(file) if len(steps) and 2 <= np.median(steps) <= 12 else None


def _raw_file(file: TextFile) -> RawFile:
    def rows() -> Iterator[RawRow]:
        for line, row in number_rows(file, _ROW_WIDTH, "a frame number and 20 joints of x y z"):
            yield RawRow(line, str(row[0]), [RawBody(row[1:].reshape(-1, 3), "1")])

    assumption = f"the first column counts frames at {COUNTER_HZ} a second"
    return RawFile(
        "UTKinect",
        KINECT_V1,
        rows,
        stamp_unit_s=1 / COUNTER_HZ,
        assumptions=(assumption,),
        trusted=True,
    )


def recordings(folder: Path) -> Iterator[tuple[str, Recording]]:
    """Yield the name and the labelled recording of each of the twenty continuous takes."""
    labels = _labels_by_take(files_like(folder, _LABEL_FILE, _LABEL_FILE)[0][0])
    for path, match in files_like(folder, r"joints_(s(\d+)_e\d+)\.txt", "joints_s01_e01.txt"):
        with naming(path):
            entries = list(interpret(_raw_file(TextFile(path)), ReadOptions()))
        entries += labels.get(match[1], ())
        header = Header(KINECT_V1, subject_name(match[2]))
        yield match[1], Recording(header, entries.__iter__, "UTKinect")


def _labels_by_take(path: Path) -> dict[str, list[Label]]:
    labels: dict[str, list[Label]] = {}
    current: list[Label] = []
    for _, line in TextFile(path).lines():
        if ":" not in line:
            current = labels.setdefault(line.strip(), [])
        elif match := re.match(r"(\w+):\s+(\d+)\s+(\d+)", line):  # One action has NaN bounds.
            name = _RENAMED_ACTIONS.get(match[1], match[1])
            current.append(Label(name, int(match[2]) / COUNTER_HZ, int(match[3]) / COUNTER_HZ))
    return labels
