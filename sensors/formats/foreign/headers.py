"""Work out a wide table's columns from their names."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, islice

from kinesic.sensors.checks.anatomy import are_quaternions, misfit
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.columns import (
    NO_POSITIONS,
    Columns,
    Person,
    check_commas,
    lack_of_positions,
    poses_in,
    shows_someone,
    used_width,
)
from kinesic.sensors.formats.foreign.joint_names import (
    layout_of,
    numbered_layout,
    split_abbreviation,
    split_joint,
    split_number,
    squashed,
)
from kinesic.sensors.formats.foreign.other_columns import (
    columns_named,
    find_id,
    names_a_state,
    state_reader,
)
from kinesic.sensors.formats.foreign.time_columns import find_time, values_in
from kinesic.sensors.layouts import KINECT_V2, Layout
from kinesic.sensors.parsing.delimited import Table, is_number, to_numbers

_LEAST_JOINTS = 6  # A line is a header only if it names this many joints.
_SAMPLE_ROWS = 300
_PERSON_NUMBER = re.compile(r"(?:body|person|skeleton|user|player|^p)(\d+)")
_FILLER_WORDS = re.compile(
    r"message|k4abt|jointtype|joints?|position|pos|cameraspace|camera|world|coords?|crd|body|3d"
)
_AXIS_SUFFIX = re.compile(r"(?:([xyzw])(?:mm|cm|m)?|)(?:\d)?")
_STAND_INS = {"wrist": "hand", "ankle": "foot"}  # The joint that is used if another is missing.

# Splits a column's name into its joint and the rest.
Split = Callable[[str], tuple[str, str] | None]
# One joint's columns, under what remains of their names: "x", "state" and so on.
JointColumns = dict[str, list[int]]
# Each person's joints, by their names or numbers.
Grouped = dict[str, dict[str, JointColumns]]


def columns_by_name(table: Table, layout: Layout | None) -> Columns | None:
    """Find a table's columns from its header. Return `None` if no early line names joints."""
    for index, (line, cells) in enumerate(table.head):
        if sum(bool(re.search(r"[A-DF-Za-df-z]", cell)) for cell in cells) < _LEAST_JOINTS:
            continue
        names, below = _full_names(cells, table.head[index + 1 :])
        if below and not re.search(r"\d", "".join(below[0][1])):
            below = below[1:]  # A line of units.
        rows = [cells for _, cells in below]
        if split := _choose_split(names):
            rows += [cells for _, cells in islice(table.rows(), len(table.head), _SAMPLE_ROWS)]
            columns = _best_aligned(names, split, rows, layout)
            columns.first_line = below[0][0] if below else line + 1
            columns.header = [cell.strip().lower() for cell in cells[: used_width(cells)]]
            return columns
    return None


def _choose_split(names: list[str]) -> Split | None:
    """Choose how to parse column names: as joint names, abbreviations or else numbers.

    Of the first two, the one that finds more joints wins. Returns `None` if none finds enough.
    """

    def joints(split: Split) -> int:
        found = _group_columns(names, split)
        return len(found[min(found)]) if found else 0

    best = max((split_joint, split_abbreviation), key=joints)
    if joints(best):
        return best
    return split_number if joints(split_number) else None


def _best_aligned(
    names: list[str], split: Split, rows: list[list[str]], layout: Layout | None
) -> Columns:
    """Match the names to the columns, allowing for rows that have one cell more than the header.

    The column with no name may be the last or, as R writes a table, the first.
    """
    widths = Counter(map(used_width, filter(shows_someone, rows)))
    alignments = [names]
    if widths and widths.most_common(1)[0][0] == used_width(names) + 1:
        alignments = [[*names[: used_width(names)], ""], ["", *names[: used_width(names)]]]
    candidates = [_columns(aligned, split, rows, layout) for aligned in alignments]
    if len(candidates) == 1:
        return candidates[0]
    best = min(candidates, key=lambda columns: misfit(poses_in(columns, rows), columns.layout))
    return replace(best, width=used_width(names) + 1)


def _full_names(
    cells: list[str], below: list[tuple[int, list[str]]]
) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """Return one complete name for each column, and the rows under the header."""
    under = [cell.strip() for cell in below[0][1]] if below else []
    names = [cell.strip() for cell in cells]
    if sum(bool(re.fullmatch(r"[xyzXYZ]\d*", cell)) for cell in under) >= 3 * _LEAST_JOINTS:
        # Two lines: each joint's name, over its X, Y and Z. In TRC those are numbered too.
        under = [re.sub(r"(?<=^[xyzXYZ])\d+$", "", cell) for cell in under]
        names += [""] * (len(under) - len(names))
        for index in range(1, len(names)):
            names[index] = names[index] or names[index - 1]
        return [" ".join(pair) for pair in zip(names, under, strict=False)], below[1:]
    if sum(name.lower() == "joint" for name in names) >= _LEAST_JOINTS and below:
        # KinectXEFTools repeats the same names, and gives each joint's in its own column.
        check_commas(under, below[0][0])
        joint = ""
        for index, (name, cell) in enumerate(zip(names, under, strict=False)):
            joint = cell if name.lower() == "joint" else joint
            names[index] = f"{joint} {'name' if name.lower() == 'joint' else name}".strip()
    return names, below


