"""Read delimited text tables, and escape text cells so that a spreadsheet leaves them alone."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.parsing.text import TextFile

_MOST_LINES_BEFORE_DATA = 60
_DELIMITERS = [",", ";", "\t", "|", " "]
# The delimiter is guessed from at most this much text.
_SNIFFED_LINES, _SNIFFED_CHARS = 5, 30_000
_WORDS_FOR_NO_VALUE = frozenset(
    ("", "na", "n/a", "#n/a", "null", "none", "-", "-nan(ind)", "∞", "-∞", "#num!")
)
_RUN_OR_CHANGED_BY_SPREADSHEET = re.compile(r"\s*[=+\-@']|[\t\r\n]|0\d|\d{16}|\d+[.,]0+$")
# Text that would not be read back unchanged, or whose semicolon could start a formula's cell.
_NEEDS_JSON_ESCAPE = re.compile(r"[\x00-\x1f\x85\u2028\u2029]|;\s*[=+\-@\"]|^ |^$")


class Table:
    """A text file's rows as cells, each with its line's number. Empty rows are left out."""

    def __init__(self, file: TextFile) -> None:
        self.file = file

    @cached_property
    def delimiter(self) -> str:
        import clevercsv  # Slow to import, and the service seldom needs it.

        lines = [line for _, line in self.file.first_lines(_MOST_LINES_BEFORE_DATA)]
        # Titles and notes are short, so the longest lines are the table's own.
        sample = "\n".join(sorted(lines, key=len, reverse=True)[:_SNIFFED_LINES])[:_SNIFFED_CHARS]
        # The library goes by which cells look like numbers, and gives up if two ways to quote fit.
        sample = sample.translate(str.maketrans("−", "-", "'\\"))
        # The commas in a cell like `(x, y, z)` need no quotes beside a semicolon or a tab.
        sample = re.sub(r"[(\[][^()\[\];\t]*[)\]](?=[;\t])", "0", sample)
        # Beside another separator, spaces lie within cells: in a date, or between x, y and z.
        has_other_separator = re.search(r"[;\t]\S|\.\d+\"?,\S", sample)
        delimiters = _DELIMITERS[:-1] if has_other_separator else _DELIMITERS[:]
        try:
            dialect = clevercsv.Detector().detect(sample, delimiters=delimiters)
        except clevercsv.Error as error:
            raise RecordingError(f"the table is damaged: {error}") from None
        if dialect is None or not dialect.delimiter:
            raise RecordingError(
                "it is no table: no comma, semicolon, tab or space divides its lines"
            )
        return str(dialect.delimiter)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        number = 0

        def lines() -> Iterator[str]:
            nonlocal number
            for number, line in self.file.lines():  # noqa: B007
                yield f"{line}\n"

        try:
            for cells in csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True):
                if any(map(str.strip, cells)):
                    yield number, cells
        except csv.Error as error:
            raise RecordingError(
                f"a quote is not closed, or a cell is too long ({error})", number
            ) from None

    @cached_property
    def head(self) -> list[tuple[int, list[str]]]:
        return list(islice(self.rows(), _MOST_LINES_BEFORE_DATA))


def to_numbers(cells: list[str], line: int) -> Floats:
    """Parse cells as floats. A decimal comma is accepted, and an empty cell is NaN."""
    try:
        return np.array(cells, dtype=float)
    except ValueError:
        return np.array([to_number(cell, line) for cell in cells])


def to_number(cell: str, line: int) -> float:
    try:
        return float(cell.replace(",", ".").replace("−", "-"))  # Nordic locales write a true minus.
    except ValueError:
        if cell.strip().lower() in _WORDS_FOR_NO_VALUE:
            return np.nan
        raise RecordingError(f"{cell[:40]!r} is not a number", line) from None


def is_number(cell: str) -> bool:
    with suppress(RecordingError):
        return bool(np.isfinite(to_number(cell, 0)))
    return False


def tuple_parts(cell: str) -> list[str]:
    """Split a cell like `(x, y, z)` or `x y z` into its numbers, as text.

    An empty cell is a lost joint, and gives three empty parts.
    """
    inner = re.sub(r"np\.float\d+|[()\[\]<>{}]", " ", cell)
    has_decimal_commas = (
        "." not in inner and len(re.split(r"[\s;]+", inner.strip())) != 1 and ", " not in inner
    )
    is_one_number = "." not in inner and inner.count(",") == 1
    separators = r";" if has_decimal_commas or is_one_number else r"[,;]"
    return re.sub(separators, " ", inner).split() or ["", "", ""]


def as_text_cell(text: str | None) -> str:
    """Escape text with a leading apostrophe if a spreadsheet would otherwise change or run it.

    Text that a table cannot hold at all follows the apostrophe as a JSON string.
    """
    if text is not None and _NEEDS_JSON_ESCAPE.search(text):
        return "'" + json.dumps(text).replace(";", r"\u003b")
    return f"'{text}" if text and _RUN_OR_CHANGED_BY_SPREADSHEET.match(text) else text or ""


def from_text_cell(cell: str) -> str:
    """Undo `as_text_cell`."""
    if cell.startswith("'\""):
        with suppress(ValueError):
            return str(json.loads(cell[1:]))
    if cell.startswith("'") and _RUN_OR_CHANGED_BY_SPREADSHEET.match(cell[1:]):
        return cell[1:]
    return cell
