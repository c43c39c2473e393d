"""Read an Excel workbook as the text of one sheet, so that it is a table like any other."""

import csv
import io
import warnings
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.parsing.content import opened
from kinesic.sensors.parsing.text import TextFile

MAX_UNPACKED_BYTES = 200 * 2**20
MAX_CELLS = 5_000_000


def open_text(path: Path, data: bytes | None = None) -> TextFile:
    """Open a text file, or convert a workbook's first visible, non-empty sheet to CSV text."""
    file = TextFile(path, data)
    if file.head_bytes.startswith(b"\xd0\xcf\x11\xe0"):
        raise RecordingError("it is an old .xls workbook, or has a password: save it as .xlsx")
    if not file.head_bytes.startswith(b"PK\x03\x04"):
        return file
    with opened(path, data) as workbook:
        try:
            return _first_sheet(path, workbook)
        except RecordingError:
            raise
        except Exception:  # The library passes on whatever its zip and XML parsers raise.
            raise RecordingError("it is a damaged workbook or zip archive") from None


def _first_sheet(path: Path, file: IO[bytes]) -> TextFile:
    import openpyxl  # Slow to import.

    archive = ZipFile(file)
    if "xl/workbook.xml" not in archive.namelist():
        raise RecordingError(
            "it is a zip archive: unpack it or, if it is a workbook, save as .xlsx"
        )
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise _too_large(f"unpack to {MAX_UNPACKED_BYTES // 2**20} MB")
    with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for index, sheet in enumerate(sheets):
            sheet.reset_dimensions()  # Some programs state a wrong size.
            text = _as_csv(sheet.values)
            if text.strip(";\r\n"):
                doubt = f"only the sheet {sheet.title!r} was read: save each other one on its own"
                has_more = any(any(next(other.values, ())) for other in sheets[index + 1 :])
                return TextFile(path, text.encode("utf-8-sig"), (doubt,) if has_more else ())
    raise RecordingError("the workbook is empty")


def _as_csv(sheet: Iterable[tuple[object, ...]]) -> str:
    rows, cells, width = [], 0, 0
    for row in sheet:
        # A workbook leaves out the empty cells at a row's end, such as those of lost joints.
        width = max(width, len(row))
        cells += width
        if cells > MAX_CELLS:
            raise _too_large(f"have {MAX_CELLS:,} cells")
        rows.append([*row, *[""] * (width - len(row))])
    # A workbook stores a date as its midnight, so only the rest of its column tells them apart.
    timed = {at for row in rows for at, value in enumerate(row) if _has_time_of_day(value)}
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(
        [_csv_value(value, at in timed) for at, value in enumerate(row)] for row in rows
    )
    return text.getvalue()


def _has_time_of_day(value: object) -> bool:
    return isinstance(value, time) or (isinstance(value, datetime) and value.time() != time())


def _csv_value(value: object, column_has_times: bool) -> object:
    if isinstance(value, datetime) and not column_has_times:
        return value.date()
    return value.total_seconds() if isinstance(value, timedelta) else value


def _too_large(limit: str) -> RecordingError:
    return RecordingError(f"a workbook may {limit} at most: save the sheet as CSV")
