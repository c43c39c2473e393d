"""Read files that hold nothing but rows of numbers."""

from collections.abc import Iterator

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.parsing.delimited import to_numbers
from kinesic.sensors.parsing.text import TextFile


def number_rows(file: TextFile, width: int, meaning: str) -> Iterator[tuple[int, Floats]]:
    """Each line's number and its `width` values. `meaning` tells a user what a row should hold."""
    for number, line in file.lines():
        cells = line.replace(",", " ").split()
        if len(cells) != width:
            raise RecordingError(f"{len(cells)} values, not {width} ({meaning})", number)
        yield number, to_numbers(cells, number)
