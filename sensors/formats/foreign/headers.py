"""Work out a wide table's columns from their names."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from kinesic.sensors.checks.anatomy import are_quaternions, misfit
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.columns import (
    NO_DEPTH,
    NO_POSITIONS,
    Columns,
    Person,
    check_commas,
    filled,
    poses_in,
    shows_someone,
)
from kinesic.sensors.formats.foreign.joint_names import (
    layout_of,
    numbered_layout,
    split_abbreviation,
    split_joint,
    split_number,
    squashed,
)
from kinesic.sensors.formats.foreign.time_columns import find_time, values_in
from kinesic.sensors.layouts import KINECT_V2, Layout
from kinesic.sensors.parsing.delimited import Table, is_number, to_numbers
from kinesic.sensors.parsing.raw import visibility_state

_LEAST_JOINTS = 6
# Enough to see a column of milliseconds or seconds start again.
_SAMPLE_ROWS = 300
_PERSON = re.compile(r"(?:body|person|skeleton|user|player|^p)(\d+)")
_FILLER = re.compile(
    r"message|k4abt|jointtype|joints?|position|pos|cameraspace|camera|world|coords?|crd|body|3d"
)
_AXIS = re.compile(r"(?:([xyzw])(?:mm|cm|m)?|)(?:\d)?")
STATE = re.compile(r"(tracking)?(state|status)|tracking|tracked|c|conf|confidence(level)?")
VISIBILITY = re.compile(r"visibility|vis|v")
ROTATION = re.compile(r"orient|rot|quat|^q[xyzw]$")
ID = re.compile(r"(body|skeleton|tracking|person|user|player)(id|idx|index)|body|person|id")
_STAND_INS = {"wrist": "hand", "ankle": "foot"}

Split = Callable[[str], tuple[str, str] | None]
# For each person and joint, its columns under what remains of their names: "x", "state", ...
Found = dict[str, dict[str, dict[str, list[int]]]]


def columns_by_name(table: Table, layout: Layout | None) -> Columns | None:
    """Find a table's columns from its header. Return `None` if no early line names joints."""
    for index, (line, cells) in enumerate(table.head):
        if sum(bool(re.search(r"[A-DF-Za-df-z]", cell)) for cell in cells) < _LEAST_JOINTS:
            continue
        names, below = _full_names(cells, table.head[index + 1 :])
        if below and not re.search(r"\d", "".join(below[0][1])):
            below = below[1:]  # A line of units.
        rows = [cells for _, cells in below]
        if split := _splitter(names):
            rows += [cells for _, cells in islice(table.rows(), len(table.head), _SAMPLE_ROWS)]
            columns = _best_aligned(names, split, rows, layout)
            columns.first_line = below[0][0] if below else line + 1
            columns.header = [cell.strip().lower() for cell in cells[: filled(cells)]]
            return columns
    return None


def _splitter(names: list[str]) -> Split | None:
    """Choose how to parse column names: as joint names, abbreviations or else numbers.

    Of the first two, the one that finds more joints wins. Returns `None` if none finds enough.
    """

    def joints(split: Split) -> int:
        found = _find(names, split)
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
    widths = Counter(map(filled, filter(shows_someone, rows)))
    alignments = [names]
    if widths and widths.most_common(1)[0][0] == filled(names) + 1:
        alignments = [[*names[: filled(names)], ""], ["", *names[: filled(names)]]]
    candidates = [_columns(aligned, _find(aligned, split), rows, layout) for aligned in alignments]
    if len(candidates) == 1:
        return candidates[0]
    best = min(candidates, key=lambda columns: misfit(poses_in(columns, rows), columns.layout))
    return replace(best, width=filled(names) + 1)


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


def _find(names: list[str], split: Split) -> Found:
    """Group the columns by person, by joint, and by the rest of their names."""
    found: Found = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for index, name in enumerate(names):
        person = _PERSON.search(squashed(name))
        if parts := split(_PERSON.sub("", squashed(name)) if person else name):
            rest = _FILLER.sub("", parts[1])
            axis = _AXIS.fullmatch(rest)
            person_key = person[1] if person else ""
            kind = (axis[1] or "") if axis else rest
            found[person_key][parts[0]][kind].append(index)
    return {person: joints for person, joints in found.items() if len(joints) >= _LEAST_JOINTS}


