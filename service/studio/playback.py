"""A whole recording with its actions, in the compact form that the page plays."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import chain
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from kinesic.models.messages import ActionEnd, Presence, Recognition
from kinesic.models.model import Model
from kinesic.models.progress import Progress
from kinesic.models.recognizer import Recognizer
from kinesic.models.tracking.sightings import usable_bodies
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Break, Frame, Label
from kinesic.service.settings import Settings

# About twenty minutes of one person.
MAX_SKELETONS = 36_000
_LONGEST_GAP_S = 1.0


class _Playback:
    """The recording's own times may leap, so each also gets a time `at` which the page plays it.

    That runs from 0 and always forward, so that it can be scrubbed.
    """

    def __init__(self) -> None:
        self.frames: list[dict[str, Any]] = []
        self.actions: list[dict[str, Any]] = []
        self._players: dict[str, int] = {}
        self._last_s: float | None = None
        self._at_s = 0.0
        self._skeletons = 0

    def recognize(self, entries: Iterable[Frame | Break], recognizer: Recognizer) -> None:
        for entry in chain(entries, [Break()]):
            if isinstance(entry, Frame):
                self._note(recognizer.update(entry, windows=False))
                self.show(recognizer.with_known_ids(entry))
            else:
                self._note(recognizer.finish())

    def _note(self, messages: list[Recognition]) -> None:
        """Before the frame that caused them is shown: what a leap ends lies on the old clock."""
        for message in messages:
            if isinstance(message, ActionEnd):
                shift_s = self._at_s - (self._last_s or 0)
                played = {"from": message.start + shift_s, "to": message.end + shift_s}
                self.actions.append(asdict(message) | played)
            elif isinstance(message, Presence) and message.state == "entered":
                self._players[message.body] = message.player
            elif isinstance(message, Presence):
                del self._players[message.body]

    def show(self, frame: Frame) -> None:
        self._skeletons += max(1, len(frame.bodies))
        if self._skeletons > MAX_SKELETONS:
            raise RecordingError(
                f"the page plays up to {MAX_SKELETONS:,} skeletons: use `kinesic recognize`"
            )
        step_s = 0 if self._last_s is None else frame.time_s - self._last_s
        self._at_s += step_s if 0 <= step_s <= _LONGEST_GAP_S else _LONGEST_GAP_S
        self._last_s = frame.time_s
        bodies = [
            {"id": name, "player": self._players.get(name), "joints": seen.joints.round(3).tolist()}
            for name, seen in usable_bodies(frame).items()
        ]
        times = {"t": frame.time_s, "at": round(self._at_s, 3)}
        self.frames.append({**times, "bodies": bodies, "floor": frame.floor})


def playback(
    path: Path, data: bytes | None, model: Model | None, settings: Settings, progress: Progress
) -> bytes:
    """JSON of `frames` and, with a model, of the `actions` that `kinesic recognize` would find."""
    played = _Playback()
    with _warnings() as records:
        recording = open_recording(path, data=data)
        entries = (entry for entry in recording if not isinstance(entry, Label))
        if model:
            played.recognize(entries, settings.recognizer(model))
        else:
            for frame in (entry for entry in entries if isinstance(entry, Frame)):
                played.show(frame)
        warnings = list(dict.fromkeys(record.getMessage() for record in records))
    if not played.frames:
        raise RecordingError(f"{path}: the recording has no frames")
    about = {"assumptions": recording.assumptions, "warnings": warnings}
    return to_json(
        {"frames": played.frames, "actions": played.actions, **about}, inf_nan_mode="null"
    )


@contextmanager
def _warnings() -> Iterator[list[logging.LogRecord]]:
    """What readers say on the command line."""
    handler, logger = BufferingHandler(capacity=1000), logging.getLogger("kinesic.sensors")
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
