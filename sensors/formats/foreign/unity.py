"""Read the `BodyRecording.txt` of the Unity K2 asset, and of its Azure edition."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.layouts import AZURE, KINECT_V2, Layout
from kinesic.sensors.parsing.delimited import to_numbers
from kinesic.sensors.parsing.raw import RawBody, RawFile, RawRow
from kinesic.sensors.parsing.text import TextFile

# The ticks that follow the seconds are in a unit that differs between editions.
_FRAME_LINE = re.compile(
    r"(?P<seconds>[\d.,]+)\|(?P<edition>kb|k4b)([,;])\d+\3(?P<slots>\d{1,2})\3(?P<joints>\d{1,2})(?P<rest>.*)"
)
# The Azure edition has a joint order of its own. Its first versions lack the last four.
_OLD_AZURE_ORDER = (0, 1, 2, 3, 26, *range(4, 9), *range(11, 16), *range(18, 26), *range(27, 32))
_AZURE_ORDER = (*_OLD_AZURE_ORDER, 9, 10, 16, 17)
_LINE_WITHOUT_BODIES = re.compile(r"[\d.,]+\|k(h|4[^b])")
# The joint order for each edition and number of joints.
_ORDERS = {("kb", 25): tuple(range(25)), ("k4b", 32): _AZURE_ORDER, ("k4b", 28): _OLD_AZURE_ORDER}


def open_unity(file: TextFile) -> RawFile | None:
    if not re.match(r"[\d.,]+\|k", file.first_lines(1)[0][1]):
        return None
    layout = AZURE if "|k4b" in file.head_text else KINECT_V2
    return RawFile(
        "Unity K2 body recording", layout, lambda: _parse_rows(file, layout), stamp_unit_s=1
    )


def _parse_rows(file: TextFile, layout: Layout) -> Iterator[RawRow]:
    for line, text in file.lines():
        if _LINE_WITHOUT_BODIES.match(text):
            continue
        match = _FRAME_LINE.fullmatch(text.strip())
        order = match and _ORDERS.get((match["edition"], int(match["joints"])))
        if not match or not order or (match["edition"] == "k4b") != (layout is AZURE):
            raise RecordingError(
                "expected seconds|kb,ticks,6,25 or seconds|k4b;ticks;1;32, and then the bodies",
                line,
            )
        cells = iter(filter(None, match["rest"].split(match[3])))
        signs: Floats | int = 1
        if layout is AZURE:
            scales = [next(cells, "1") for _ in range(3)]
            signs = np.sign(to_numbers(scales, line))
        bodies = [_parse_body(cells, order, layout, line) for _ in range(int(match["slots"]))]
        if next(cells, None) is not None:
            raise _damaged_body_error(line)
        tracked = [body._replace(joints=body.joints * signs) for body in bodies if body]
        yield RawRow(line, match["seconds"], tracked)


def _parse_body(
    cells: Iterator[str], order: tuple[int, ...], layout: Layout, line: int
) -> RawBody | None:
    """Parse one body slot from the cells, or return `None` if the slot is not tracked.

    Each joint is its state and, unless that is 0, its position. Azure's adds three angles.
    """
    tracked = next(cells, None)
    if tracked == "0":
        return None
    name = next(cells, "")
    values = 6 if layout is AZURE else 3
    joints, states = np.full((len(layout), 3), np.nan), [0] * len(layout)
    for place in order:
        state = next(cells, "")
        numbers = [""] * values if state == "0" else list(islice(cells, values))
        if tracked != "1" or state not in ("0", "1", "2", "3") or len(numbers) < values:
            raise _damaged_body_error(line)
        joints[place], states[place] = to_numbers(numbers[:3], line), min(int(state), 2)
    return RawBody(joints, name, tuple(states))


def _damaged_body_error(line: int) -> RecordingError:
    return RecordingError(
        "a body is cut short, or the comma is both the separator and the decimal mark", line
    )