def _group_columns(names: list[str], split: Split) -> Grouped:
    """Group the columns by person, by joint, and by the rest of their names."""
    found: Grouped = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for index, name in enumerate(names):
        person = _PERSON_NUMBER.search(squashed(name))
        if parts := split(_PERSON_NUMBER.sub("", squashed(name)) if person else name):
            rest = _FILLER_WORDS.sub("", parts[1])
            axis = _AXIS_SUFFIX.fullmatch(rest)
            person_key = person[1] if person else ""
            kind = (axis[1] or "") if axis else rest
            found[person_key][parts[0]][kind].append(index)
    return {person: joints for person, joints in found.items() if len(joints) >= _LEAST_JOINTS}


def _columns(
    names: list[str], split: Split, rows: list[list[str]], given: Layout | None
) -> Columns:
    """Work out which columns hold the joints, the time, the id and the hand states."""
    found = _group_columns(names, split)
    joints = _joints_with_positions(found[min(found)], rows)
    layout, order = _layout_and_keys(joints, given)
    people = [
        _person(found[key], order, rows, key if len(found) > 1 else None) for key in sorted(found)
    ]
    columns = Columns(layout, [person for person in people if person.positions], used_width(names))
    others = dict(enumerate(names))
    for kinds in filter(_position_columns, chain.from_iterable(map(dict.values, found.values()))):
        for at in chain.from_iterable(kinds.values()):
            del others[at]
    columns.time = find_time(others, rows)
    if len(people) == 1:
        _find_id_and_hands(columns, names, rows)
    if joints[0].isdecimal():
        columns.assumptions.append(f"the numbered joints are in the order of {layout.name}")
    return columns


def _joints_with_positions(found: dict[str, JointColumns], rows: list[list[str]]) -> list[str]:
    """The joints that have a position. Raises if too few do, or if one lacks an axis."""
    joints = [joint for joint, kinds in found.items() if _position_columns(kinds)]
    if len(joints) < _LEAST_JOINTS:
        raise lack_of_positions(chain.from_iterable(found.values()))
    for joint, kinds in found.items():
        missing = set("xyz") - set(kinds)
        if joint not in joints and len(missing) == 1:
            raise RecordingError(f"the joint {joint} has no column for {min(missing)}")
    unnamed = (found[joint].get("", []) for joint in joints)
    fours = [at for columns in unnamed if len(columns) == 4 for at in columns]
    cells = [cell for at in fours for cell in values_in(rows[:1], at) if is_number(cell)]
    if cells and are_quaternions(to_numbers(cells, 0)[None]):
        raise RecordingError(NO_POSITIONS)
    return joints


def _find_id_and_hands(columns: Columns, names: list[str], rows: list[list[str]]) -> None:
    used = columns.people[0].columns
    others = {at: name for at, name in enumerate(names) if at not in used}
    columns.id = find_id(others, rows)
    left, right = (columns_named(others, f"hand{x}state|{x}handstate") for x in ("left", "right"))
    columns.hands = (left[0], right[0]) if left and right else None


def _position_columns(kinds: JointColumns) -> tuple[int, ...]:
    """The columns of one joint's position, or an empty tuple if it has none."""
    if all(axis in kinds for axis in "xyz"):
        # Beside a w, a lone x, y and z are the rest of a quaternion.
        if "w" in kinds and len(kinds["x"]) == 1:
            return ()
        return tuple(kinds[axis][0] for axis in "xyz")
    # Three that are only numbered, or one whose cells hold all three.
    plain = kinds.get("", []) if "x" not in kinds else []
    return () if len(plain) == 2 else tuple(plain[:3])


def _layout_and_keys(joints: list[str], given: Layout | None) -> tuple[Layout, list[str]]:
    """Return the layout, and the key under which each of its joints was found."""
    if not joints[0].isdecimal():
        layout = layout_of(joints)
        sides = [(name, *name.partition("_")) for name in layout.joints]
        return layout, [
            f"{_STAND_INS[part]}_{side}" if part in _STAND_INS and name not in joints else name
            for name, part, _, side in sides
        ]
    layout = KINECT_V2 if given is KINECT_V2 else numbered_layout(len(joints))
    return given or layout, sorted(joints, key=int)[: len(given or joints)]


def _person(
    found: dict[str, JointColumns], order: list[str], rows: list[list[str]], name: str | None
) -> Person:
    """Pick one person's position and tracking state columns, in the layout's `order`."""
    columns = {joint: _position_columns(found.get(key, {})) for joint, key in enumerate(order)}
    size = max(map(len, columns.values()))
    positions = {joint: at for joint, at in columns.items() if at and len(at) == size}
    # The suffix that most joints have: HandLeftState alone would be the hand's grip.
    suffixes = Counter(filter(names_a_state, chain.from_iterable(found.values())))
    suffix = max(suffixes, key=suffixes.__getitem__, default="")
    if suffixes[suffix] < _LEAST_JOINTS:
        return Person(positions, name)
    states = {
        joint: min(found[order[joint]][suffix], key=lambda column: abs(column - at[0]))
        for joint, at in positions.items()
        if suffix in found[order[joint]]
    }
    reader = state_reader(suffix, rows, [*states.values()])
    return Person(positions, name, states, reader) if reader else Person(positions, name)
