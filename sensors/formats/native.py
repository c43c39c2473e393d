"""kinesic's own recording format: JSON Lines. The same lines are pushed over the websocket."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import chain
from math import inf, isfinite
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from kinesic.sensors.errors import (
    CutShortError,
    RecordingError,
    at_line,
    first_complaint,
    invalid_json,
)
from kinesic.sensors.frames import (
    BEYOND_ANY_SENSOR_M,
    INFERRED,
    MAX_BODIES,
    NOT_TRACKED,
    TRACKED,
    Body,
    Break,
    Entry,
    Frame,
    HandState,
    Header,
    Label,
    Recording,
    View,
)
from kinesic.sensors.layouts import MEDIAPIPE, Layout, layout_named, placed_landmarks
from kinesic.sensors.parsing.text import TextFile

FORMAT = "kinesic-recording"
VERSION = 1
_NATIVE_FIRST_LINE = re.compile(rf'{{.*"{FORMAT}"|{{\s*"type":\s*"frame",\s*"t"')
_LOST_JOINT = (np.nan, np.nan, np.nan)

Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]
_TrackingState = Annotated[int | float | bool, Meta(extra_json_schema={"enum": [0, 1, 2]})]
_Finite = Annotated[float, Meta(ge=-1e308, le=1e308)]


class HeaderLine(Struct, tag="header"):
    """The first line, which says what holds for all the frames."""

    format: Literal["kinesic-recording"]
    version: Annotated[int, Meta(ge=1)]
    layout: str
    subject: str | None = None
    started_at: Annotated[str, Meta(extra_json_schema={"format": "date-time"})] | None = None
    live: bool = False


# One person in a frame line. A docstring here would become part of the AsyncAPI document.
class BodyFields(Struct, gc=False):
    # Text, because an id above 2^53 would be rounded if it were sent as a number.
    id: Annotated[str, Meta(max_length=64)]
    joints: list[tuple[float | None, float | None, float | None] | None]
    tracking: Annotated[tuple[_TrackingState, ...], Meta(max_length=64)] | None = None
    hands: tuple[HandState, HandState] | None = None


class FrameLine(Struct, tag="frame"):
    """Everyone in view at one moment."""

    t: Seconds
    bodies: Annotated[list[BodyFields], Meta(extra_json_schema={"maxItems": MAX_BODIES})]
    floor: tuple[_Finite, _Finite, _Finite, _Finite] | None = None
    view: View | None = None


class BreakLine(Struct, tag="break"):
    """The source stopped here."""


class LabelLine(Struct, tag="label"):
    """A ground-truth action, with its start and end in seconds."""

    label: Annotated[str, Meta(min_length=1)]
    start: Seconds
    end: Seconds
    body: str | None = None


Line = HeaderLine | FrameLine | BreakLine | LabelLine
_DECODER: msgspec.json.Decoder[Line] = msgspec.json.Decoder(Line)
_DATE_AND_TIME: TypeAdapter[datetime | None] = TypeAdapter(datetime | None)


def _decoded(text: str | bytes) -> Line:
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        # Python's `json` writes a lost joint as NaN, which the quick decoder does not read.
        return _decoded_with_nan(text)


def _decoded_with_nan(text: str | bytes) -> Line:
    try:
        line: Line = msgspec.convert(from_json(text), Line)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$.")
        field = re.sub(r"\[(\d+)]", r".\1", path.rstrip("`"))
        raise RecordingError(f"{field}: {cause}".removeprefix(": ")[:300]) from None
    except (ValueError, TypeError) as error:
        raise invalid_json(str(error)) from None
    return line


class LineParser:
    """Parses a recording line by line, remembering the layout that its header gave."""

    def __init__(self) -> None:
        self._layout: Layout | None = None

    def parse(self, text: str | bytes) -> Header | Entry:
        line = _decoded(text)
        if isinstance(line, HeaderLine):
            header = _checked_header(line)
            self._layout = header.layout
            return header
        if self._layout is None:
            raise RecordingError("the header line must come first")
        if isinstance(line, FrameLine):
            bodies = _to_bodies(line.bodies, self._layout)
            return Frame(line.t, self._layout, bodies, line.floor, line.view)
        if isinstance(line, BreakLine):
            return Break()
        if line.end < line.start:
            raise RecordingError(f"the label {line.label!r} ends before it starts")
        return Label(line.label, line.start, line.end, line.body)


def _checked_header(line: HeaderLine) -> Header:
    if line.version > VERSION:
        raise RecordingError(
            f"recording format version {line.version} is newer than this kinesic reads "
            f"({VERSION}): upgrade kinesic"
        )
    layout = layout_named(line.layout)
    try:
        started_at = _DATE_AND_TIME.validate_python(line.started_at)
    except ValidationError as error:
        raise RecordingError(f"started_at: {first_complaint(error)}") from None
    return Header(layout, line.subject, started_at, line.live)


def _to_bodies(bodies: list[BodyFields], layout: Layout) -> tuple[Body, ...]:
    """Convert a frame line's bodies to `Body` objects.

    Everyone's numbers go into one array in one pass, because NumPy is slow to read nested lists.
    """
    if len(bodies) > MAX_BODIES:
        raise RecordingError(f"a frame may have at most {MAX_BODIES} bodies, not {len(bodies)}")
    triples = [joint or _LOST_JOINT for fields in bodies for joint in fields.joints]
    joints = np.fromiter(chain.from_iterable(triples), float, 3 * len(triples)).reshape(-1, 3)
    needs_unit_check = (
        layout is MEDIAPIPE or np.fmax.reduce(abs(joints), None, initial=0) > BEYOND_ANY_SENSOR_M
    )
    parsed, start = [], 0
    for fields in bodies:
        count, tracking = len(fields.joints), fields.tracking
        if tracking is not None and len(tracking) != count:
            raise RecordingError(
                f"body {fields.id!r} has {count} joints, {len(tracking)} tracking states"
            )
        body = Body(fields.id, joints[start : start + count], _int_states(tracking), fields.hands)
        parsed.append(_in_metres(body, layout) if needs_unit_check else body)
        start += count
    return tuple(parsed)


def _in_metres(body: Body, layout: Layout) -> Body:
    """Refuse a body in other units, and place MediaPipe's landmarks in the room."""
    if sum(BEYOND_ANY_SENSOR_M < abs(z) < inf for z in body.joints[:, 2].tolist()) > 10:
        raise RecordingError(
            f"body {body.id!r} is over {BEYOND_ANY_SENSOR_M} m away: joints must be in metres, "
            "not millimetres or pixels"
        )
    if layout is MEDIAPIPE and len(body.joints) == len(layout):
        body.joints = placed_landmarks(body.joints)
    return body


