"""Long tables: a row for each joint of each person in each frame."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.columns import is_note, lack_of_positions, used_width
from kinesic.sensors.formats.foreign.joint_names import (
    LAYOUT_BY_COUNT,
    layout_of,
    numbered_layout,
    split_joint,
    squashed,
)
from kinesic.sensors.formats.foreign.other_columns import (
    StateReader,
    find_id,
    names_a_state,
    state_reader,
)
from kinesic.sensors.formats.foreign.time_columns import TimeColumns, find_time, values_in
from kinesic.sensors.frames import MAX_BODIES, TRACKED
from kinesic.sensors.layouts import Layout
from kinesic.sensors.parsing.delimited import Table, is_number, to_numbers, tuple_parts
from kinesic.sensors.parsing.raw import (
    RawBody,
    RawFile,
    RawRow,
    ReadOptions,
    body_id,
    tracking_state,
)

_SAMPLE_ROWS = 1500
_MOST_COLUMNS = 30  # A table with more is taken for a wide one.
_LEAST_JOINTS, _MOST_JOINT_SPELLINGS = 10, 200
_JOINT_HEADING = re.compile(
    r"(joint|landmark|keypoint|bone|marker)(type|id|index|idx|no|name|number)?"
)
_AXIS_HEADING = re.compile(
    r"(?:joint|position|pos|cameraspace|camera|world|coord|3d)*([xyz])(?:pos|position|world|coord|3d|mm|cm|m)*"
)

Row = tuple[int, list[str]]
# For each name or number in the joints' column, its index in the layout, or `None`.
_Places = dict[str, int | None]


@dataclass
class _Columns:
    first_line: int
    header: list[str]
    joint: int
    position: list[int]
    layout: Layout
    places: _Places
    id: int | None = None
    state: int | None = None
    read_state: StateReader = tracking_state
    time: TimeColumns = TimeColumns()  # noqa: RUF009
    # Whether a frame's rows share their time, which then also tells where a frame ends.
    shares_time: bool = False


def open_long_table(table: Table, options: ReadOptions) -> RawFile | None:
    if max((used_width(cells) for _, cells in table.head), default=0) > _MOST_COLUMNS:
        return None
    sample = list(islice(table.rows(), _SAMPLE_ROWS))
    columns = _find_columns(sample, options.layout)
    if not columns:
        return None
    numbered = next(iter(columns.places)).isdecimal()
    assumption = f"the numbered joints are in the order of {columns.layout.name}"
    return RawFile(
        "long table",
        columns.layout,
        lambda: _group_into_frames(table, columns),
        stamp_unit_s=columns.time.unit_s,
        assumptions=(assumption,) if numbered else (),
    )


def _find_columns(sample: list[Row], layout: Layout | None) -> _Columns | None:
    width = max((len(cells) for _, cells in sample[-20:]), default=0)
    data = {line: cells for line, cells in sample if _is_data_row(cells, width)}
    if len(data) < _LEAST_JOINTS:
        return None
    first_line, rows = min(data), list(data.values())
    above = [cells for line, cells in sample if line < first_line and len(cells) >= width - 1]
    header = max(above, key=_count_axes, default=[])
    names = dict(enumerate((header + [""] * width)[:width]))
    joint = next((at for at in names if _is_joint_column(names[at], values_in(rows, at))), None)
    if joint is None:
        return None
    del names[joint]
    position, spellings = _position_columns(names, rows, joint), values_in(rows, joint)
    if len(set(spellings[: MAX_BODIES + 1])) == 1:
        raise RecordingError("its rows are sorted by joint: sort them by time")
    columns = _Columns(first_line, header, joint, position, *_layout_and_places(spellings, layout))
    _find_other_columns(columns, {at: names[at] for at in names if at not in position}, rows)
    return columns


def _find_other_columns(columns: _Columns, names: dict[int, str], rows: list[list[str]]) -> None:
    """Find the columns of the tracking state, the id and the time."""
    for at, name in names.items():
        if names_a_state(squashed(name)) and (reader := state_reader(squashed(name), rows, [at])):
            columns.state, columns.read_state = at, reader
    by_joint = defaultdict(list)
    for row in rows:
        by_joint[squashed("".join(values_in([row], columns.joint)))].append(row)
    one_for_each_body = max(by_joint.values(), key=len)
    columns.id = find_id(names, one_for_each_body)
    unused = {at: name for at, name in names.items() if at not in (columns.id, columns.state)}
    columns.time = find_time(unused, one_for_each_body)
    columns.shares_time = len({*map(columns.time.stamp, rows)}) <= len(one_for_each_body) + 1


def _is_data_row(cells: list[str], width: int) -> bool:
    return used_width(cells) > 1 and sum(map(_holds_numbers, cells)) >= min(3, width - 1)


def _count_axes(cells: list[str]) -> int:
    return sum(bool(_AXIS_HEADING.fullmatch(squashed(cell))) for cell in cells)


def _holds_numbers(cell: str) -> bool:
    return all(map(is_number, tuple_parts(cell))) and any(map(str.isdigit, cell))


def _is_joint_column(name: str, values: list[str]) -> bool:
    has_heading = _JOINT_HEADING.fullmatch(squashed(name))
    if (has_heading and values) or (not name and _counts_joints(values)):
        return True
    joints = {found[0] for value in set(values) if (found := split_joint(value))}
    return len(joints) >= _LEAST_JOINTS


def _counts_joints(values: list[str]) -> bool:
    """Whether these count up to some layout's number of joints, and then start again."""
    return any(
        values[: count + 1] == [*map(str, range(first, first + count)), str(first)]
        for count in LAYOUT_BY_COUNT
        for first in (0, 1)
    )


