"""Apply the reading options to formats that state their layout, units, axes and times."""

from array import array
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kinesic.sensors.checks.axes import KINECT_AXES
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.frames import Entry, Frame, Label, Recording
from kinesic.sensors.parsing.raw import ReadOptions


def with_options(recording: Recording, options: ReadOptions) -> Recording:
    """Apply reading options to a recording whose format fixes its layout, units and axes.

    `fps` replaces the recording's times. Any other option must agree with the format.
    """
    options.refuse("a file of skeletons", ["mirrored"])
    layout = recording.header.layout
    for option, given, stated, fact in (
        ("--layout", options.layout, layout, f"its joints are those of {layout.name}"),
        ("--units", options.units, "m", "its format fixes the units"),
        ("--axes", options.axes, KINECT_AXES, "its format fixes the axes"),
    ):
        if given not in (None, stated):
            raise RecordingError(f"{fact}: leave {option} out")
    rate_hz = options.fps
    if not rate_hz:
        return recording
    return replace(recording, read=lambda: _retimed(recording, rate_hz))


def _retimed(recording: Recording, rate_hz: float) -> Iterator[Entry]:
    """The frames at an even rate, and then the labels, moved with their frames."""
    times_s, labels = array("d"), []
    for entry in recording:
        if isinstance(entry, Label):
            labels.append(entry)
        elif isinstance(entry, Frame):
            yield replace(entry, time_s=len(times_s) / rate_hz)
            times_s.append(entry.time_s)
        else:
            yield entry
    if labels and not (times_s and (np.diff(times_s) > 0).all()):
        raise RecordingError("--fps cannot move its labels, since its own times do not always rise")
    even_s = np.arange(len(times_s)) / rate_hz
    for label in labels:
        start_s, end_s = np.interp([label.start_s, label.end_s], times_s, even_s).tolist()
        yield replace(label, start_s=start_s, end_s=end_s)