@lru_cache(1024)
def _int_states(values: tuple[float, ...] | None) -> tuple[int, ...] | None:
    """Tracking states as whole numbers, since some senders write 2.0."""
    if values is None:
        return None
    if not set(values) <= {NOT_TRACKED, INFERRED, TRACKED}:
        raise RecordingError("a joint's tracking state must be 0, 1 or 2")
    return tuple(map(int, values))


def frame_fields(frame: Frame) -> dict[str, Any]:
    """A frame as JSON values. Nothing is rounded, so a replay sees what the live run saw."""
    fields: dict[str, Any] = {"t": frame.time_s, "bodies": list(map(_body_fields, frame.bodies))}
    view = frame.view and msgspec.to_builtins(frame.view)
    return fields | _without_none(floor=frame.floor, view=view)


def _body_fields(body: Body) -> dict[str, Any]:
    joints = body.joints.tolist()
    if not np.isfinite(body.joints).all():
        joints = [xyz if isfinite(sum(xyz)) else None for xyz in joints]
    return _without_none(id=body.id, joints=joints, tracking=body.tracking, hands=body.hands)


def _without_none(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def to_line(entry: Header | Entry) -> str:
    """Serialise a header or an entry as one line of JSON, without the line end."""
    match entry:
        case Header():
            fields = _without_none(
                type="header",
                format=FORMAT,
                version=VERSION,
                layout=entry.layout.name,
                subject=entry.subject,
                started_at=entry.started_at and entry.started_at.isoformat(),
                live=entry.live or None,
            )
        case Frame():
            fields = {"type": "frame"} | frame_fields(entry)
        case Break():
            fields = {"type": "break"}
        case Label():
            fields = _without_none(
                type="label",
                label=entry.name,
                start=entry.start_s,
                end=entry.end_s,
                body=entry.body,
            )
    return msgspec.json.encode(fields, enc_hook=np.generic.item).decode()


def open_native(file: TextFile) -> Recording | None:
    """Open a recording in kinesic's JSON Lines format, or return `None` for another format."""
    if not _NATIVE_FIRST_LINE.match(file.head_text.lstrip()[:2000]):
        return None
    header = _parse_numbered(LineParser(), *file.first_lines(1)[0])
    assert isinstance(header, Header)
    return Recording(header, lambda: _read_entries(file, header), "kinesic recording")


def _read_entries(file: TextFile, header: Header) -> Iterator[Entry]:
    parser, lines = LineParser(), file.lines()
    _parse_numbered(parser, *next(lines))
    for number, text in lines:
        try:
            entry = _parse_numbered(parser, number, text)
        except CutShortError:
            if next(lines, None):
                raise
            return file.warn_of_cut("the JSON is cut short", number)
        if isinstance(entry, Header) and entry.layout is not header.layout:
            raise RecordingError(f"the layout changes to {entry.layout.name}", number)
        yield Break() if isinstance(entry, Header) else entry  # Recordings may be concatenated.


def _parse_numbered(parser: LineParser, number: int, text: str) -> Header | Entry:
    try:
        return parser.parse(text)
    except RecordingError:
        with at_line(number):  # Entering this for every line would slow down a long file.
            raise
