"""A whole recording with its actions, in the compact form that the page plays."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from kinesic.models.messages import ActionEnd
from kinesic.models.model import Model
from kinesic.models.progress import Progress
from kinesic.models.recognizer import Recognizer
from kinesic.models.tracking.sightings import usable_bodies
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Break, Entry, Frame, Recording

# About twenty minutes of one person.
MAX_SKELETONS = 36_000
_LONGEST_GAP_S = 1.0


def playback(path: Path, shown_as: str, model: Model | None, progress: Progress) -> bytes:
    """JSON of `frames` in the common skeleton and, with a model, `actions`."""
    try:
        recording = open_recording(path)
        entries = list(_on_one_clock(recording))
    except RecordingError as error:
        raise RecordingError(str(error).replace(str(path), shown_as)) from None
    frames, messages = [entry for entry in entries if isinstance(entry, Frame)], []
    if model:
        recognizer, frames = Recognizer(model), []
        for entry in [*entries, Break()]:
            if isinstance(entry, Frame):
                messages += recognizer.update(entry, windows=False)
                frames.append(recognizer.with_known_ids(entry))
            elif isinstance(entry, Break):
                messages += recognizer.finish()
    played = {
        "frames": [_shown(frame) for frame in frames],
        "actions": [message for message in messages if isinstance(message, ActionEnd)],
        "assumptions": recording.assumptions,
    }
    return to_json(played, inf_nan_mode="null")


def _on_one_clock(recording: Recording) -> Iterator[Entry]:
    """From 0 and always forward, so that it can be scrubbed. Long gaps shrink, but stay gaps."""
    shift_s, last_s, skeletons = 0.0, None, 0
    for entry in recording:
        if isinstance(entry, Frame):
            if last_s is None:
                shift_s = -entry.time_s
            elif not 0 <= entry.time_s - last_s <= _LONGEST_GAP_S:
                shift_s += last_s + _LONGEST_GAP_S - entry.time_s
            last_s, skeletons = entry.time_s, skeletons + max(1, len(entry.bodies))
            if skeletons > MAX_SKELETONS:
                raise RecordingError(
                    f"the page plays up to {MAX_SKELETONS:,} skeletons: use `kinesic recognize`"
                )
            entry = replace(entry, time_s=entry.time_s + shift_s)
        yield entry
    if last_s is None:
        raise RecordingError("the recording has no frames")


def _shown(frame: Frame) -> dict[str, Any]:
    bodies = [
        {"id": name, "joints": seen.joints.round(3).tolist()}
        for name, seen in usable_bodies(frame).items()
    ]
    return {"t": round(frame.time_s, 3), "bodies": bodies, "floor": frame.floor}
