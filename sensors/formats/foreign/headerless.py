"""Work out the columns of a wide table that does not name them, by finding a body in its numbers.

Width alone misleads: a label and 25 quaternions are as wide as a time and 25 × (x, y, z, state).
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise, product

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.checks.anatomy import are_quaternions, misfit, settle_space
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.columns import (
    NO_POSITIONS,
    Columns,
    Person,
    check_commas,
    filled,
)
from kinesic.sensors.formats.foreign.headers import holds_states
from kinesic.sensors.formats.foreign.joint_names import LAYOUT_BY_COUNT
from kinesic.sensors.parsing.clocks import parser_for
from kinesic.sensors.parsing.delimited import Table, to_number
from kinesic.sensors.parsing.raw import ReadOptions

_NARROWEST = 45
_SAMPLE_ROWS = 120
_MOST_EXTRA_COLUMNS = 6
_VALUES_A_JOINT = (3, 4, 7, 8)
_PEOPLE_A_ROW = (1, 2, 6)


def columns_by_data(table: Table, options: ReadOptions) -> Columns:
    wide = [(line, cells) for line, cells in table.head if _count_numbers(cells) >= _NARROWEST / 2]
    if not wide:
        line, cells = max(table.head, key=lambda row: len(row[1]), default=(1, []))
        raise RecordingError(
            f"no known skeleton format is like this: the widest row has {_count_numbers(cells)} "
            f"numbers, and a row must hold a whole body ({_NARROWEST} or more)",
            line,
        )
    first_line = wide[0][0]
    if table.delimiter == ",":
        check_commas(wide[0][1], first_line)
    width = Counter(len(cells) for _, cells in wide).most_common(1)[0][0]
    alike = (cells for line, cells in table.rows() if line >= first_line and len(cells) == width)
    rows = list(islice((cells for cells in alike if _shows_someone(cells)), _SAMPLE_ROWS))
    if not rows:
        raise RecordingError("nobody is in it: every row is zeros")
    values = np.array([[_number_or_nan(cell) for cell in cells] for cells in rows])

    columns = _find_bodies(values, max(map(filled, rows)), options)
    columns.first_line, columns.width = first_line, width
    columns.assumptions.append(f"there is no header, and the numbers fit {columns.layout.name}")
    if len(columns.people) > 1:
        for number, person in enumerate(columns.people, start=1):
            person.name = str(number)
    _add_states(columns, rows)
    columns.time = _time_column(columns, rows)
    return columns


def _number_or_nan(cell: str) -> float:
    with suppress(RecordingError):
        return to_number(cell, 0)
    return np.nan


def _count_numbers(cells: list[str]) -> int:
    return int(np.isfinite([_number_or_nan(cell) for cell in cells]).sum())


def _shows_someone(cells: list[str]) -> bool:
    return sum(bool(cell.strip("0.,- ")) for cell in cells) >= _NARROWEST / 2


def _arrangements(width: int, options: ReadOptions) -> Iterator[tuple[int, Columns]]:
    """Each way to lay people over the columns, with the number of columns that it leaves over."""
    for (count, layout), stride, people in product(
        LAYOUT_BY_COUNT.items(), _VALUES_A_JOINT, _PEOPLE_A_ROW
    ):
        spare = width - people * count * stride
        if options.layout not in (None, layout) or not 0 <= spare <= _MOST_EXTRA_COLUMNS:
            continue
        # A joint's position may come after its state or its quaternion.
        for start in range(spare + stride - 2):
            firsts = [start + person * count * stride for person in range(people)]
            side_by_side = [
                Person({j: _three(first + j * stride, 1) for j in range(count)}) for first in firsts
            ]
            yield spare, Columns(layout, side_by_side, 0, firsts[-1] + (count - 1) * stride + 3, 0)
            if stride == 3 and people == 1:
                by_axis = Person({j: _three(start + j, count) for j in range(count)})
                yield spare, Columns(layout, [by_axis], 0, start + 3 * count, 0)


def _three(first: int, step: int) -> tuple[int, ...]:
    return first, first + step, first + 2 * step


def _find_bodies(values: Floats, width: int, options: ReadOptions) -> Columns:
    """Of the arrangements that make a person, the one that explains most columns and fits best."""
    fitting, complaints = [], []
    for spare, columns in sorted(_arrangements(width, options), key=lambda pair: pair[0]):
        poses = np.full((len(columns.people), len(values), len(columns.layout), 3), np.nan)
        for own, person in zip(poses, columns.people, strict=True):
            own[:, : len(person.positions)] = values[:, list(person.positions.values())]
        try:
            settle_space(np.concatenate(poses), columns.layout, options.units)
            fitting.append(((spare, misfit(np.concatenate(poses), columns.layout)), columns))
        except RecordingError as error:
            complaints.append(str(error))
    if fitting:
        return min(fitting, key=lambda pair: pair[0])[1]

    if are_quaternions(np.nan_to_num(values)):
        raise RecordingError(NO_POSITIONS)
    # A complaint about anything but the order of the joints comes from the right arrangement.
    complaints.sort(key=lambda complaint: "no human body" in complaint)
    raise RecordingError(
        complaints[0]
        if complaints
        else f"its {width} columns fit no skeleton: expected 15, 20, 21, 25 or 32 joints of 3, 4, "
        "7 or 8 values each" + " of the --layout given" * bool(options.layout)
    )


def _add_states(columns: Columns, rows: list[list[str]]) -> None:
    for person in columns.people:
        for offset in (3, 7, -1):
            states = {joint: at[0] + offset for joint, at in person.positions.items()}
            inside = min(states.values()) >= 0 and max(states.values()) < columns.width
            if inside and holds_states(rows, list(states.values())):
                person.states = states
                columns.needed = max(columns.needed, 1 + max(states.values()))
                break


def _time_column(columns: Columns, rows: list[list[str]]) -> int | None:
    """A column before or after the joints that keeps rising: a clock if any, else a counter."""
    first: int = min(min(at) for at in columns.people[0].positions.values())
    stride = columns.people[0].positions[1][0] - first
    after: int = (
        max(max(at) for at in columns.people[-1].positions.values()) + 1 + max(stride - 3, 0)
    )
    counters: list[int] = []
    for at in [*range(first), *range(after, columns.width)]:
        parse = parser_for(rows[0][at])
        if parse is None or len(rows) < 2:
            continue
        times = [parse(row[at]) for row in rows if parser_for(row[at]) is parse]
        steps = [later - earlier for earlier, later in pairwise(times)]
        rising, falling = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
        # A time in whole seconds rises seldom, and is then refused as too coarse.
        if falling <= 0.02 * len(rows) and rising >= (
            1 if ":" in rows[0][at] else 0.15 * len(rows)
        ):
            if set(steps) - {0, 1}:
                columns.needed = max(columns.needed, at + 1)
                return int(at)
            counters.append(at)
    columns.needed = max([columns.needed, *(at + 1 for at in counters[:1])])
    return next(iter(counters), None)
