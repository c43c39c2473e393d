"""kinesic's own recording format: JSON Lines. The same lines are pushed over the websocket."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from math import inf, isfinite
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, TypeAdapter, ValidationError

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import CutShortError, RecordingError, at_line, first_complaint
from kinesic.sensors.frames import (
    FARTHEST_M,
    MAX_BODIES,
    Body,
    Break,
    Entry,
    Frame,
    HandState,
    Header,
    Label,
    Recording,
)
from kinesic.sensors.layouts import LAYOUTS, MEDIAPIPE, Layout, placed_landmarks
from kinesic.sensors.parsing.text import TextFile

FORMAT = "kinesic-recording"
VERSION = 1
_FIRST_LINE = re.compile(rf'{{.*"{FORMAT}"|{{\s*"type":\s*"frame",\s*"t"')
_MISSING = (np.nan, np.nan, np.nan)

Seconds = Annotated[FiniteFloat, Field(ge=-1e12, le=1e12)]


class _Line(BaseModel):
    # Strict, so that an id above 2^53 sent as a number is refused rather than rounded.
    model_config = ConfigDict(strict=True)


class HeaderLine(_Line):
    type: Literal["header"]
    format: Literal["kinesic-recording"]
    version: int = Field(ge=1)
    layout: str
    subject: str | None = None
    started_at: datetime | None = None
    live: bool = False


class BodyFields(_Line):
    id: str = Field(max_length=64)
    joints: list[tuple[float | None, float | None, float | None] | None]
    tracking: list[Literal[0, 1, 2]] | None = None
    hands: tuple[HandState, HandState] | None = None


class FrameLine(_Line):
    type: Literal["frame"]
    t: Seconds
    bodies: list[BodyFields] = Field(max_length=MAX_BODIES)
    floor: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat] | None = None


class BreakLine(_Line):
    type: Literal["break"]


class LabelLine(_Line):
    type: Literal["label"]
    label: str = Field(min_length=1)
    start: Seconds
    end: Seconds
    body: str | None = None


Line = Annotated[HeaderLine | FrameLine | BreakLine | LabelLine, Field(discriminator="type")]
_LINE: TypeAdapter[Line] = TypeAdapter(Line)


class LineParser:
    """Parses a recording line by line, remembering the layout that its header gave."""

    def __init__(self) -> None:
        self._layout: Layout | None = None

    def parse(self, text: str | bytes) -> Header | Entry:
        try:
            line = _LINE.validate_json(text)
        except ValidationError as error:
            complaint = first_complaint(error, skip=1)
            raise (CutShortError if "cut short" in complaint else RecordingError)(
                complaint
            ) from None
        if isinstance(line, HeaderLine):
            header = _header(line)
            self._layout = header.layout
            return header
        if self._layout is None:
            raise RecordingError("the header line must come first")
        if isinstance(line, FrameLine):
            return Frame(line.t, self._layout, _bodies(line.bodies, self._layout), line.floor)
        if isinstance(line, BreakLine):
            return Break()
        if line.end < line.start:
            raise RecordingError(f"the label {line.label!r} ends before it starts")
        return Label(line.label, line.start, line.end, line.body)


def _header(line: HeaderLine) -> Header:
    if line.version > VERSION:
        raise RecordingError(
            f"recording format version {line.version} is newer than this kinesic reads "
            f"({VERSION}): upgrade kinesic"
        )
    if line.layout not in LAYOUTS:
        raise RecordingError(f"unknown layout {line.layout!r}: use one of {', '.join(LAYOUTS)}")
    return Header(LAYOUTS[line.layout], line.subject, line.started_at, line.live)


def _bodies(bodies: list[BodyFields], layout: Layout) -> tuple[Body, ...]:
    """Everyone's numbers go into one array in one pass: NumPy is slow to read nested lists."""
    triples = [joint or _MISSING for fields in bodies for joint in fields.joints]
    joints = np.fromiter(chain.from_iterable(triples), float, 3 * len(triples)).reshape(-1, 3)
    any_far, end = bool(np.count_nonzero(abs(joints) > FARTHEST_M)), 0
    return tuple(
        _body(fields, joints[end : (end := end + len(fields.joints))], any_far, layout)
        for fields in bodies
    )


def _body(fields: BodyFields, joints: Floats, any_far: bool, layout: Layout) -> Body:
    if any_far and sum(FARTHEST_M < abs(z) < inf for z in joints[:, 2]) > 10:
        raise RecordingError(
            f"body {fields.id!r} is over {FARTHEST_M} m away: joints must be in metres, "
            "not millimetres or pixels"
        )
    if fields.tracking is not None and len(fields.tracking) != len(joints):
        raise RecordingError(
            f"body {fields.id!r} has {len(joints)} joints, {len(fields.tracking)} tracking states"
        )
    if layout is MEDIAPIPE and len(joints) == len(layout):
        joints = placed_landmarks(joints)
    tracking = None if fields.tracking is None else tuple(fields.tracking)
    return Body(fields.id, joints, tracking, fields.hands)


def frame_fields(frame: Frame) -> dict[str, Any]:
    """A frame as JSON values. Nothing is rounded, so a replay sees what the live run saw."""
    fields: dict[str, Any] = {"t": frame.time_s, "bodies": list(map(_body_fields, frame.bodies))}
    return fields | _given(floor=frame.floor)


def _body_fields(body: Body) -> dict[str, Any]:
    joints = [xyz if isfinite(sum(xyz)) else None for xyz in body.joints.tolist()]
    return {"id": body.id, "joints": joints} | _given(tracking=body.tracking, hands=body.hands)


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def to_line(entry: Header | Entry) -> str:
    """One line of a recording, without its line end."""
    match entry:
        case Header():
            fields = _given(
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
            fields = _given(
                type="label",
                label=entry.name,
                start=entry.start_s,
                end=entry.end_s,
                body=entry.body,
            )
    return json.dumps(fields, separators=(",", ":"))


def open_native(file: TextFile) -> Recording | None:
    """The recording, if the file is in this format."""
    if not _FIRST_LINE.match(file.head_text.lstrip()[:2000]):
        return None
    header = _parse_at(LineParser(), *file.first_lines(1)[0])
    assert isinstance(header, Header)
    return Recording(header, lambda: _entries(file, header), "kinesic recording")


def _entries(file: TextFile, header: Header) -> Iterator[Entry]:
    parser, lines = LineParser(), file.lines()
    _parse_at(parser, *next(lines))
    for number, text in lines:
        try:
            entry = _parse_at(parser, number, text)
        except CutShortError:
            if next(lines, None):
                raise
            return file.warn_of_cut("the JSON is cut short", number)
        if isinstance(entry, Header) and entry.layout is not header.layout:
            raise RecordingError(f"the layout changes to {entry.layout.name}", number)
        yield Break() if isinstance(entry, Header) else entry  # Recordings may be concatenated.


def _parse_at(parser: LineParser, number: int, text: str) -> Header | Entry:
    with at_line(number):
        return parser.parse(text)
