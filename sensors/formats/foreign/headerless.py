"""Work out the columns of a wide table that does not name them, by finding a body in its numbers.

Width alone misleads: a label and 25 quaternions are as wide as a time and 25 × (x, y, z, state).
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.checks.anatomy import (
    NoBodyError,
    ScaleError,
    are_quaternions,
    misfit,
    settle_space,
)
from kinesic.sensors.checks.axes import IMAGE_AXES, KINECT_AXES
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.columns import (
    NO_POSITIONS,
    Columns,
    Person,
    check_commas,
    shows_someone,
    split_tuples,
    used_width,
)
from kinesic.sensors.formats.foreign.joint_names import LAYOUT_BY_COUNT
from kinesic.sensors.formats.foreign.other_columns import state_reader
from kinesic.sensors.formats.foreign.time_columns import find_time
from kinesic.sensors.layouts import MEDIAPIPE
from kinesic.sensors.parsing.delimited import Table, is_number, to_number
from kinesic.sensors.parsing.raw import ReadOptions, visibility_state

_LEAST_NUMBERS = 23  # A row of data has over half of the smallest skeleton's 45 coordinates.
_SAMPLE_ROWS = 120
_MOST_EXTRA_COLUMNS = 6
_VALUES_PER_JOINT = (3, 4, 7, 8)
_PEOPLE_PER_ROW = (1, 2, 6)


def columns_by_data(table: Table, options: ReadOptions) -> Columns:
    head = [(line, split_tuples(cells)) for line, cells in table.head]
    wide = [(line, cells) for line, cells in head if sum(map(is_number, cells)) >= _LEAST_NUMBERS]
    if not wide:
        raise _unknown_form_error(table)
    first_line = wide[0][0]
    if table.delimiter == ",":
        check_commas(wide[0][1], first_line)
    has_tuples = len(wide[0][1]) > len(dict(table.head)[first_line])
    below = (split_tuples(c) if has_tuples else c for line, c in table.rows() if line >= first_line)
    rows = list(islice(filter(shows_someone, below), _SAMPLE_ROWS))
    if not rows:
        raise RecordingError("nobody is in it: every row is zeros")
    width = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [cells for cells in rows if len(cells) == width]
    values = np.array([[to_number(c, 0) if is_number(c) else np.nan for c in row] for row in rows])
    columns = _find_bodies(values, max(map(used_width, rows)), options)
    columns.first_line, columns.width, columns.has_tuple_cells = first_line, width, has_tuples
    columns.assumptions.append(f"there is no header, and the numbers fit {columns.layout.name}")
    columns.people = [_with_states(person, columns, rows) for person in columns.people]
    columns.time = find_time(dict.fromkeys(_spare_columns(columns), ""), rows)
    return columns


def _unknown_form_error(table: Table) -> RecordingError:
    line, cells = max(table.head, key=lambda row: len(row[1]), default=(1, []))
    listed = ", ".join(cell.strip()[:20] for cell in cells[:6])
    if len(cells) > 6:
        listed += ", ..."
    return RecordingError(
        f"kinesic reads no table of this form ({len(cells)} columns: {listed}). Export either a "
        "row for each frame with every joint's x, y and z, or a row for each joint with its name",
        line,
    )


def _arrangements(width: int, options: ReadOptions) -> Iterator[tuple[int, Columns]]:
    """Yield each possible assignment of columns to joints, as (spare column count, assignment)."""
    for (count, layout), stride, people in product(
        LAYOUT_BY_COUNT.items(), _VALUES_PER_JOINT, _PEOPLE_PER_ROW
    ):
        spare = width - people * count * stride
        if options.layout not in (None, layout) or not 0 <= spare <= _MOST_EXTRA_COLUMNS:
            continue
        # A joint's position may come after its state or its quaternion.
        for start in range(spare + stride - 2):
            side_by_side = []
            for person in range(people):
                first = start + person * count * stride
                positions = {joint: _xyz_at(first + joint * stride, 1) for joint in range(count)}
                side_by_side.append(Person(positions, str(person + 1) if people > 1 else None))
            yield spare, Columns(layout, side_by_side, width)
            if stride == 3 and people == 1:
                by_axis = Person({joint: _xyz_at(start + joint, count) for joint in range(count)})
                yield spare, Columns(layout, [by_axis], width)


def _xyz_at(first: int, step: int) -> tuple[int, ...]:
    """The columns of a joint's x, y and z."""
    return first, first + step, first + 2 * step


def _find_bodies(values: Floats, width: int, options: ReadOptions) -> Columns:
    """Choose the arrangement of columns that makes a human body.

    If several do, prefer the one in a sensor's axes, then the one that explains most columns, then
    the best fit.
    """
    fitting, complaints = [], []
    for spare, columns in sorted(_arrangements(width, options), key=lambda pair: pair[0]):
        poses = np.full((len(columns.people), len(values), len(columns.layout), 3), np.nan)
        for person_poses, person in zip(poses, columns.people, strict=True):
            person_poses[:, : len(person.positions)] = values[:, list(person.positions.values())]
        try:
            space = settle_space(np.concatenate(poses), columns.layout, options.units, options.axes)
            # Columns that are off by one look like a body in other axes.
            is_turned = space.axes not in (KINECT_AXES, IMAGE_AXES) or bool(space.shift_m)
            fit = misfit(space.convert(np.concatenate(poses)), columns.layout)
            fitting.append(((is_turned, spare, fit), columns))
        except RecordingError as error:
            complaints.append(error)
    # Scrambled columns can pass for a body in other axes, when the true ones hold something else.
    if any(isinstance(complaint, ScaleError) for complaint in complaints):
        fitting = [(rank, columns) for rank, columns in fitting if not rank[0]]
    if fitting:
        return min(fitting, key=lambda pair: pair[0])[1]

    if are_quaternions(np.nan_to_num(values)):
        raise RecordingError(NO_POSITIONS)
    # A complaint about anything but the order of the joints comes from the right arrangement.
    if complaints:
        raise min(complaints, key=lambda complaint: isinstance(complaint, NoBodyError))
    of_layout = " of the --layout given" if options.layout else ""
    raise RecordingError(
        f"its {width} columns fit no skeleton: expected 15, 20, 21, 25, 32 or 33 joints of "
        f"3, 4, 7 or 8 values each{of_layout}"
    )


def _with_states(person: Person, columns: Columns, rows: list[list[str]]) -> Person:
    """Add the columns of tracking states, which follow a position or quaternion, or precede it."""
    for offset in (3, 7, -1):
        states = {joint: at[0] + offset for joint, at in person.positions.items()}
        inside = min(states.values()) >= 0 and max(states.values()) < columns.width
        if inside and (reader := state_reader("", rows, [*states.values()])):
            return replace(person, states=states, read_state=reader)
    if columns.layout is MEDIAPIPE and person.positions[1][0] - person.positions[0][0] == 4:
        fourths = {j: at[0] + 3 for j, at in person.positions.items() if at[0] + 3 < columns.width}
        return replace(person, states=fourths, read_state=visibility_state)
    return person


def _spare_columns(columns: Columns) -> list[int]:
    """The columns before and after the joints, which may hold a time."""
    first = min(min(at) for at in columns.people[0].positions.values())
    stride = columns.people[0].positions[1][0] - first
    after = max(max(at) for at in columns.people[-1].positions.values()) + 1 + max(stride - 3, 0)
    states = set(columns.people[0].states.values())
    if first - 1 in states:  # Each state comes before its position, so the joints end sooner.
        after -= 1
    return [at for at in (*range(first), *range(after, columns.width)) if at not in states]
