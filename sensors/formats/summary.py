"""Summarise a recording in one pass."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from kinesic.sensors.frames import Frame, Label, Recording

GAP_S = 0.5  # A longer step between two frames counts as a gap.


@dataclass
class Summary:
    """A recording's metadata, with statistics of its frames, people, timing and labels.

    `duration_s` leaves out the gaps. `people` counts different ids.
    """

    format: str
    layout: str
    subject: str | None
    started_at: datetime | None
    assumptions: tuple[str, ...]
    frames: int = 0
    people: int = 0
    most_at_once: int = 0
    first_s: float | None = None
    last_s: float | None = None
    duration_s: float = 0.0
    rate_hz: float | None = None
    gaps: int = 0
    longest_gap_s: float = 0.0
    repeated_times: int = 0
    steps_back: int = 0
    labels: Counter[str] = field(default_factory=Counter)


def summarise(recording: Recording) -> Summary:
    header = recording.header
    summary = Summary(
        recording.format,
        header.layout.name,
        header.subject,
        header.started_at,
        recording.assumptions,
    )
    ids: set[str] = set()
    steps = 0
    for entry in recording:
        if isinstance(entry, Label):
            summary.labels[entry.name] += 1
        if not isinstance(entry, Frame):
            continue
        ids.update(body.id for body in entry.bodies)
        summary.frames += 1
        summary.most_at_once = max(summary.most_at_once, len(entry.bodies))
        if summary.last_s is None:
            summary.first_s = entry.time_s
        elif (step_s := entry.time_s - summary.last_s) > GAP_S:
            summary.gaps += 1
            summary.longest_gap_s = max(summary.longest_gap_s, step_s)
        elif step_s > 0:
            summary.duration_s += step_s
            steps += 1
        elif step_s == 0:
            summary.repeated_times += 1
        elif step_s < 0:
            summary.steps_back += 1
        summary.last_s = entry.time_s
    summary.people = len(ids)
    summary.rate_hz = steps / summary.duration_s if steps else None
    return summary
