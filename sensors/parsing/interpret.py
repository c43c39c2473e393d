"""From a file's raw numbers to frames."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from kinesic.sensors.checks.anatomy import Space, settle_space
from kinesic.sensors.errors import RecordingError, at_line
from kinesic.sensors.frames import MAX_BODIES, Body, Break, Entry, Frame, Header, Recording
from kinesic.sensors.parsing.clocks import Clock, settle_clock
from kinesic.sensors.parsing.people import Identities, gather
from kinesic.sensors.parsing.raw import RawFile, RawRow, ReadOptions

SAMPLE_ROWS = 300
# Rows of different people whose times are closer than this belong to one frame.
_SAME_FRAME_S = 0.02
_UNIT_NAMES = {"m": "metres", "cm": "centimetres", "mm": "millimetres"}


def interpret(raw: RawFile, options: ReadOptions) -> Recording:
    """Settle what the file leaves open from its first rows with someone in them."""
    if options.layout not in (None, raw.layout):
        raise RecordingError(f"its joints are those of {raw.layout.name}: leave --layout out")
    sample = list(islice((row for row in _rows(raw, Space()) if row.bodies), SAMPLE_ROWS))
    assumptions, space = list(raw.assumptions), Space()
    if sample:
        poses = np.array([body.joints for row in sample for body in row.bodies])
        space = settle_space(poses, raw.layout, options.units, strict=not raw.trusted)
        if not options.units:
            assumptions.append(f"positions are in {_UNIT_NAMES[space.units]}, by the person's size")
        if space.azure_axes:
            assumptions.append("the axes are Azure Kinect's, with y down")
        if sample[0].bodies[0].id is None:
            assumptions.append("there are no ids, so people are told apart by where they are")

    clock = None if options.fps else _clock(raw, space)
    if clock and clock.assumption:
        assumptions.append(clock.assumption)
    elif not clock and not options.fps:
        assumptions.append(f"there are no times, so {raw.rate_hz:g} fps (--fps changes that)")
    header = Header(raw.layout, started_at=raw.started_at or (clock.started_at if clock else None))
    rate_hz = options.fps or raw.rate_hz
    return Recording(
        header, lambda: _entries(raw, space, clock, rate_hz), raw.format, tuple(assumptions)
    )


def _rows(raw: RawFile, space: Space) -> Iterator[RawRow]:
    """In our space, and without the all-zero bodies that stand for nobody."""
    for row in raw.rows():
        present = (
            body for body in row.bodies if np.any(np.isfinite(body.joints) & (body.joints != 0))
        )
        yield row._replace(bodies=[b._replace(joints=space.convert(b.joints)) for b in present])


def _clock(raw: RawFile, space: Space) -> Clock | None:
    rows = _rows(raw, space)
    frames = gather(rows, lambda *_: True) if raw.row_per_body else rows
    stamped = [row for row in islice(frames, SAMPLE_ROWS) if row.stamp]
    if not stamped:
        return None
    with at_line(stamped[0].line):
        return settle_clock([row.stamp or "" for row in stamped], raw.stamp_unit_s, raw.rate_hz)


def _entries(raw: RawFile, space: Space, clock: Clock | None, rate_hz: float) -> Iterator[Entry]:
    def together(first: RawRow, other: RawRow) -> bool:
        return not clock or abs(_time_s(other, clock) - _time_s(first, clock)) < _SAME_FRAME_S

    rows, identities = _rows(raw, space), Identities()
    for index, row in enumerate(gather(rows, together) if raw.row_per_body else rows):
        if row.after_break:
            yield Break()
        if len(row.bodies) > MAX_BODIES:
            raise RecordingError(f"more than {MAX_BODIES} people in one frame", row.line)
        time_s = _time_s(row, clock) if clock else index / rate_hz
        named = zip(identities.of(row.bodies, time_s), row.bodies, strict=True)
        bodies = tuple(Body(name[:64], b.joints, b.tracking, b.hands) for name, b in named)
        with at_line(row.line):
            frame = Frame(time_s, raw.layout, bodies, row.floor)
        yield frame


def _time_s(row: RawRow, clock: Clock) -> float:
    try:
        time_s = clock.seconds(row.stamp or "")
    except ValueError:
        time_s = np.inf
    if abs(time_s) > 1e12:
        stamp = (row.stamp or "")[:40]
        raise RecordingError(
            f"{stamp!r} is not a time like the first one: mend it, or give --fps", row.line
        )
    return time_s
