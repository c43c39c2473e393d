"""A whole recording with its actions, in the compact form that the page plays."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, replace
from itertools import chain
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from kinesic.models.messages import ActionEnd, Presence, Recognition
from kinesic.models.model import Model
from kinesic.models.recognizer import Recognizer
from kinesic.models.takes.identities import Identities
from kinesic.models.tracking.sightings import sightings_in
from kinesic.sensors.camera import video
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Break, Entry, Frame, Label
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import Progress
from kinesic.service.settings import Settings
from kinesic.service.studio.playback_clock import PlaybackClock

# About twenty minutes of one person.
MAX_SKELETONS = 36_000


def limited(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries, but a refusal as soon as there are more skeletons than the page takes."""
    skeletons = 0
    for entry in entries:
        skeletons += max(1, len(entry.bodies)) if isinstance(entry, Frame) else 0
        if skeletons > MAX_SKELETONS:
            raise RecordingError(
                f"the page plays up to {MAX_SKELETONS:,} skeletons: use `kinesic recognize`"
            )
        yield entry


class _Playback:
    """Each frame also has the time `at` which the page plays it, and each span `from` and `to`."""

    def __init__(self, recognizer: Recognizer | None) -> None:
        self.frames: list[dict[str, Any]] = []
        self.actions: list[dict[str, Any]] = []
        self.people: dict[str, int] = {}
        self._recognizer = recognizer
        self._labels: list[tuple[Label, int]] = []
        self._players: dict[str, int] = {}
        self._clock = PlaybackClock()
        self._identities = Identities()

    def see(self, entry: Entry) -> None:
        if isinstance(entry, Label):
            self._labels.append((entry, self._clock.stretch))
        elif not self._recognizer:
            self._show(entry)
        elif isinstance(entry, Frame):
            self._note(self._recognizer.update(entry, windows=False))
            self._show(named := self._recognizer.tracker.with_known_ids(entry))
            pairs = zip(entry.bodies, named.bodies, strict=True)
            self._identities.see(self.frames[-1]["at"], ((a.id, b.id) for a, b in pairs))
        else:
            self._note(self._recognizer.finish())

    def labels(self) -> list[dict[str, Any]]:
        labels = []
        for label, stretch in self._labels:
            span = self._span(label.start_s, label.end_s, stretch)
            body = label.body and self._identities.name_of(label.body, span["from"], span["to"])
            labels.append({"label": label.name, "body": body, **span})
        return labels

    def _span(self, start_s: float, end_s: float, near: int) -> dict[str, float]:
        from_s, stretch = self._clock.played(start_s, near)
        return {"from": from_s, "to": max(from_s, self._clock.played(end_s, stretch)[0])}

    def _note(self, messages: list[Recognition]) -> None:
        """Before the frame that caused them is shown: what a leap ends lies on the old clock."""
        for message in messages:
            if isinstance(message, ActionEnd):
                played = self._span(message.start, message.end, self._clock.stretch)
                self.actions.append(asdict(message) | played)
            elif isinstance(message, Presence) and message.state == "entered":
                self._players[message.body] = self.people[message.body] = message.player
            elif isinstance(message, Presence):
                del self._players[message.body]

    def _show(self, frame: Frame | Break) -> None:
        if isinstance(frame, Break):
            return
        bodies = [
            {"id": name, "player": self._players.get(name), "joints": seen.joints.round(3).tolist()}
            for name, seen in next(sightings_in([frame])).items()
        ]
        times = {"t": frame.time_s, "at": round(self._clock.see(frame.time_s), 3)}
        self.frames.append({**times, "bodies": bodies, "floor": frame.floor})


def playback(
    path: Path,
    data: bytes | None,
    model: Model | None,
    settings: Settings,
    progress: Progress,
    mirrored: bool = False,
) -> bytes:
    """JSON of `frames` and, with a model, of the `actions` that `kinesic recognize` would find.

    For a video, `converted` is its skeletons as a recording, which is far quicker to read again.
    """
    played, converted = _Playback(settings.recognizer(model) if model else None), None
    options = ReadOptions(
        mirrored=mirrored, pose_models=settings.pose_models, progress=lambda: nullcontext(progress)
    )
    with _warnings() as records:
        recording = open_recording(path, options, data)
        if recording.format == video.FORMAT:
            recording = replace(recording, read=list(limited(recording)).__iter__)
            converted = "".join(f"{to_line(x)}\n" for x in (recording.header, *recording))
        for entry in chain(limited(recording), [Break()]):
            played.see(entry)
        warnings = list(dict.fromkeys(record.getMessage() for record in records))
    if not played.frames:
        raise RecordingError(f"{path}: the recording has no frames")
    people = [{"body": body, "player": player} for body, player in played.people.items()]
    about: dict[str, object] = {"labels": played.labels(), "people": people}
    about |= {"assumptions": recording.assumptions, "warnings": warnings, "converted": converted}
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
