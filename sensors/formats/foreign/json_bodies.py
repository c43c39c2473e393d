"""Read bodies from the JSON of node-kinect2, kinectron, Microsoft's samples and user scripts."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import numpy as np

from kinesic.sensors.checks.anatomy import Space
from kinesic.sensors.checks.axes import IMAGE_AXES
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.foreign.columns import NO_DEPTH, NO_POSITIONS
from kinesic.sensors.formats.foreign.joint_names import (
    LAYOUT_BY_COUNT,
    layout_of,
    numbered_layout,
    split_joint,
)
from kinesic.sensors.formats.foreign.json_records import (
    JOINT_KEYS,
    SLOT_KEYS,
    Records,
    open_records,
)
from kinesic.sensors.frames import TRACKED, Plane
from kinesic.sensors.layouts import Layout
from kinesic.sensors.parsing.raw import (
    RawBody,
    RawFile,
    RawRow,
    body_id,
    hand_state,
    tracking_state,
    visibility_state,
)
from kinesic.sensors.parsing.text import TextFile

_TIME_KEYS = ("record_timestamp", "relativetime", "timestamp", "timestamp_usec", "time", "t")
_UNIT_S_BY_TIME_KEY = {"record_timestamp": 1e-3, "timestamp_usec": 1e-6}
_POSITION_KEYS = (("camerax", "cameray", "cameraz"), ("x", "y", "z"))
_WRONG_VALUE_ERRORS = (AttributeError, LookupError, OverflowError, TypeError, ValueError)
_LEAST_JOINT_KEYS_IN_BODY = 10
# The Body Tracking SDK's units and axes, which its `offline_processor` writes unconverted.
_AZURE_SPACE = Space("mm", 0.001, IMAGE_AXES)

Fields = dict[str, Any]


def open_json(file: TextFile) -> RawFile | None:
    if not file.head_text.lstrip().startswith(("{", "[")):
        return None
    try:
        records = open_records(file)
    except RecursionError:
        raise RecordingError("the JSON nests too deep") from None
    for line, value in records():
        try:
            record = _record(value)
            if bodies := _tracked_bodies(record):
                layout, time_key = _layout_for(_find_joints(bodies[0])), _time_key(record, bodies)
                started_ms = (bodies[0] | record).get("record_startime")
                is_azure = "timestamp_usec" in record and "joint_positions" in bodies[0]
                return RawFile(
                    "JSON bodies",
                    layout,
                    lambda: _parse_rows(records(), layout, time_key),  # noqa: B023
                    row_per_body=_body_slots(record) is None,
                    stamp_unit_s=_UNIT_S_BY_TIME_KEY.get(time_key or ""),
                    started_at=started_ms and datetime.fromtimestamp(started_ms / 1000, UTC),
                    space=_AZURE_SPACE if is_azure else None,
                )
        except _WRONG_VALUE_ERRORS:
            raise RecordingError("this JSON is not a frame or a body with joints", line) from None
    raise RecordingError(
        "no tracked body with `joints` is in this JSON: either nobody was in view, or it has a "
        "form that kinesic does not read"
    )


def _lower_keys(value: Any) -> Fields:
    return {key.lower(): item for key, item in value.items()}


def _record(value: Any) -> Fields:
    """Normalise a JSON value to a dictionary with lower-case keys.

    A list is a frame's bodies or, if it is as long as a skeleton, one body's joints.
    """
    if isinstance(value, list):
        return {"joints" if len(value) in LAYOUT_BY_COUNT else "bodies": value}
    record = _lower_keys(value)
    return record | _lower_keys(record["data"]) if isinstance(record.get("data"), dict) else record


def _first_of(fields: Fields, *keys: str) -> Any:
    """The value of the first of these keys that has one, or `None`."""
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def _body_slots(record: Fields) -> Any:
    return _first_of(record, *SLOT_KEYS)


def _find_joints(body: Fields) -> Any:
    """Find a body's joints: a list in a layout's order, a dictionary by name, or `None`."""
    joints = _first_of(body, *JOINT_KEYS)
    if not joints:
        joints = _lower_keys(body.get("skeleton") or {}).get("joints") or body
    if isinstance(joints, list) and len(joints) == 1:  # MediaPipe's list of people.
        joints = joints[0]
    if isinstance(joints, list):
        joint_fields = [_lower_keys(joint) for joint in joints if isinstance(joint, dict)]
        names = [_first_of(fields, "jointtype", "name", "type") for fields in joint_fields]
        named = all(isinstance(name, str) and split_joint(name) for name in names) and names
        return _by_joint_name(dict(zip(names, joints, strict=True))) if named else joints
    numbered = sorted((key for key in joints if key.isdecimal()), key=int)
    found = [joints[key] for key in numbered] or _by_joint_name(joints)
    return found if joints is not body or len(found) >= _LEAST_JOINT_KEYS_IN_BODY else None


def _tracked_bodies(record: Fields) -> list[Fields]:
    slots = _body_slots(record)
    bodies = [record] if slots is None else [_record(body) for body in slots if body]
    tracked = (body for body in bodies if _first_of(body, "tracked", "istracked") is not False)
    return [body for body in tracked if _find_joints(body)]


def _time_key(record: Fields, bodies: list[Fields]) -> str | None:
    fields = bodies[0] | record
    others = (
        key
        for key, value in fields.items()
        if re.search("time|stamp", key)
        and "start" not in key
        and isinstance(value, str | int | float)
    )
    return next((key for key in (*_TIME_KEYS, *others) if key in fields), None)


def _by_joint_name(joints: Fields) -> Fields:
    return {found[0]: joint for name, joint in joints.items() if (found := split_joint(name))}


def _layout_for(joints: Any) -> Layout:
    return layout_of(joints) if isinstance(joints, dict) else numbered_layout(len(joints))


def _parse_rows(records: Records, layout: Layout, time_key: str | None) -> Iterator[RawRow]:
    for number, (line, value) in enumerate(records, start=1):
        place = "" if line else f"record {number}: "
        try:
            record = _record(value)
            bodies = _tracked_bodies(record)
            stamp = _first_of((bodies[0] if bodies else {}) | record, time_key or "")
            raw = [_parse_body(body, layout) for body in bodies]
            floor = _floor_plane(record)
        except RecordingError as error:
            raise RecordingError(f"{place}{error}", line) from None
        except _WRONG_VALUE_ERRORS:
            raise RecordingError(
                f"{place}a body or a joint here is not like the first ones", line
            ) from None
        # An empty slot is no frame, and an empty frame may have no time of its own.
        if raw or (_body_slots(record) is not None and (stamp is not None or not time_key)):
            yield RawRow(line, None if stamp is None else str(stamp), raw, floor)


def _floor_plane(record: Fields) -> Plane | None:
    plane = _lower_keys(record.get("floorclipplane") or {})
    x, y, z, w = (float(plane.get(key) or 0) for key in "xyzw")
    return (x, y, z, w) if y and np.isfinite([x, y, z, w]).all() else None


def _parse_body(body: Fields, layout: Layout) -> RawBody:
    joints = _find_joints(body)
    if isinstance(joints, dict):
        joints = [joints.get(name) for name in layout.joints]
    if LAYOUT_BY_COUNT.get(len(joints)) is not layout:
        raise RecordingError(f"a body has {len(joints)} joints, not {len(layout)}")
    parsed = [_parse_joint(joint) for joint in [*joints, *[None] * (len(layout) - len(joints))]]
    positions, states = zip(*parsed, strict=True)
    name = _first_of(body, "trackingid", "id", "bodyid", "body_id")
    left = _first_of(body, "lefthandstate", "handleftstate")
    right = _first_of(body, "righthandstate", "handrightstate")
    tracking = None
    if any(states):  # A state of 0 on every joint is taken for a field that was never set.
        tracking = tuple(
            TRACKED if state is None else tracking_state(state or 0) for state in states
        )
    return RawBody(
        np.array(positions, dtype=float).reshape(len(layout), 3),
        None if name is None else body_id(str(name)),
        tracking,
        None if left is None else (hand_state(left), hand_state(right)),
    )


def _parse_joint(value: Any) -> tuple[Any, Any]:
    """Return a joint's position and its tracking state."""
    if isinstance(value, list) and len(value) == 2:
        raise RecordingError(NO_DEPTH)
    if value is None or isinstance(value, list):
        return value or [None] * 3, None
    joint = _lower_keys(value)
    state = _first_of(joint, "trackingstate", "confidence", "state")
    if state is None and "visibility" in joint:
        state = visibility_state(joint["visibility"])
    position = joint.get("position", joint)
    if isinstance(position, list):
        return position, state
    position = _lower_keys(position)
    for keys in _POSITION_KEYS:
        if keys[2] in position and "w" not in position:
            return [position[key] for key in keys], state
    if any(key.startswith(("orientation", "w")) for key in joint) and "depthx" not in joint:
        raise RecordingError(NO_POSITIONS)
    raise RecordingError(NO_DEPTH)
