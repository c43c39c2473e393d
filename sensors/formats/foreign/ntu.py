"""Read NTU RGB+D's `.skeleton` files."""

import re
from collections.abc import Iterator

import numpy as np

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.frames import MAX_BODIES
from kinesic.sensors.layouts import KINECT_V2
from kinesic.sensors.parsing.delimited import to_numbers
from kinesic.sensors.parsing.raw import RawBody, RawFile, RawRow, hand_state, tracking_state
from kinesic.sensors.parsing.text import TextFile

_N_JOINTS = len(KINECT_V2)


def open_ntu(file: TextFile) -> RawFile | None:
    """Open an NTU `.skeleton` file, or return `None` for another format.

    The file has the frame count, then each frame's body count, and each body's id and joints.
    """
    starts = [line.strip() for _, line in file.first_lines(2)]
    if len(starts) < 2 or not all(re.fullmatch(r"\d{1,9}", start) for start in starts):
        return None
    return RawFile("NTU skeleton", KINECT_V2, lambda: _NtuReader(file).rows())


class _NtuReader:
    def __init__(self, file: TextFile) -> None:
        self._lines = file.lines()
        self._line = 0

    def rows(self) -> Iterator[RawRow]:
        for _ in range(self._read_count("frames", 0, 10**9)):
            bodies = [self._read_body() for _ in range(self._read_count("bodies", 0, MAX_BODIES))]
            yield RawRow(self._line, None, bodies)
        if extra := next(self._lines, None):
            raise RecordingError("there are more frames than its first line says", extra[0])

    def _read_body(self) -> RawBody:
        body_cells = self._read_cells(1)
        self._read_count("joints", _N_JOINTS, _N_JOINTS)
        joints, states = [], []
        for _ in range(_N_JOINTS):
            cells = self._read_cells(4)
            joints.append(to_numbers(cells[:3], self._line))
            states.append(tracking_state(cells[-1]))
        hands = (
            (hand_state(body_cells[3]), hand_state(body_cells[5])) if len(body_cells) > 5 else None
        )
        return RawBody(np.array(joints), body_cells[0], tuple(states), hands)

    def _read_count(self, what: str, least: int, most: int) -> int:
        text = " ".join(self._read_cells(1))
        if not (re.fullmatch(r"\d{1,9}", text) and least <= int(text) <= most):
            wanted = least if least == most else f"at most {most:,}"
            raise RecordingError(
                f"expected a count of {what} ({wanted}), not {text[:20]!r}", self._line
            )
        return int(text)

    def _read_cells(self, least: int) -> list[str]:
        self._line, text = next(self._lines, (self._line, ""))
        cells = text.split()
        if len(cells) < least:
            raise RecordingError("the file is cut short here", self._line)
        return cells
