"""What the data set readers share."""

import re
from collections.abc import Iterator
from pathlib import Path

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Body, Frame
from kinesic.sensors.layouts import Layout


def files_like(folder: Path, pattern: str, example: str) -> list[tuple[Path, re.Match[str]]]:
    """The files anywhere under `folder` whose names match, in order, each with its match."""
    matches = ((path, re.fullmatch(pattern, path.name)) for path in sorted(folder.rglob("*")))
    found = [(path, match) for path, match in matches if match]
    if not found:
        raise KinesicError(f"{folder} holds no files named like {example}")
    return found


def subject_name(number: str | float) -> str:
    return f"s{int(number):02}"


def evenly_timed(
    poses: Floats, layout: Layout, rate_hz: float, start_s: float = 0.0
) -> Iterator[Frame]:
    """One person's poses as frames."""
    for index, joints in enumerate(poses):
        yield Frame(start_s + index / rate_hz, layout, (Body("1", joints),))
