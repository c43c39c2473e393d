"""Work out a wide table's columns from their names."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.columns import (
    NO_POSITIONS,
    Columns,
    Person,
    check_commas,
    filled,
)
from kinesic.sensors.formats.foreign.joint_names import (
    LAYOUT_BY_COUNT,
    layout_of,
    split_joint,
    split_number,
    squashed,
)
from kinesic.sensors.layouts import KINECT_V2, Layout
from kinesic.sensors.parsing.clocks import parser_for
from kinesic.sensors.parsing.delimited import Table

_LEAST_JOINTS = 6
_PERSON = re.compile(r"(?:body|person|skeleton|user|player|^p)(\d+)")
_FILLER = re.compile(r"k4abt|jointtype|joints?|position|pos|cameraspace|camera|world|coord|body|3d")
_AXIS = re.compile(r"(?:([xyzw])(?:mm|cm|m)?|)(?:\d)?")
_STATE = re.compile(r"(tracking)?(state|status)|tracking|tracked|c|conf|confidence(level)?")
_ROTATION = re.compile(r"orient|rot|quat|^q[xyzw]$")
_TIME = re.compile(r"time|stamp|tick|date|elapsed|^(t|ts|ms|sec|secs|seconds|milliseconds)$")
_COUNTER = re.compile(r"frame(s|no|nr|num|number|id|index|idx|count)?")
_ID = re.compile(r"(body|skeleton|tracking|person|user|player)(id|idx|index)|body|person|id")
_TIME_UNITS_S = {"s": 1, "sec": 1, "seconds": 1, "ms": 1e-3, "us": 1e-6, "usec": 1e-6, "ns": 1e-9}
_STAND_INS = {"wrist": "hand", "ankle": "foot"}

# For each person and joint, its columns under what remains of their names: "x", "state", ...
Found = dict[str, dict[str, dict[str, list[int]]]]


def columns_by_name(table: Table, layout: Layout | None) -> Columns | None:
    """`None` if no line near the top names joints."""
    for index, (line, cells) in enumerate(table.head):
        if sum(bool(re.search(r"[A-DF-Za-df-z]", cell)) for cell in cells) < _LEAST_JOINTS:
            continue
        names, below = _full_names(cells, table.head[index + 1 :])
        for split in (split_joint, split_number):
            found = _find(names, split)
            if len(found.get(min(found, default=""), ())) >= _LEAST_JOINTS:
                if below and not re.search(r"\d", "".join(below[0][1])):
                    below = below[1:]  # A line of units.
                rows = [cells for _, cells in below]
                columns = _columns(names, found, rows, layout)
                columns.first_line = below[0][0] if below else line + 1
                columns.header = [cell.strip().lower() for cell in cells[: filled(cells)]]
                return columns
    return None


def _full_names(
    cells: list[str], below: list[tuple[int, list[str]]]
) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """One whole name for each column, and the rows under the header."""
    under = [cell.strip() for cell in below[0][1]] if below else []
    names = [cell.strip() for cell in cells]
    if sum(cell.lower() in ("x", "y", "z") for cell in under) >= 3 * _LEAST_JOINTS:
        # Two lines: each joint's name, over its X, Y and Z.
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


def _find(names: list[str], split: Callable[[str], tuple[str, str] | None]) -> Found:
    found: Found = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for index, name in enumerate(names):
        person = _PERSON.search(squashed(name))
        if parts := split(_PERSON.sub("", squashed(name))):
            rest = _FILLER.sub("", parts[1])
            axis = _AXIS.fullmatch(rest)
            found[person[1] if person else ""][parts[0]][(axis[1] or "") if axis else rest].append(
                index
            )
    return {person: joints for person, joints in found.items() if len(joints) >= _LEAST_JOINTS}


def _columns(
    names: list[str], found: Found, rows: list[list[str]], given: Layout | None
) -> Columns:
    joints = {key: at for key, at in found[min(found)].items() if _position_columns(at)}
    if len(joints) < _LEAST_JOINTS:
        kinds = {kind for at in found[min(found)].values() for kind in at}
        if any(kind == "w" or _ROTATION.search(kind) for kind in kinds):
            raise RecordingError(NO_POSITIONS)
        raise RecordingError(
            "its header names joints, but gives them no x, y and z: pixel coordinates and angles "
            "are not enough, so export the camera-space positions"
        )
    for joint, kinds_found in found[min(found)].items():
        if joint not in joints and len(missing := set("xyz") - set(kinds_found)) == 1:
            raise RecordingError(f"the joint {joint} has no column for {min(missing)}")
    layout, order = _order(list(joints), given)
    people = [_person(own, order, rows) for _, own in sorted(found.items())]
    if len(people) > 1:
        for person, name in zip(people, sorted(found), strict=True):
            person.name = name

    used = {at for person in people for own in person.positions.values() for at in own}
    used |= {at for person in people for at in person.states.values()}
    others = {at: name for at, name in enumerate(names) if at not in used}
    columns = Columns(layout, [p for p in people if p.positions], 0, 0, filled(names))
    columns.time, columns.time_unit_s = _time_column(others, rows)
    if len(people) == 1:
        columns.id = _id_column(others, rows)
        hands = [_named(others, f"hand{s}state|{s}handstate") for s in ("left", "right")]
        columns.hands = (hands[0][0], hands[1][0]) if all(hands) else None
    extras = (columns.time, columns.id, *(columns.hands or ()))
    columns.needed = 1 + max(used | {at for at in extras if at is not None})
    if min(joints).isdecimal():
        columns.assumptions.append(f"the numbered joints are in the order of {layout.name}")
    return columns


def _position_columns(kinds: dict[str, list[int]]) -> tuple[int, ...]:
    if all(axis in kinds for axis in "xyz"):
        # Beside a w, a lone x, y and z are the rest of a quaternion.
        if "w" in kinds and len(kinds["x"]) == 1:
            return ()
        return tuple(kinds[axis][0] for axis in "xyz")
    return tuple(kinds[""][:1]) if "" in kinds and "x" not in kinds else ()


def _order(joints: list[str], given: Layout | None) -> tuple[Layout, list[str]]:
    """The layout, and the key under which each of its joints was found."""
    if not joints[0].isdecimal():
        layout = layout_of(joints)
        sides = [(name, *name.partition("_")) for name in layout.joints]
        return layout, [
            f"{_STAND_INS[part]}_{side}" if part in _STAND_INS and name not in joints else name
            for name, part, _, side in sides
        ]
    numbered = LAYOUT_BY_COUNT.get(len(joints))
    if numbered is None and given is not KINECT_V2:
        raise RecordingError(f"it has {len(joints)} joints: Kinects have 20, 25 or 32, OpenNI 15")
    return given or numbered or KINECT_V2, sorted(joints, key=int)[: len(given or joints)]


def _person(
    found: dict[str, dict[str, list[int]]], order: list[str], rows: list[list[str]]
) -> Person:
    columns = {
        index: _position_columns(found[key]) for index, key in enumerate(order) if key in found
    }
    size = max(map(len, columns.values()), default=0)
    person = Person({index: at for index, at in columns.items() if size and len(at) == size})
    # The suffix that most joints have: HandLeftState alone would be the hand's grip.
    suffixes = Counter(kind for own in found.values() for kind in own if _STATE.fullmatch(kind))
    for suffix, count in suffixes.most_common(1):
        states = {
            index: min(found[order[index]][suffix], key=lambda column: abs(column - at[0]))
            for index, at in person.positions.items()
            if suffix in found[order[index]]
        }
        if count >= _LEAST_JOINTS and holds_states(rows, list(states.values())):
            person.states = states
    return person


def holds_states(rows: list[list[str]], columns: list[int]) -> bool:
    """Whether these are Kinect's three states, not flags or confidences whose 0 means less."""
    values = {row[at].strip().lower() for row in rows for at in columns if at < len(row)}
    numbers = {
        value.replace(",", ".").rstrip("0").rstrip(".") for value in values if value[-1:].isdigit()
    }
    return numbers <= {"", "1", "2", "3"} and bool(numbers & {"2", "3"} or "tracked" in values)