def _position_columns(names: dict[int, str], rows: list[list[str]], joint: int) -> list[int]:
    axes = {
        match[1]: at
        for at in sorted(names, reverse=True)
        if (match := _AXIS_HEADING.fullmatch(squashed(names[at])))
    }
    plain = [squashed(name) for name in names.values()]
    if len(axes) == 3 and ("w" not in plain or plain.count("x") > 1):
        return [axes[axis] for axis in "xyz"]
    for at, cell in enumerate(rows[0]):
        if len(tuple_parts(cell)) == 3 and _holds_numbers(cell):
            return [at]
    if not any(plain):
        fractions = [
            at
            for at in names
            if at > joint and re.search(r"\d[.,]\d", "".join(values_in(rows[:40], at)))
        ]
        if len(fractions) >= 3:
            return fractions[:3]
    raise lack_of_positions(plain)


def _layout_and_places(spellings: list[str], given: Layout | None) -> tuple[Layout, _Places]:
    """Return the layout, and the index in it of each joint name or number in the table."""
    if numbers := {text: int(text) for text in spellings if re.fullmatch(r"\d{1,4}", text)}:
        least = min(1, *numbers.values())
        layout = given or numbered_layout(max(numbers.values()) - least + 1)
        return layout, {
            spelling: number - least if number - least < len(layout) else None
            for spelling, number in numbers.items()
        }
    named = {text: found for text in spellings if (found := split_joint(text))}
    if len(named) < _LEAST_JOINTS:
        raise RecordingError(
            f"its joints have names that kinesic does not know, such as {spellings[0][:30]!r}"
        )
    layout = layout_of([joint for joint, _ in named.values()])
    places: _Places = {}
    for text in sorted(set(spellings), key=len):
        _place_of(text, layout, places)
    return layout, places


def _place_of(text: str, layout: Layout, places: _Places) -> int | None:
    """Return the index in the layout of the joint that `text` names, caching it in `places`.

    The first spelling that names a joint keeps it, so `HeadTop` does not pass for `Head`.
    """
    if text not in places and len(places) < _MOST_JOINT_SPELLINGS:
        joint = (split_joint(text) or ("",))[0]
        place = layout.joints.index(joint) if joint in layout.joints else None
        rivals = (squashed(other) for other, other_place in places.items() if other_place == place)
        places[text] = place if all(rival == squashed(text) for rival in rivals) else None
    return places.get(text)


def _group_into_frames(table: Table, columns: _Columns) -> Iterator[RawRow]:
    """Group the table's rows into frames.

    A frame ends when the time changes, or when someone's joint comes again.
    """
    people: dict[str | None, dict[int, Row]] = {}
    first, after_break = RawRow(0, None, []), False
    for line, cells in _data_rows(table, columns):
        if cells == columns.header:
            after_break = bool(people)
            continue
        text = cells[columns.joint].strip()
        place = _place_of(text, columns.layout, columns.places)
        if place is None:
            name = columns.layout.name
            table.file.warn(f"{text[:30]!r} is no joint of {name}, and is left out", line)
            continue
        person_id = None if columns.id is None else body_id(cells[columns.id])
        stamp = columns.time.stamp(cells)
        if people and (
            place in people.get(person_id, ())
            or after_break
            or (columns.shares_time and stamp != first.stamp)
        ):
            yield first._replace(bodies=_parse_bodies(people, columns))
            people = {}
        if not people:
            first, after_break = RawRow(line, stamp, [], after_break=after_break), False
        people.setdefault(person_id, {})[place] = line, cells
        if len(people) > MAX_BODIES:
            raise RecordingError(f"more than {MAX_BODIES} people in one frame", line)
    yield first._replace(bodies=_parse_bodies(people, columns))


def _data_rows(table: Table, columns: _Columns) -> Iterator[Row]:
    """The rows from the first with data, without notes. Raises at one of another width."""
    others = columns.joint, columns.id or 0, columns.state or 0
    needed = 1 + max(*columns.position, *columns.time.columns, *others)
    rows = (row for row in table.rows() if row[0] >= columns.first_line)
    for line, cells in rows:
        is_short = len(cells) < needed
        if is_short and is_note(cells):
            continue
        if is_short and next(rows, None) is None:
            return table.file.warn_of_cut("the row is cut short", line)
        if is_short or (columns.header and used_width(cells) > len(columns.header) + 1):
            expected = len(columns.header) or needed
            raise RecordingError(
                f"{len(cells)} values, not {expected} as in the lines before", line
            )
        yield line, cells


def _parse_bodies(people: dict[str | None, dict[int, Row]], columns: _Columns) -> list[RawBody]:
    bodies = []
    for person_id, joint_rows in people.items():
        joints, states = np.full((len(columns.layout), 3), np.nan), [TRACKED] * len(columns.layout)
        for place, (line, cells) in joint_rows.items():
            texts = [cells[at] for at in columns.position]
            if len(texts) != 3:
                texts = tuple_parts(texts[0])
            if len(texts) != 3:
                raise RecordingError("a position is not like (x, y, z)", line)
            joints[place] = to_numbers(texts, line)
            if columns.state is not None:
                states[place] = columns.read_state(cells[columns.state])
        bodies.append(RawBody(joints, person_id, None if columns.state is None else tuple(states)))
    return bodies