def _columns(
    names: list[str], found: Found, rows: list[list[str]], given: Layout | None
) -> Columns:
    joints = {key: at for key, at in found[min(found)].items() if _position_columns(at)}
    if len(joints) < _LEAST_JOINTS:
        kinds = {kind for at in found[min(found)].values() for kind in at}
        if any(kind == "w" or ROTATION.search(kind) for kind in kinds):
            raise RecordingError(NO_POSITIONS)
        raise RecordingError(NO_DEPTH)
    for joint, kinds_found in found[min(found)].items():
        missing = set("xyz") - set(kinds_found)
        if joint not in joints and len(missing) == 1:
            raise RecordingError(f"the joint {joint} has no column for {min(missing)}")
    fours = [at for kinds in joints.values() if len(kinds.get("", ())) == 4 for at in kinds[""]]
    cells = [cell for at in fours for cell in values_in(rows[:1], at) if is_number(cell)]
    if cells and are_quaternions(to_numbers(cells, 0)[None]):
        raise RecordingError(NO_POSITIONS)
    layout, order = _order(list(joints), given)
    people = [_person(person_joints, order, rows) for _, person_joints in sorted(found.items())]
    if len(people) > 1:
        for person, name in zip(people, sorted(found), strict=True):
            person.name = name

    used = {at for person in people for position in person.positions.values() for at in position}
    used |= {at for person in people for at in person.states.values()}
    others = {at: name for at, name in enumerate(names) if at not in used}
    columns = Columns(layout, [p for p in people if p.positions], 0, 0, filled(names))
    joint_columns = {
        at
        for person_joints in found.values()
        for kinds in person_joints.values()
        if _position_columns(kinds)
        for indices in kinds.values()
        for at in indices
    }
    unused = {at: name for at, name in others.items() if at not in joint_columns}
    columns.time = find_time(unused, rows)
    if len(people) == 1:
        columns.id = _id_column(others, rows)
        hands = [_named(others, f"hand{side}state|{side}handstate") for side in ("left", "right")]
        columns.hands = (hands[0][0], hands[1][0]) if all(hands) else None
    extras = (*columns.time.columns, columns.id, *(columns.hands or ()))
    columns.needed = 1 + max(used | {at for at in extras if at is not None})
    if min(joints).isdecimal():
        columns.assumptions.append(f"the numbered joints are in the order of {layout.name}")
    return columns


def _position_columns(kinds: dict[str, list[int]]) -> tuple[int, ...]:
    """The columns of one joint's position, or an empty tuple if it has none."""
    if all(axis in kinds for axis in "xyz"):
        # Beside a w, a lone x, y and z are the rest of a quaternion.
        if "w" in kinds and len(kinds["x"]) == 1:
            return ()
        return tuple(kinds[axis][0] for axis in "xyz")
    # Three that are only numbered, or one whose cells hold all three.
    plain = kinds.get("", []) if "x" not in kinds else []
    return () if len(plain) == 2 else tuple(plain[:3])


def _order(joints: list[str], given: Layout | None) -> tuple[Layout, list[str]]:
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
    found: dict[str, dict[str, list[int]]], order: list[str], rows: list[list[str]]
) -> Person:
    columns = {
        index: _position_columns(found[key]) for index, key in enumerate(order) if key in found
    }
    size = max(map(len, columns.values()), default=0)
    person = Person({index: at for index, at in columns.items() if size and len(at) == size})
    # The suffix that most joints have: HandLeftState alone would be the hand's grip.
    suffixes = Counter(kind for kinds in found.values() for kind in kinds if _is_state(kind))
    for suffix, count in suffixes.most_common(1):
        states = {
            index: min(found[order[index]][suffix], key=lambda column: abs(column - at[0]))
            for index, at in person.positions.items()
            if suffix in found[order[index]]
        }
        if count >= _LEAST_JOINTS and VISIBILITY.fullmatch(suffix):
            person.states, person.read_state = states, visibility_state
        elif count >= _LEAST_JOINTS and holds_states(rows, list(states.values())):
            person.states = states
    return person


def _is_state(suffix: str) -> bool:
    return bool(STATE.fullmatch(suffix) or VISIBILITY.fullmatch(suffix))


def holds_states(rows: list[list[str]], columns: list[int]) -> bool:
    """Whether these columns hold Kinect's three tracking states.

    Flags and confidences do not count, because their 0 need not mean that a joint is lost.
    """
    values = {row[at].strip().lower() for row in rows for at in columns if at < len(row)}
    numbers = {
        value.replace(",", ".").rstrip("0").rstrip(".") for value in values if value[-1:].isdigit()
    }
    return numbers <= {"", "1", "2", "3"} and bool(numbers & {"2", "3"} or "tracked" in values)


def _named(others: dict[int, str], pattern: str | re.Pattern[str]) -> list[int]:
    return [at for at, name in others.items() if re.fullmatch(pattern, squashed(name))]


def _id_column(others: dict[int, str], rows: list[list[str]]) -> int | None:
    """Find the column of body ids, if there is one.

    A tracking id is preferred to a slot's index. A column that only numbers the rows is ignored.
    """
    columns = sorted(_named(others, ID), key=lambda at: "tracking" not in others[at].lower())
    return next((at for at in columns if len(set(values_in(rows, at))) <= len(rows) / 2), None)
