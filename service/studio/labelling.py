"""A recording with the labels that were made in the page, in place of its own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, FiniteFloat

from kinesic.models.progress import Progress
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.label_table import label_table
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Entry, Frame, Label
from kinesic.service.studio.playback_clock import PlaybackClock

Form = Literal["recording", "table"]


class PageLabel(BaseModel):
    """Its times are on the page's clock."""

    label: str = Field(min_length=1)
    from_s: FiniteFloat = Field(alias="from", ge=-1e12, le=1e12)
    to_s: FiniteFloat = Field(alias="to", ge=-1e12, le=1e12)
    body: str | None = None


def labelled(
    path: Path, data: bytes, labels: Sequence[PageLabel], form: Form, _: Progress
) -> bytes:
    recording, clock = open_recording(path, data=data), PlaybackClock()
    timed: list[tuple[float, Entry]] = []
    at_s = 0.0
    for entry in recording:
        if isinstance(entry, Frame):
            at_s = clock.see(entry.time_s)
        if not isinstance(entry, Label):
            timed.append((at_s, entry))
    # Each stands among its own frames, since a file whose clock starts again has its times twice.
    placed = [(own.from_s, _recorded(own, clock)) for own in labels]
    entries = [entry for _, entry in sorted([*placed, *timed], key=lambda pair: pair[0])]
    if form == "table":
        return label_table(e for e in entries if isinstance(e, Label)).encode("utf-8-sig")
    header = replace(recording.header, live=False)
    return "".join(f"{to_line(entry)}\n" for entry in (header, *entries)).encode()


def _recorded(own: PageLabel, clock: PlaybackClock) -> Label:
    start_s, end_s = clock.recorded(own.from_s), clock.recorded(own.to_s)
    end_s = end_s if end_s >= start_s else start_s + abs(own.to_s - own.from_s)
    return Label(own.label, start_s, end_s, own.body)
