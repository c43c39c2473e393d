"""Formats with a grammar of their own: NTU's `.skeleton`, and the Unity K2 asset's recordings."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.frames import MAX_BODIES
from kinesic.sensors.layouts import KINECT_V2
from kinesic.sensors.parsing.delimited import to_numbers
from kinesic.sensors.parsing.raw import RawBody, RawFile, RawRow, hand_state, tracking_state
from kinesic.sensors.parsing.text import TextFile

_JOINTS = len(KINECT_V2)
_UNITY_FRAME = re.compile(r"[\d.,]+\|kb([,;])(\d+)\1(\d+)\1(\d+)\1(.*)")


def open_ntu(file: TextFile) -> RawFile | None:
    """The frame count; for each frame its body count; for each body its id and its joints."""
    starts = [line.strip() for _, line in file.first_lines(2)]
    if len(starts) < 2 or not all(re.fullmatch(r"\d{1,9}", start) for start in starts):
        return None
    return RawFile("NTU skeleton", KINECT_V2, lambda: _NtuReader(file).rows())


class _NtuReader:
    def __init__(self, file: TextFile) -> None:
        self._lines = file.lines()
        self._line = 0

    def rows(self) -> Iterator[RawRow]:
        for _ in range(self._count("frames", 0, 10**9)):
            bodies = [self._body() for _ in range(self._count("bodies", 0, MAX_BODIES))]
            yield RawRow(self._line, None, bodies)
        if extra := next(self._lines, None):
            raise RecordingError("there are more frames than its first line says", extra[0])

    def _body(self) -> RawBody:
        about = self._cells(1)
        self._count("joints", _JOINTS, _JOINTS)
        joints, states = [], []
        for _ in range(_JOINTS):
            cells = self._cells(4)
            joints.append(to_numbers(cells[:3], self._line))
            states.append(tracking_state(cells[-1]))
        hands = (hand_state(about[3]), hand_state(about[5])) if len(about) > 5 else None
        return RawBody(np.array(joints), about[0], tuple(states), hands)

    def _count(self, what: str, least: int, most: int) -> int:
        text = " ".join(self._cells(1))
        if not (re.fullmatch(r"\d{1,9}", text) and least <= int(text) <= most):
            wanted = least if least == most else f"at most {most:,}"
            raise RecordingError(
                f"expected a count of {what} ({wanted}), not {text[:20]!r}", self._line
            )
        return int(text)

    def _cells(self, least: int) -> list[str]:
        self._line, text = next(self._lines, (self._line, ""))
        if len(cells := text.split()) < least:
            raise RecordingError("the file is cut short here", self._line)
        return cells


def open_unity(file: TextFile) -> RawFile | None:
    """`seconds|kb,ticks,slots,joints,` and then each slot."""
    if not re.match(r"[\d.,]+\|k", file.first_lines(1)[0][1]):
        return None
    return RawFile(
        "Unity K2 body recording", KINECT_V2, lambda: _unity_rows(file), stamp_unit_s=1e-7
    )


def _unity_rows(file: TextFile) -> Iterator[RawRow]:
    for line, text in file.lines():
        if "|kh" in text[:20]:  # Hand states, on lines of their own.
            continue
        match = _UNITY_FRAME.fullmatch(text.strip())
        if not match or match[4] != str(_JOINTS):
            raise RecordingError(
                f"expected seconds|kb,ticks,6,{_JOINTS}, and then the bodies", line
            )
        cells = match[5].rstrip(match[1]).split(match[1])
        yield RawRow(line, match[2], _unity_bodies(cells, match[3], line))


def _unity_bodies(cells: list[str], slots: str, line: int) -> list[RawBody]:
    remaining, bodies, count = iter(cells), [], 0
    for count, tracked in enumerate(remaining, start=1):  # noqa: B007
        if tracked == "0":
            continue
        name, joints, states = next(remaining, ""), [], []
        for _ in range(_JOINTS):
            state = next(remaining, "")
            position = ["", "", ""] if state == "0" else list(islice(remaining, 3))
            if tracked != "1" or state not in ("0", "1", "2") or len(position) < 3:
                raise RecordingError(
                    "a body is cut short, or the comma is both the separator and the decimal mark",
                    line,
                )
            joints.append(to_numbers(position, line))
            states.append(int(state))
        bodies.append(RawBody(np.array(joints), name, tuple(states)))
    if str(count) != slots:
        raise RecordingError(f"the line is cut short: {count} of {slots[:9]} body slots", line)
    return bodies
