"""Replace a recording's labels with those that were made in the page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, FiniteFloat

from kinesic.models.takes.identities import Identities
from kinesic.models.tracking.tracker import Tracker
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.label_table import label_table
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Entry, Frame, Label
from kinesic.sensors.progress import Progress
from kinesic.service.studio.playback import size_limited
from kinesic.service.studio.playback_clock import PlaybackClock

Form = Literal["recording", "table"]


class PageLabel(BaseModel, extra="forbid"):
    """A label that was made in the Replay tab.

    Its times count from the start of playback, and `body` is the person's first id.
    """

    label: str = Field(min_length=1)
    from_s: FiniteFloat = Field(alias="from", ge=-1e12, le=1e12)
    to_s: FiniteFloat = Field(alias="to", ge=-1e12, le=1e12)
    body: str | None = None


def labelled(
    path: Path, data: bytes, labels: Sequence[PageLabel], form: Form, _: Progress
) -> bytes:
    """Return the recording with `labels` in place of its own, as JSON lines.

    If `form` is `table`, return only the labels, as CSV.
    """
    recording, clock = open_recording(path, data=data), PlaybackClock()
    unlabelled = [entry for entry in size_limited(recording) if not isinstance(entry, Label)]
    if not any(isinstance(entry, Frame) for entry in unlabelled):
        raise RecordingError(f"{path}: the recording has no frames")
    timed: list[tuple[float, Entry]] = []
    at_s, identities = 0.0, Identities()
    for entry, tracked in zip(unlabelled, Tracker().run(unlabelled), strict=False):
        if isinstance(entry, Frame):
            at_s = clock.see(entry.time_s)
            identities.see(at_s, tracked.ids_and_names())
        timed.append((at_s, entry))
    # Put each label next to its frames: if the file's clock restarts, times alone are ambiguous.
    placed = [(label.from_s, _recorded(label, clock, identities)) for label in labels]
    entries = [entry for _, entry in sorted([*placed, *timed], key=lambda pair: pair[0])]
    if form == "table":
        table = label_table(entry for entry in entries if isinstance(entry, Label))
        return table.encode("utf-8-sig")
    header = replace(recording.header, live=False)
    return "".join(f"{to_line(entry)}\n" for entry in (header, *entries)).encode()


def _recorded(label: PageLabel, clock: PlaybackClock, identities: Identities) -> Label:
    """Convert a page's label to the recording's own times and body ids."""
    start_s, end_s = clock.recorded(label.from_s), clock.recorded(label.to_s)
    if end_s < start_s:  # The recording's clock stepped back within the label.
        end_s = start_s + abs(label.to_s - label.from_s)
    body = label.body and identities.id_of(label.body, label.from_s, label.to_s)
    return Label(label.label, start_s, end_s, body)
