"""Convert a file's raw numbers to frames, inferring its units, axes, clock and ids."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.checks.anatomy import Space, settle_space
from kinesic.sensors.checks.axes import KINECT_AXES
from kinesic.sensors.errors import RecordingError, at_line
from kinesic.sensors.frames import (
    MAX_BODIES,
    Body,
    Break,
    Entry,
    Frame,
    Header,
    Recording,
    in_batches,
)
from kinesic.sensors.layouts import ASSUMED_DISTANCE_M
from kinesic.sensors.parsing.clocks import Clock, StampParser, parser_for, settle_clock
from kinesic.sensors.parsing.people import IdAssigner, gather
from kinesic.sensors.parsing.raw import RawBody, RawFile, RawRow, ReadOptions

SAMPLE_ROWS = 300
_SAME_FRAME_WITHIN_S = 0.02
_UNIT_NAMES = {"m": "metres", "cm": "centimetres", "mm": "millimetres"}


def interpret(raw: RawFile, options: ReadOptions) -> Recording:
    """Turn a raw file into a recording.

    Whatever the file and the options leave open is inferred from its first rows. Units and axes
    come from the first rows with someone in them.
    """
    if options.layout not in (None, raw.layout):
        raise RecordingError(f"its joints are those of {raw.layout.name}: leave --layout out")
    sample = list(islice((row for row in _converted_rows(raw, Space()) if row.bodies), SAMPLE_ROWS))
    assumptions, space = list(raw.assumptions), raw.space or Space()
    if sample and (not raw.space or options.units or options.axes):
        poses = np.array([body.joints for row in sample for body in row.bodies])
        axes = options.axes or (raw.space.axes if raw.space else None)
        space = settle_space(
            poses,
            raw.layout,
            options.units,
            axes,
            strict=not raw.trusted,
            from_a_sensor=raw.from_a_sensor,
        )
        assumptions += _space_assumptions(space, options)
    if sample and sample[0].bodies[0].id is None:
        assumptions.append("there are no ids, so people are told apart by where they are")

    clock = _file_clock(raw, space, options.fps)
    assumptions += filter(None, (clock.assumption, clock.doubt))
    seconds = None if options.fps else clock.seconds
    return Recording(
        Header(raw.layout, started_at=raw.started_at or clock.started_at),
        lambda: _entries(raw, space, seconds, options.fps or raw.rate_hz),
        raw.format,
        tuple(assumptions),
        (clock.doubt,) if clock.doubt else (),
    )


def _space_assumptions(space: Space, options: ReadOptions) -> Iterator[str]:
    """Describe the assumptions that were made about units, axes and position."""
    if space.units is None:
        yield "its unit of length is unknown, so the person is made of usual size"
    elif not options.units:
        yield f"positions are in {_UNIT_NAMES[space.units]}, by the person's size"
    if space.axes != KINECT_AXES and not options.axes:
        yield f"it is turned as by --axes={space.axes}, going by the joints' names and the body"
    if space.shift_m:
        yield f"the person is put {ASSUMED_DISTANCE_M} m in front of the sensor"


def _converted_rows(raw: RawFile, space: Space) -> Iterator[RawRow]:
    """Yield the rows in camera space, without the all-zero bodies that stand for nobody."""
    for rows in in_batches(raw.rows()):
        given = np.array([body.joints for row in rows for body in row.bodies])
        given = given.reshape(-1, len(raw.layout), 3)
        is_someone = (np.isfinite(given) & (given != 0)).any(axis=(1, 2))
        poses = space.convert(given)
        measured = zip(is_someone.tolist(), poses, _centres(poses).tolist(), strict=True)
        for line, stamp, bodies, floor, after_break in rows:
            present = [
                RawBody(joints, body.id, body.tracking, body.hands, centre)
                for body, (is_there, joints, centre) in zip(bodies, measured, strict=False)
                if is_there
            ]
            yield RawRow(line, stamp, present, floor, after_break)


def _centres(poses: Floats) -> Floats:
    """For each pose, the mean of the joints that are not lost."""
    sizes = np.abs(poses).max(axis=2, keepdims=True)
    is_known = (sizes > 0) & (sizes < 1e9)
    return np.asarray(poses.sum(axis=1, where=is_known) / is_known.sum(axis=1).clip(1))


def _file_clock(raw: RawFile, space: Space, fps: float | None) -> Clock:
    """Infer the file's clock from its first stamps. With `fps`, only its start date is needed."""
    rows = _converted_rows(raw, space)
    frames = gather(rows, lambda *_: True) if raw.row_per_body else rows
    stamped = [row for row in islice(frames, 1 if fps else SAMPLE_ROWS) if row.stamp]
    if not stamped:
        assumption = f"there are no times, so {raw.rate_hz:g} fps (--fps changes that)"
        return Clock(assumption="" if fps else assumption)
    first_stamp = str(stamped[0].stamp)
    if fps and (":" not in first_stamp or not parser_for(first_stamp)):
        return Clock()
    with at_line(stamped[0].line):
        return settle_clock([row.stamp or "" for row in stamped], raw.stamp_unit_s, raw.rate_hz)


def _entries(
    raw: RawFile, space: Space, seconds: StampParser | None, rate_hz: float
) -> Iterator[Entry]:
    """Yield the frames and breaks, timed by `seconds` or, without it, at `rate_hz`."""

    def together(first: RawRow, other: RawRow) -> bool:
        if not seconds:
            return True
        return abs(_time_s(other, seconds) - _time_s(first, seconds)) < _SAME_FRAME_WITHIN_S

    rows, ids = _converted_rows(raw, space), IdAssigner()
    for index, row in enumerate(gather(rows, together) if raw.row_per_body else rows):
        if row.after_break:
            yield Break()
        if len(row.bodies) > MAX_BODIES:
            raise RecordingError(f"more than {MAX_BODIES} people in one frame", row.line)
        time_s = _time_s(row, seconds) if seconds else index / rate_hz
        named = zip(ids.of(row.bodies, time_s), row.bodies, strict=True)
        bodies = tuple(
            Body(name[:64], body.joints, body.tracking, body.hands) for name, body in named
        )
        with at_line(row.line):
            frame = Frame(time_s, raw.layout, bodies, row.floor)
        yield frame


def _time_s(row: RawRow, seconds: StampParser) -> float:
    stamp = row.stamp or ""
    try:
        time_s = seconds(stamp)
    except ValueError:
        time_s = np.inf
    if abs(time_s) > 1e12:
        cause = f"{stamp[:40]!r} is not a time like the first one: mend it, or give --fps"
        raise RecordingError(cause, row.line)
    return time_s
