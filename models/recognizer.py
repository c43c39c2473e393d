"""Frames in, messages out. Live input, replay and scoring all take this one path."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from typing import Literal

import numpy as np

from kinesic.models.events.reporting import Reporter
from kinesic.models.interaction.following import Pointers, Repetitions
from kinesic.models.messages import Recognition
from kinesic.models.model import DEFAULT_SENSITIVITY, Model
from kinesic.models.scoring.live import LiveWindows
from kinesic.models.tracking.track import Track
from kinesic.models.tracking.tracker import MAX_PLAYERS, Hop, Step, TrackChange, Tracker
from kinesic.models.tracking.zone import Zone
from kinesic.sensors.frames import Break, Entry, Frame

Extra = Literal["pointer", "repetition"]
FOLLOWERS: dict[Extra, type[Pointers | Repetitions]] = {
    "pointer": Pointers,
    "repetition": Repetitions,
}


class Recognizer:
    """Recognises the actions of everyone in one stream. It has no clock, thread or I/O.

        recognizer = Recognizer(load_model("everyday"))
        for frame in frames:
            for message in recognizer.update(frame):
                print(message)
        print(recognizer.finish())

    `sensitivity` runs from 0 (fewest false events) to 1 (fewest misses), and `sensitivities` gives
    some labels their own. With `only`, other labels still compete but give no message. People
    outside `zone` are ignored, and so are those beyond `max_players` until a place is free.
    """

    def __init__(
        self,
        model: Model,
        stream: str = "default",
        sensitivity: float = DEFAULT_SENSITIVITY,
        max_players: int = MAX_PLAYERS,
        zone: Zone | None = None,
        *,
        sensitivities: Mapping[str, float] | None = None,
        only: Collection[str] = (),
    ) -> None:
        self._model = model
        self._stream = stream
        self._thresholds = model.thresholds(sensitivity, sensitivities)
        self._only = only
        self._tracker = Tracker(max_players, zone)
        self._windows = LiveWindows(max_players, model)
        self._followers: dict[Extra, Pointers | Repetitions] = {}
        self._reporters: dict[Track, Reporter] = {}

    def update(
        self, frame: Frame, windows: bool = True, extras: Collection[Extra] = ()
    ) -> list[Recognition]:
        """Without `windows`, no `Window` messages are made. All the others are the same.

        Once a type has been among the `extras`, its messages are made from then on.
        """
        for kind in extras:
            if kind not in self._followers:
                self._followers[kind] = FOLLOWERS[kind](self._stream)
        messages = list(self._messages(self._tracker.update(frame), windows))
        for follower in self._followers.values():
            messages += follower.update(frame, self._tracker)
        return messages

    def finish(self) -> list[Recognition]:
        """End all open actions and forget everyone. The recogniser can then be used again."""
        return list(self._messages(self._tracker.finish()))

    def run(
        self, entries: Iterable[Entry], windows: bool = True, extras: Collection[Extra] = ()
    ) -> Iterator[Recognition]:
        """All the messages for a whole recording."""
        for entry in chain(entries, [Break()]):
            if isinstance(entry, Frame):
                yield from self.update(entry, windows, extras)
            elif isinstance(entry, Break):
                yield from self.finish()

    def with_known_ids(self, frame: Frame) -> Frame:
        """The frame that was last given, with the ids that the messages use for its bodies."""
        return self._tracker.with_known_ids(frame)

    def _messages(self, steps: Iterable[Step], windows: bool = True) -> Iterator[Recognition]:
        for step in steps:
            yield from self._hop(step, windows) if isinstance(step, Hop) else self._change(step)

    def _change(self, change: TrackChange) -> Iterator[Recognition]:
        state, track, time_s = change
        if state in ("entered", "resumed"):
            self._windows.restart(track.slot)
            reporter = Reporter(self._model, self._thresholds, self._stream, track, self._only)
            self._reporters[track] = reporter
        else:
            reporter = self._reporters.pop(track)
            yield from reporter.end_actions(time_s)
            for follower in self._followers.values():
                yield from follower.change(change)
        if state in ("entered", "left"):
            yield reporter.presence(time_s, entered=state == "entered")

    def _hop(self, hop: Hop, windows: bool) -> Iterator[Recognition]:
        slots = np.array([track.slot for track in hop.joints])
        features = self._windows.push(slots, np.array([*hop.joints.values()]), hop.floor_up)
        scores = self._model.scores(features)
        best = scores.max(axis=1)
        confidences = self._model.confidences(best).tolist() if windows else []
        phases = self._windows.phases() if windows else []
        for index, track in enumerate(hop.joints):
            reporter, own, own_best = self._reporters[track], scores[index], best[index].tolist()
            if windows:
                chances = [part if part is None else part[index] for part in phases]
                yield reporter.window(hop, chances, own, own_best, confidences[index])
            yield from reporter.actions(hop, own, own_best)
