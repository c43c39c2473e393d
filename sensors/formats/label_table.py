"""Attach labels to a recording, from a `start,end,label` table."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from kinesic.sensors.errors import RecordingError, naming
from kinesic.sensors.frames import Entry, Frame, Label, Recording
from kinesic.sensors.parsing.clocks import parse_number
from kinesic.sensors.parsing.dates import parse_moment
from kinesic.sensors.parsing.delimited import Table, from_text_cell
from kinesic.sensors.parsing.text import TextFile

_COLUMNS = ("start", "end", "label", "body")
_LEEWAY_S = 1.0


def with_labels(recording: Recording, path: Path) -> Recording:
    """Times are seconds on the recording's clock, as `recognize` prints them."""
    with naming(path):
        labels = list(_read(Table(TextFile(path))))
        if not labels:
            raise RecordingError("it holds no rows of start, end and label")

    def read() -> Iterator[Entry]:
        first_s, last_s = float("inf"), float("-inf")
        bodies: set[str | None] = {None}
        for entry in recording:
            if isinstance(entry, Frame):
                first_s, last_s = min(first_s, entry.time_s), max(last_s, entry.time_s)
                bodies.update(body.id for body in entry.bodies)
            yield entry
        with naming(path):
            for line, label in labels:
                if label.start_s < first_s - _LEEWAY_S or label.end_s > last_s + _LEEWAY_S:
                    span = f"{first_s:.2f} to {last_s:.2f} s"
                    raise RecordingError(f"outside the recording ({span}): times are seconds", line)
                if label.body not in bodies:
                    raise RecordingError(f"the recording has no body {label.body!r}", line)
                yield label

    return replace(recording, read=read)


def _read(table: Table) -> Iterator[tuple[int, Label]]:
    header_line, names = 0, list(_COLUMNS[:3])
    for line, cells in table.head:
        own = [cell.strip().lower().removesuffix("_s") for cell in cells]
        if set(own) >= set(_COLUMNS[:3]):
            header_line, names = line, own
            break
    for line, cells in table.rows():
        if line <= header_line:
            continue
        row = {name: cell.strip() for name, cell in zip(names, cells, strict=False)}
        if any(cells[len(names) :]) or not row.get("label"):
            raise RecordingError(f"expected {', '.join(filter(None, names))}", line)
        start_s, end_s = (_seconds(row.get(name, ""), line) for name in ("start", "end"))
        if end_s < start_s:
            raise RecordingError("the label ends before it starts", line)
        body = from_text_cell(row["body"]) if row.get("body") else None
        yield line, Label(from_text_cell(row["label"]), start_s, end_s, body)


def _seconds(text: str, line: int) -> float:
    try:
        return float(parse_moment(text).seconds if ":" in text else parse_number(text))
    except ValueError:
        raise RecordingError(f"{text[:40]!r} is not a time in seconds", line) from None
