"""Functions that the data set readers share."""

import re
from collections.abc import Iterator
from pathlib import Path

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import KinesicError, RecordingError
from kinesic.sensors.layouts import KINECT_V1
from kinesic.sensors.parsing.delimited import to_numbers
from kinesic.sensors.parsing.raw import RawBody, RawFile, RawRow
from kinesic.sensors.parsing.text import TextFile


def files_like(folder: Path, pattern: str, example: str) -> list[tuple[Path, re.Match[str]]]:
    """The files anywhere under `folder` whose names match, in order, each with its match."""
    matches = ((path, re.fullmatch(pattern, path.name)) for path in sorted(folder.rglob("*")))
    found = [(path, match) for path, match in matches if match]
    if not found:
        raise KinesicError(f"{folder} holds no files named like {example}")
    return found


def subject_name(number: str | float) -> str:
    return f"s{int(number):02}"


def one_person(name: str, poses: Floats, rate_hz: float) -> RawFile:
    """Wrap one person's evenly spaced poses of the common skeleton as a `RawFile`."""
    rows = [RawRow(0, None, [RawBody(joints, "1")]) for joints in poses]
    return RawFile(name, KINECT_V1, lambda: iter(rows), rate_hz=rate_hz, trusted=True)


def number_rows(file: TextFile, width: int, meaning: str) -> Iterator[tuple[int, Floats]]:
    """Each line's number and its `width` values. `meaning` tells a user what a row should hold."""
    for number, line in file.lines():
        cells = line.replace(",", " ").split()
        if len(cells) != width:
            raise RecordingError(f"{len(cells)} values, not {width} ({meaning})", number)
        yield number, to_numbers(cells, number)