def _named(others: dict[int, str], pattern: str | re.Pattern[str]) -> list[int]:
    return [at for at, name in others.items() if re.fullmatch(pattern, squashed(name))]


def _values(rows: list[list[str]], at: int) -> list[str]:
    return [row[at].strip() for row in rows if at < len(row) and row[at].strip()]


def _time_column(others: dict[int, str], rows: list[list[str]]) -> tuple[int | None, float | None]:
    """Of the columns named like a time, the one that changes most. Else a frame counter."""
    named = [at for at, name in others.items() if _TIME.search(squashed(name))]
    timed = [at for at in named if any(map(parser_for, _values(rows, at)[:3]))]
    if not timed:
        unreadable = [at for at in named if len(set(_values(rows, at))) > 1]
        return next(iter(unreadable + _named(others, _COUNTER)), None), None
    best = max(timed, key=lambda at: len(set(_values(rows, at))))
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", others[best])
    return best, _TIME_UNITS_S.get(words[-1].lower())


def _id_column(others: dict[int, str], rows: list[list[str]]) -> int | None:
    """A tracking id before a slot's index, and never a column that only numbers the rows."""
    columns = sorted(_named(others, _ID), key=lambda at: "tracking" not in others[at].lower())
    return next((at for at in columns if len(set(_values(rows, at))) <= len(rows) / 2), None)
