"""Read and write a recording's labels as a `start,end,label` table."""

import csv
import io
import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from kinesic.sensors.errors import RecordingError, naming
from kinesic.sensors.frames import Entry, Frame, Label, Recording
from kinesic.sensors.parsing.clocks import parse_number
from kinesic.sensors.parsing.dates import parse_moment
from kinesic.sensors.parsing.delimited import Table, as_text_cell, from_text_cell
from kinesic.sensors.parsing.workbook import open_text

_COLUMNS = ("start", "end", "label", "body")
_OVERHANG_S = 1.0  # How far a label may reach beyond either end of the recording.

logger = logging.getLogger(__name__)


def with_labels(recording: Recording, path: str | Path, replace_all: bool = False) -> Recording:
    """Return the recording with the labels from a table file added.

    Times are seconds on the recording's clock, as `recognize` prints them. The recording's existing
    labels stay, except those that a new one corrects. With `replace_all`, none stays.
    """
    path = Path(path)
    with naming(path):
        file = open_text(path)
        labels = list(_numbered_labels(Table(file)))
        if not labels:
            raise RecordingError("it holds no rows of start, end and label")

    def read() -> Iterator[Entry]:
        first_s, last_s = float("inf"), float("-inf")
        bodies: set[str | None] = {None}
        replaced = 0
        for entry in recording:
            if isinstance(entry, Frame):
                first_s, last_s = min(first_s, entry.time_s), max(last_s, entry.time_s)
                bodies.update(body.id for body in entry.bodies)
            if isinstance(entry, Label) and (
                replace_all or any(_corrects(label, entry) for _, label in labels)
            ):
                replaced += 1
            else:
                yield entry
        if replaced:
            logger.info("The table replaces %d of the recording's own labels.", replaced)
        with naming(path):
            for line, label in labels:
                if label.start_s < first_s - _OVERHANG_S or label.end_s > last_s + _OVERHANG_S:
                    span = f"{first_s:.2f} to {last_s:.2f} s"
                    raise RecordingError(f"outside the recording ({span}): times are seconds", line)
                if label.body not in bodies:
                    raise RecordingError(f"the recording has no body {label.body!r}", line)
                yield label

    about_table = (f"{path.name}: {assumption}" for assumption in file.assumptions)
    return replace(recording, read=read, assumptions=(*recording.assumptions, *about_table))


def label_table(labels: Iterable[Label]) -> str:
    """Format labels as CSV text."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(_COLUMNS)
    table.writerows(
        [label.start_s, label.end_s, as_text_cell(label.name), as_text_cell(label.body)]
        for label in labels
    )
    return text.getvalue()


def _corrects(new: Label, old: Label) -> bool:
    """Whether a new label replaces an old one that it overlaps.

    One with another name must share over a third of the longer of the two, because a wave may lie
    within a walk.
    """
    shared_s = min(new.end_s, old.end_s) - max(new.start_s, old.start_s)
    shorter_s, longer_s = sorted(label.end_s - label.start_s for label in (new, old))
    if shared_s < 0 or (None not in (new.body, old.body) and new.body != old.body):
        return False
    return not shorter_s or shared_s > (0 if new.name == old.name else longer_s / 3)


def _numbered_labels(table: Table) -> Iterator[tuple[int, Label]]:
    header_line, names = 0, list(_COLUMNS[:3])
    for line, cells in table.head:
        cell_names = [cell.strip().lower().removesuffix("_s") for cell in cells]
        if set(cell_names) >= set(_COLUMNS[:3]):
            header_line, names = line, cell_names
            break
    for line, cells in table.rows():
        if line <= header_line:
            continue
        row = {name: cell.strip() for name, cell in zip(names, cells, strict=False)}
        if any(cells[len(names) :]) or not row.get("label"):
            raise RecordingError(f"expected {', '.join(filter(None, names))}", line)
        start_s, end_s = (_parse_seconds(row.get(name, ""), line) for name in ("start", "end"))
        if end_s < start_s:
            raise RecordingError("the label ends before it starts", line)
        body = from_text_cell(row["body"]) if row.get("body") else None
        yield line, Label(from_text_cell(row["label"]), start_s, end_s, body)


def _parse_seconds(text: str, line: int) -> float:
    try:
        return float(parse_moment(text).seconds if ":" in text else parse_number(text))
    except ValueError:
        raise RecordingError(f"{text[:40]!r} is not a time in seconds", line) from None
