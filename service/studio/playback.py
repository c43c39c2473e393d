"""Convert a recording and its recognised actions to the compact JSON that the page plays."""

import logging
from collections import deque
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
from kinesic.models.recognizer import Job, Recognized, recognize_together
from kinesic.models.takes.identities import Identities
from kinesic.models.tracking.sightings import Sighting, sightings_in
from kinesic.sensors.camera import video
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Break, Entry, Frame, Label, in_batches
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import Progress
from kinesic.service.settings import Settings
from kinesic.service.studio.playback_clock import PlaybackClock

# About twenty minutes of one person.
MAX_SKELETONS = 36_000


def size_limited(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Yield the entries, but raise once they exceed `MAX_SKELETONS` skeletons."""
    skeletons = 0
    for entry in entries:
        if isinstance(entry, Frame):
            skeletons += max(1, len(entry.bodies))
        if skeletons > MAX_SKELETONS:
            raise RecordingError(
                f"the page plays up to {MAX_SKELETONS:,} skeletons: use `kinesic recognize`"
            )
        yield entry


class _Playback:
    """Collects a recording's frames, actions and labels for the page.

    Each frame gets its playback time as `at`, and each action and label as `from` and `to`.
    """

    def __init__(self, model: Model | None, settings: Settings) -> None:
        self.frames: list[dict[str, Any]] = []
        self.actions: list[dict[str, Any]] = []
        self.people: dict[str, int] = {}
        self._recognizer = model and settings.recognizer(model)
        self._labels: list[tuple[Label, int]] = []
        self._players: dict[str, int] = {}
        self._clock = PlaybackClock()
        self._identities = Identities()

    def see(self, entries: list[Entry]) -> None:
        played = [entry for entry in entries if not isinstance(entry, Label)]
        jobs = [Job(self._recognizer, entry) for entry in played] if self._recognizer else []
        results = deque(recognize_together(jobs) if jobs else [Recognized([], {})] * len(played))
        sightings = sightings_in(entry for entry in played if isinstance(entry, Frame))
        for entry in entries:
            if isinstance(entry, Label):
                self._labels.append((entry, self._clock.stretch))
                continue
            messages, known_ids = results.popleft()
            self._add_messages(messages)
            if isinstance(entry, Frame):
                self._add_frame(entry, next(sightings), known_ids)

    def labels(self) -> list[dict[str, Any]]:
        """The recording's own labels, in playback time and with the tracker's body names."""
        labels = []
        for label, stretch in self._labels:
            span = self._span(label.start_s, label.end_s, stretch)
            body = label.body and self._identities.name_of(label.body, span["from"], span["to"])
            labels.append({"label": label.name, "body": body, **span})
        return labels

    def _span(self, start_s: float, end_s: float, near: int) -> dict[str, float]:
        """Convert a span to playback time, preferring the clock's stretch number `near`."""
        from_s, stretch = self._clock.played(start_s, near)
        return {"from": from_s, "to": max(from_s, self._clock.played(end_s, stretch)[0])}

    def _add_messages(self, messages: list[Recognition]) -> None:
        """Record the actions that ended, and the people who entered or left.

        Call it before adding the frame that caused the messages: an action that is ended by a jump
        in time belongs to the stretch before the jump.
        """
        for message in messages:
            if isinstance(message, ActionEnd):
                played = self._span(message.start, message.end, self._clock.stretch)
                self.actions.append(asdict(message) | played)
            elif isinstance(message, Presence) and message.state == "entered":
                self._players[message.body] = self.people[message.body] = message.player
            elif isinstance(message, Presence):
                del self._players[message.body]

    def _add_frame(
        self, frame: Frame, sightings: dict[str, Sighting], known_ids: dict[str, str]
    ) -> None:
        names = {body.id: known_ids.get(body.id, body.id) for body in frame.bodies}
        bodies = [
            {
                "id": names[body],
                "player": self._players.get(names[body]),
                "joints": seen.joints.round(3).tolist(),
                "guessed": seen.guessed.nonzero()[0].tolist(),
            }
            for body, seen in sightings.items()
        ]
        times = {"t": frame.time_s, "at": round(self._clock.see(frame.time_s), 3)}
        self._identities.see(times["at"], names.items())
        self.frames.append({**times, "bodies": bodies, "floor": frame.floor, "view": frame.view})


def playback(
    path: Path,
    data: bytes | None,
    model: Model | None,
    settings: Settings,
    progress: Progress,
    mirrored: bool = False,
) -> bytes:
    """Return JSON with a recording's `frames` and, given a model, its `actions`.

    The actions are those that `kinesic recognize` would find. For a video, `converted` holds its
    skeletons as a recording, which is far quicker to read again.
    """
    played = _Playback(model, settings)
    converted = None
    options = ReadOptions(
        mirrored=mirrored, pose_models=settings.pose_models, progress=lambda: nullcontext(progress)
    )
    with _captured_warnings() as records:
        recording = open_recording(path, options, data)
        if recording.format == video.FORMAT:
            recording = replace(recording, read=list(size_limited(recording)).__iter__)
            converted = "".join(f"{to_line(item)}\n" for item in (recording.header, *recording))
        for batch in in_batches(chain(size_limited(recording), [Break()])):
            played.see(batch)
        warnings = list(dict.fromkeys(record.getMessage() for record in records))
    if not played.frames:
        raise RecordingError(f"{path}: the recording has no frames")
    people = [{"body": body, "player": player} for body, player in played.people.items()]
    content = {
        "frames": played.frames,
        "actions": played.actions,
        "labels": played.labels(),
        "people": people,
        "assumptions": recording.assumptions,
        "warnings": warnings,
        "converted": converted,
    }
    return to_json(content, inf_nan_mode="null")


@contextmanager
def _captured_warnings() -> Iterator[list[logging.LogRecord]]:
    """Capture the warnings that the file readers log, so that the page can show them."""
    handler, logger = BufferingHandler(capacity=1000), logging.getLogger("kinesic.sensors")
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
