"""Frames in, messages out. Live input, replay and scoring all take this one path."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple

from kinesic.models.engine import Engine, ScoredHops
from kinesic.models.events.reporting import Reporter
from kinesic.models.heads.head import DEFAULT_SENSITIVITY
from kinesic.models.interaction.pointer import HandPointer
from kinesic.models.interaction.repetitions import Repetitions
from kinesic.models.messages import Presence, Recognition
from kinesic.models.model import Model
from kinesic.models.tracking.room import Zone
from kinesic.models.tracking.track import TrackChange, TrackedFrame
from kinesic.models.tracking.tracker import MAX_PLAYERS, Tracker, track_together
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Break, Entry, Frame, in_batches

Extra = Literal["pointer", "repetition"]
# For each optional message type, the class that makes those messages for one person.
FOLLOWERS: dict[Extra, type[HandPointer | Repetitions]] = {
    "pointer": HandPointer,
    "repetition": Repetitions,
}


class Job(NamedTuple):
    """One entry for one recogniser, and which optional messages to make of it."""

    recognizer: "Recognizer"
    entry: Frame | Break
    windows: bool = False
    extras: Collection[Extra] = ()


class _Player:
    """What a recogniser keeps of one person. The reporter starts afresh after a tracking fault."""

    def __init__(self, reporter: Reporter) -> None:
        self.reporter = reporter
        self.followers = {kind: follower() for kind, follower in FOLLOWERS.items()}


class Recognizer:
    """Recognises the actions of everyone in one stream. It has no clock, thread or I/O.

        recognizer = Recognizer(load_model("everyday"))
        for frame in frames:
            for message in recognizer.update(frame):
                print(message)
        print(recognizer.finish())

    `sensitivity` runs from 0 (fewest false events) to 1 (fewest misses), and `sensitivities` sets
    it for single labels. With `only`, other labels still compete but give no message. People
    outside `zone` are ignored, and so are those beyond `max_players` until a place is free.
    Recognisers that share an `engine` of their model can be given to `recognize_together`.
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
        engine: Engine | None = None,
    ) -> None:
        if unknown := {*only, *(sensitivities or ())} - set(model.labels):
            known = ", ".join(model.labels)
            raise KinesicError(f"{model.name} has no label {min(unknown)!r}. It has {known}")
        self.tracker = Tracker(max_players, zone, stream)
        self.engine = engine or Engine(model)
        self._model, self._only = model, only
        self._sensitivities = dict.fromkeys(model.labels, sensitivity) | dict(sensitivities or {})
        self._players: dict[int, _Player] = {}
        self._extras: Collection[Extra] = ()

    def update(
        self, frame: Frame, windows: bool = True, extras: Collection[Extra] = ()
    ) -> list[Recognition]:
        """The messages for one more frame. `windows` and `extras` change none of the others."""
        return recognize_together([Job(self, frame, windows, extras)])[0]

    def finish(self) -> list[Recognition]:
        """End all open actions and forget everyone. The recogniser can then be used again."""
        return recognize_together([Job(self, Break())])[0]

    def run(
        self, entries: Iterable[Entry], windows: bool = True, extras: Collection[Extra] = ()
    ) -> Iterator[Recognition]:
        """All the messages for a whole recording.

        A recording or a list is read ahead, which is several times quicker. An iterator is not,
        because it may be waiting for a live sensor.
        """
        for batch in in_batches(chain(entries, [Break()]), not isinstance(entries, Iterator)):
            jobs = [Job(self, entry, windows, extras) for entry in batch]
            yield from chain.from_iterable(recognize_together(jobs))

    def report(self, frame: TrackedFrame, scored: ScoredHops, windows: bool) -> list[Recognition]:
        """The messages about who came and went, and about the hops that an engine has scored."""
        messages: list[Recognition] = []
        for change in frame.changes:
            messages += self._change(change)
        for hop in frame.hops:
            reporter = self._players[hop.track.player].reporter
            if windows:
                messages.append(reporter.window(frame.time_s, hop, scored[hop]))
            messages += reporter.actions(frame.time_s, hop, scored[hop])
        return messages

    def follow(
        self, frame: TrackedFrame, measured: Mapping[Extra, Iterator[Any]]
    ) -> list[Recognition]:
        """A frame's pointer and repetition messages. `measured` yields each person's input."""
        for kind in self._extras:
            if kind not in measured:  # Nobody wants these any more, so what is open is dropped.
                for player in self._players.values():
                    player.followers[kind].finish(player.reporter.track, frame.time_s)
        self._extras = measured.keys()
        messages: list[Recognition] = []
        for kind, values in measured.items():
            for track in frame.seen:
                follower = self._players[track.player].followers[kind]
                messages += follower.update(track, frame, next(values))
        return messages

    def _change(self, change: TrackChange) -> Iterator[Recognition]:
        state, track, time_s = change
        if not change.is_an_end:
            reporter = Reporter(self._model, self._sensitivities, self._only, track)
            if track.player in self._players:
                self._players[track.player].reporter = reporter
            else:
                self._players[track.player] = _Player(reporter)
        elif player := self._players.get(track.player):  # A step that raised may have left none.
            for follower in player.followers.values():
                yield from follower.finish(track, time_s)
            yield from player.reporter.finish(time_s)
            if state == "left":
                del self._players[track.player]
        if state == "entered" or state == "left":
            yield Presence(**track.origin(time_s), state=state)


def recognize_together(jobs: Sequence[Job]) -> list[list[Recognition]]:
    """Each job's messages, with the array work done for all at once. They must share an engine.

    The jobs may be one frame each of many streams, or many frames of one.
    """
    frames = track_together([(job.recognizer.tracker, job.entry) for job in jobs])
    scored = jobs[0].recognizer.engine.score(frames, detailed=any(job.windows for job in jobs))
    measured: dict[Extra, Iterator[Any]] = {}
    for kind, follower in FOLLOWERS.items():
        wanted = (frame for job, frame in zip(jobs, frames, strict=True) if kind in job.extras)
        sightings = [seen for frame in wanted for seen in frame.seen.values()]
        measured[kind] = iter(follower.measure(sightings) if sightings else ())
    return [
        job.recognizer.report(frame, scored, job.windows)
        + job.recognizer.follow(frame, {kind: measured[kind] for kind in job.extras})
        for job, frame in zip(jobs, frames, strict=True)
    ]
