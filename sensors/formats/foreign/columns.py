"""Describe which columns of a wide table hold what, and read its rows accordingly."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.other_columns import StateReader
from kinesic.sensors.formats.foreign.time_columns import TimeColumns
from kinesic.sensors.frames import TRACKED
from kinesic.sensors.layouts import Layout
from kinesic.sensors.parsing.clocks import GROUPED_NUMBER
from kinesic.sensors.parsing.delimited import Table, is_number, to_numbers, tuple_parts
from kinesic.sensors.parsing.raw import RawBody, RawRow, body_id, hand_state, tracking_state

NO_POSITIONS = "it holds joint orientations (quaternions) but no positions: export the positions"
NO_DEPTH = (
    "it names joints, but gives them no x, y and z: pixel coordinates and angles are not enough, "
    "so export the camera-space positions"
)
# A row shows a person if at least this many of its cells are neither zero nor empty.
_LEAST_NONZERO_CELLS = 14


def lack_of_positions(names: Iterable[str]) -> RecordingError:
    """The error for a table whose joints have columns of these names, but none for a position."""
    has_rotations = any(re.search(r"^w$|orient|rot|quat|^q[xyzw]$", name) for name in names)
    return RecordingError(NO_POSITIONS if has_rotations else NO_DEPTH)


@dataclass(frozen=True)
class Person:
    """The columns that hold one person's positions and tracking states, by joint index.

    A position has three columns, or one whose cells are like `(x, y, z)`.
    """

    positions: dict[int, tuple[int, ...]]
    name: str | None = None
    states: dict[int, int] = field(default_factory=dict)
    read_state: StateReader = tracking_state

    @cached_property
    def position_columns(self) -> list[int]:
        return [at for columns in self.positions.values() for at in columns]

    @property
    def columns(self) -> set[int]:
        return {*self.position_columns, *self.states.values()}


@dataclass
class Columns:
    """The structure of a wide table: where its people, times, ids and hand states are."""

    layout: Layout
    people: list[Person]
    width: int
    first_line: int = 0
    time: TimeColumns = field(default_factory=TimeColumns)
    has_tuple_cells: bool = False
    id: int | None = None
    hands: tuple[int, int] | None = None
    header: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)

    @cached_property
    def least_width(self) -> int:
        """The number of cells up to the last one that is read."""
        of_people = (max(person.columns) for person in self.people)
        return 1 + max(*of_people, *self.time.columns, self.id or 0, *(self.hands or ()))


def read_rows(table: Table, columns: Columns) -> Iterator[RawRow]:
    after_break = started = False
    for line, cells in table.rows():
        if line < columns.first_line or is_note(cells):
            continue
        if _repeats_header(cells, columns.header, line):
            after_break = started
            continue
        cells = split_tuples(cells) if columns.has_tuple_cells else cells
        stamp = columns.time.stamp(cells)
        full_row = _padded_row(cells, columns, table, line)
        bodies = []
        if full_row:
            bodies = [_parse_body(full_row, person, columns, line) for person in columns.people]
        if None not in bodies and (full_row or stamp or not columns.time.columns):
            yield RawRow(line, stamp, [body for body in bodies if body], after_break=after_break)
            after_break, started = False, True
    if not started:
        tuples = any(len(at) == 1 for at in columns.people[0].positions.values())
        raise RecordingError(NO_POSITIONS if tuples else "it has a header but no rows")


def poses_in(columns: Columns, rows: list[list[str]]) -> Floats:
    """Parse rows as poses `(people * rows, joints, 3)`. A pose that cannot be parsed is NaN."""
    poses = np.full((len(columns.people), len(rows), len(columns.layout), 3), np.nan)
    for person_poses, person in zip(poses, columns.people, strict=True):
        for pose, cells in zip(person_poses, rows, strict=True):
            with suppress(RecordingError, IndexError, TypeError):
                pose[list(person.positions)] = _positions(cells, person, 0)
    return np.concatenate(poses)


def split_tuples(cells: list[str]) -> list[str]:
    """Split each cell like `(x, y, z)` into one cell for each number."""
    split_cells = (
        tuple_parts(cell) if cell.strip() and not GROUPED_NUMBER.fullmatch(cell) else [cell]
        for cell in cells
    )
    return [
        part
        for cell, parts in zip(cells, split_cells, strict=True)
        for part in (parts if all(map(is_number, parts)) else [cell])
    ]


def used_width(cells: list[str]) -> int:
    """The number of cells, without the empty ones that a trailing separator leaves."""
    count = len(cells)
    while count and not cells[count - 1].strip():
        count -= 1
    return count


def is_note(cells: list[str]) -> bool:
    """Whether a row is a comment, or a few words such as a footer."""
    first = cells[0]
    return first.startswith("# ") or (used_width(cells) < 4 and first.lstrip("#")[:1].isalpha())


def _repeats_header(cells: list[str], header: list[str], line: int) -> bool:
    starts = zip(cells, header[:8], strict=False)
    if not header or any(cell.strip().lower() != name for cell, name in starts):
        return False
    if [cell.strip().lower() for cell in cells[: used_width(cells)]] != header:
        raise RecordingError("the columns change here: split the file at this line", line)
    return True


def _padded_row(cells: list[str], columns: Columns, table: Table, line: int) -> list[str] | None:
    """Return the row, padded to its full width if need be, or `None` if it shows nobody."""
    if columns.least_width <= len(cells) and used_width(cells) <= columns.width:
        return cells
    # Programs write fewer zeros for what they do not see than they write values for what they do.
    ends_in_zeros = not "".join(cells[-_LEAST_NONZERO_CELLS:]).strip("0.,- ")
    if ends_in_zeros and len(cells) > _LEAST_NONZERO_CELLS:
        return cells + [""] * (columns.width - len(cells)) if shows_someone(cells) else None
    if table.delimiter == "," and len(cells) > 1.3 * columns.width:
        check_commas(cells, line)
    mismatch = f"{len(cells)} values, not {columns.width}"
    if len(cells) > columns.width or line == columns.first_line:
        raise RecordingError(f"{mismatch} as in the other lines", line)
    table.file.warn(f"{mismatch}: such rows are taken to show nobody", line)
    return None


def shows_someone(cells: list[str]) -> bool:
    return sum(bool(cell.strip("0.,- ")) for cell in cells) >= _LEAST_NONZERO_CELLS


def check_commas(cells: list[str], line: int) -> None:
    """Refuse a row of decimal commas that were split as if they were separators."""
    digits = sum(bool(re.fullmatch(r"-?\d", cell)) for cell in cells)
    fractions = sum(bool(re.fullmatch(r"\d{3,}", cell)) for cell in cells)
    if min(digits, fractions) > max(30, len(cells) / 8) and "." not in "".join(cells[-40:]):
        raise RecordingError(
            "the comma is both the separator and the decimal mark, so its numbers cannot be told "
            "apart: export it again with semicolons, or under an English locale",
            line,
        )


def _parse_body(cells: list[str], person: Person, columns: Columns, line: int) -> RawBody | None:
    """Parse one person from a row, or return `None` if the row holds quaternions."""
    values = _positions(cells, person, line)
    if values is None:
        return None
    joints, tracking = values, None
    if len(values) < len(columns.layout):
        joints = np.full((len(columns.layout), 3), np.nan)
        joints[list(person.positions)] = values
    if person.states:
        states = map(person.states.get, range(len(joints)))
        tracking = tuple([TRACKED if at is None else person.read_state(cells[at]) for at in states])
    name = person.name if columns.id is None else body_id(cells[columns.id])
    left, right = [hand_state(cells[at]) for at in columns.hands] if columns.hands else (None, None)
    return RawBody(joints, name, tracking, (left, right) if columns.hands else None)


def _positions(cells: list[str], person: Person, line: int) -> Floats | None:
    """Parse a person's joints, `(joints, 3)`, or return `None` if the cells hold quaternions."""
    texts = [cells[at] for at in person.position_columns]
    if len(texts) < 3 * len(person.positions):
        tuples = [tuple_parts(text) for text in texts]
        if max(map(len, tuples)) == 4:
            return None
        if wrong := [text for text, parts in zip(texts, tuples, strict=True) if len(parts) != 3]:
            raise RecordingError(f"{wrong[0][:40]!r} is not like (x, y, z)", line)
        texts = [part for parts in tuples for part in parts]
    return to_numbers(texts, line).reshape(-1, 3)
