"""kinesic's own wide CSV, which holds all that a recording does and reads back exactly.

A row is one body in one frame, an empty frame, a break or a label. Its `type` says which.
"""

import csv
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from math import isfinite
from operator import itemgetter
from typing import TextIO

from kinesic.sensors.errors import RecordingError, at_line
from kinesic.sensors.frames import Body, Break, Entry, Frame, Header, Label, Recording
from kinesic.sensors.layouts import LAYOUTS, Layout
from kinesic.sensors.parsing.dates import doubt_about, parse_moment
from kinesic.sensors.parsing.delimited import (
    Table,
    as_text_cell,
    from_text_cell,
    to_number,
    to_numbers,
)
from kinesic.sensors.parsing.raw import hand_state, tracking_state, without_zero_decimals

_FLOOR_COLUMNS = [f"floor_{axis}" for axis in "xyzw"]
_GRIP_COLUMNS = ["grip_left", "grip_right"]

Row = dict[str, str]


@cache
def _position_columns(layout: Layout) -> list[str]:
    return [f"{joint}_{axis}" for joint in layout.joints for axis in "xyz"]


@cache
def _state_columns(layout: Layout) -> list[str]:
    return [f"{joint}_tracking" for joint in layout.joints]


def _all_columns(layout: Layout) -> list[str]:
    return [
        *("type", "frame", "time_s", "body", *_position_columns(layout), *_state_columns(layout)),
        *(*_GRIP_COLUMNS, *_FLOOR_COLUMNS, "label", "label_end_s", "subject", "started_at"),
    ]


def write_csv(recording: Recording, stream: TextIO) -> None:
    header, frames = recording.header, 0
    writer = csv.DictWriter(stream, _all_columns(header.layout))
    writer.writeheader()
    first_row_cells = {
        "subject": as_text_cell(header.subject or None),
        "started_at": header.started_at.isoformat() if header.started_at else "",
    }
    for entry in recording:
        if isinstance(entry, Frame):
            frames += 1
        for row in _entry_rows(entry, frames):
            writer.writerow(row | first_row_cells)
            first_row_cells = {}


def _entry_rows(entry: Entry, frame_number: int) -> list[dict[str, object]]:
    if isinstance(entry, Break):
        return [{"type": "break"}]
    if isinstance(entry, Label):
        texts = {"label": as_text_cell(entry.name), "body": as_text_cell(entry.body)}
        return [{"type": "label", "time_s": entry.start_s, "label_end_s": entry.end_s, **texts}]
    frame: dict[str, object] = {"type": "frame", "frame": frame_number, "time_s": entry.time_s}
    frame.update(zip(_FLOOR_COLUMNS, entry.floor or (), strict=False))
    return [frame | _body_cells(body, entry.layout) for body in entry.bodies] or [frame]


def _body_cells(body: Body, layout: Layout) -> dict[str, object]:
    values = (value if isfinite(value) else None for value in body.joints.ravel().tolist())
    cells: dict[str, object] = {"body": as_text_cell(body.id)}
    cells.update(zip(_position_columns(layout), values, strict=True))
    cells.update(zip(_state_columns(layout), body.tracking or (), strict=False))
    cells.update(zip(_GRIP_COLUMNS, (hand or "unknown" for hand in body.hands or ()), strict=False))
    return cells


def open_csv(table: Table) -> Recording | None:
    """Open a table in kinesic's CSV format, or return `None` if it lacks any of its columns.

    The columns may be in any order.
    """
    for line, cells in table.head:
        names = [cell.strip().lower() for cell in cells]
        for layout in LAYOUTS.values():
            if set(names) >= set(_all_columns(layout)):
                return _Reader(table, line, names, layout).recording()
    return None


class _Reader:
    def __init__(self, table: Table, header_line: int, names: list[str], layout: Layout) -> None:
        self._table = table
        self._header_line = header_line
        self._names = names
        self._layout = layout
        self._needed = 1 + max(names.index(name) for name in _all_columns(layout))
        self._positions = itemgetter(*_position_columns(layout))
        self._states = itemgetter(*_state_columns(layout))

    def recording(self) -> Recording:
        _, first = next(self._named_rows(), (0, {}))
        started_at, doubts = None, tuple[str, ...]()
        with suppress(ValueError):  # A spreadsheet may have rewritten the date in a local form.
            moment = parse_moment(first.get("started_at", ""))
            started_at, doubts = moment.when, tuple(filter(None, [doubt_about(moment)]))
        header = Header(self._layout, from_text_cell(first.get("subject", "")) or None, started_at)
        return Recording(header, self._entries, "kinesic CSV", doubts, doubts)

    def _named_rows(self) -> Iterator[tuple[int, Row]]:
        rows = self._table.rows()
        for line, cells in rows:
            if line > self._header_line:
                if len(cells) < self._needed and next(rows, None) is None:
                    return self._table.file.warn_of_cut("the row is cut short", line)
                if len(cells) < self._needed or any(cells[len(self._names) :]):
                    raise RecordingError(f"{len(cells)} values, not {len(self._names)}", line)
                yield line, dict(zip(self._names, cells, strict=False))

    def _entries(self) -> Iterator[Entry]:
        def entry_key(numbered: tuple[int, Row]) -> tuple[str, object]:
            line, row = numbered
            kind = row["type"].strip().lower()
            return kind, (row["frame"], row["time_s"]) if kind == "frame" else line

        for (kind, _), group in groupby(self._named_rows(), entry_key):
            rows = list(group)
            line, row = rows[0]
            if kind == "frame":
                yield self._parse_frame(rows)
            elif kind == "label" and row["label"]:
                start_s, end_s = _parse_times(row, line, "time_s", "label_end_s")
                body = _body_id(row["body"]) if row["body"] else None
                yield Label(from_text_cell(row["label"]), start_s, max(start_s, end_s), body)
            elif kind in ("break", "type"):
                yield Break()
            else:
                raise RecordingError("its type must be frame, break, or label with a name", line)

    def _parse_frame(self, rows: list[tuple[int, Row]]) -> Frame:
        line, first = rows[0]
        x, y, z, w = (to_number(first[name] or "nan", line) for name in _FLOOR_COLUMNS)
        bodies = tuple(self._parse_body(*numbered) for numbered in rows if numbered[1]["body"])
        floor = (x, y, z, w) if isfinite(x + y + z + w) else None
        (time_s,) = _parse_times(first, line, "time_s")
        with at_line(line):
            return Frame(time_s, self._layout, bodies, floor)

    def _parse_body(self, line: int, row: Row) -> Body:
        joints = to_numbers(list(self._positions(row)), line).reshape(-1, 3)
        states = self._states(row)
        left, right = (row[name] for name in _GRIP_COLUMNS)
        return Body(
            _body_id(row["body"]),
            joints,
            tuple(map(tracking_state, states)) if any(states) else None,
            (hand_state(left), hand_state(right)) if left or right else None,
        )


def _body_id(cell: str) -> str:
    return from_text_cell(without_zero_decimals(cell))


def _parse_times(row: Row, line: int, *names: str) -> list[float]:
    times_s = [to_number(row[name], line) for name in names]
    if all(abs(time_s) <= 1e12 for time_s in times_s):
        return times_s
    raise RecordingError("a time is missing, or is far too large", line)
