"""The recogniser, which turns frames into messages for live input, replay and scoring alike."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, NamedTuple, get_args

from numpy.typing import ArrayLike

from kinesic.models.engine import HOPS_A_STEP, Engine, ScoredHops
from kinesic.models.events.reporting import Reporter
from kinesic.models.heads.head import DEFAULT_SENSITIVITY
from kinesic.models.interaction.pointer import HandPointer
from kinesic.models.interaction.poses import POSES, Poses
from kinesic.models.interaction.repetitions import Repetitions
from kinesic.models.messages import Presence, Recognition
from kinesic.models.model import Model
from kinesic.models.spelling import spelled_as
from kinesic.models.tracking.room import Zone
from kinesic.models.tracking.sightings import Sighting
from kinesic.models.tracking.track import TrackChange, TrackedFrame, measure_everyone
from kinesic.models.tracking.tracker import MAX_PLAYERS, Tracker, track_together
from kinesic.sensors.checks.plausibility import Plausibility
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Break, Entry, Frame, frame_of, frames_and_breaks, in_batches

Extra = Literal["pointer", "select", "pose", "repetition"]
EXTRAS: tuple[Extra, ...] = get_args(Extra)
# A follower makes the `Extra` messages in its `types` from one person's joints, with no model.
Follower = HandPointer | Poses | Repetitions
_FOLLOWER_KINDS: tuple[type[Follower], ...] = (HandPointer, Poses, Repetitions)
_Measurements = dict[type[Follower], dict[Sighting, Any]]

logger = logging.getLogger(__name__)


def poses_beside(model: Model) -> list[str]:
    """The names of the built-in poses, without any that is also a label of the model."""
    return [name for name in POSES if name not in model.labels]


class Job(NamedTuple):
    """One entry for one recogniser, and which optional messages to make of it."""

    recognizer: "Recognizer"
    entry: Frame | Break
    windows: bool = False
    extras: Collection[Extra] = ()


class Recognized(NamedTuple):
    """One job's messages, and its frame's `TrackedFrame.known_ids`."""

    messages: list[Recognition]
    known_ids: dict[str, str]


@dataclass
class _Player:
    """A recogniser's state for one person. The reporter starts afresh after a tracking fault."""

    reporter: Reporter
    followers: dict[type[Follower], Follower]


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
    With `nearest`, the places go to those nearest the sensor. `poses` announces poses such as
    `t_pose` as actions too. With `dwell_s`, a pointer that rests for so long selects. Recognisers
    that share an `engine` of their model can be given to `recognize_together`.
    """

    def __init__(
        self,
        model: Model,
        stream: str = "default",
        sensitivity: float = DEFAULT_SENSITIVITY,
        max_players: int = MAX_PLAYERS,
        zone: Zone | None = None,
        *,
        nearest: bool = False,
        sensitivities: Mapping[str, float] | None = None,
        only: Collection[str] = (),
        poses: bool = False,
        dwell_s: float | None = None,
        engine: Engine | None = None,
    ) -> None:
        pose_labels = poses_beside(model) if poses else []
        only = [spelled_as(name, [*model.labels, *pose_labels]) for name in only]
        levels = {spelled_as(name, model.labels): x for name, x in (sensitivities or {}).items()}
        named = {*levels, *(label for label in only if label not in pose_labels)}
        if unknown := named - set(model.labels):
            known = ", ".join(model.labels)
            raise KinesicError(f"{model.name} has no label {min(unknown)!r}. It has {known}")
        self.tracker = Tracker(max_players, zone, stream, nearest)
        self.engine = engine or Engine(model)
        self._model, self._only = model, only
        self._sensitivities = dict.fromkeys(model.labels, sensitivity) | levels
        self._players: dict[int, _Player] = {}
        self._poses = [name for name in pose_labels if name in only or not only]
        self._dwell_s = dwell_s
        self._running_followers: Collection[type[Follower]] = ()
        self._plausibility = Plausibility()

    def update(
        self, frame: Frame, windows: bool = True, extras: Collection[Extra] = ()
    ) -> list[Recognition]:
        """Process one frame, and return its messages.

        `windows` and `extras` add optional messages, and change none of the others.
        """
        return recognize_together([Job(self, frame, windows, extras)])[0].messages

    def update_joints(
        self,
        t: float,
        joints: ArrayLike | Mapping[Any, ArrayLike],
        layout: str = "kinect-v2",
        *,
        windows: bool = True,
        extras: Collection[Extra] = (),
    ) -> list[Recognition]:
        """`update`, for one person's array `(joints, 3)` or for a mapping of ids to arrays.

        `t` is in seconds, and the joints are in metres and in the order of the `layout`. Input
        that cannot be right, such as milliseconds or millimetres, is logged as a warning.
        """
        frame = frame_of(t, joints if isinstance(joints, Mapping) else {"1": joints}, layout)
        if self._plausibility.see(frame):
            logger.warning("Warning: %s.", self._plausibility.finding)
        return self.update(frame, windows, extras)

    def finish(self) -> list[Recognition]:
        """End all open actions and forget everyone. The recogniser can then be used again."""
        return recognize_together([Job(self, Break())])[0].messages

    def run(
        self, entries: Iterable[Entry], windows: bool = True, extras: Collection[Extra] = ()
    ) -> Iterator[Recognition]:
        """All the messages for a whole recording.

        A recording or a list is read ahead, which is several times quicker. An iterator is not,
        because it may be waiting for a live sensor.
        """
        size = 1 if isinstance(entries, Iterator) else HOPS_A_STEP * 2
        for batch in in_batches(frames_and_breaks(entries), size):
            jobs = [Job(self, entry, windows, extras) for entry in batch]
            yield from chain.from_iterable(result.messages for result in recognize_together(jobs))

    def report(self, frame: TrackedFrame, scored: ScoredHops, windows: bool) -> list[Recognition]:
        """The messages about who came and went, and about the hops that an engine has scored."""
        messages: list[Recognition] = []
        for change in frame.changes:
            messages += self._apply_track_change(change)
        for hop in frame.hops:
            reporter = self._players[hop.track.player].reporter
            if windows:
                messages.append(reporter.window(frame.time_s, hop, scored[hop]))
            messages += reporter.actions(frame.time_s, hop, scored[hop])
        return messages

    def followers_for(self, extras: Collection[Extra]) -> list[type[Follower]]:
        """The classes of follower that are needed to make these optional messages."""
        wanted = [*extras, "pose"] if self._poses else extras
        return [kind for kind in _FOLLOWER_KINDS if wanted and any(x in wanted for x in kind.types)]

    def follow(
        self, frame: TrackedFrame, kinds: Collection[type[Follower]], measured: _Measurements
    ) -> list[Recognition]:
        """A frame's messages from these kinds of follower."""
        for kind in self._running_followers:
            if kind not in kinds:  # Nobody wants these any more, so what is open is dropped.
                for player in self._players.values():
                    player.followers[kind].finish(player.reporter.track, frame.time_s)
        self._running_followers = kinds
        messages: list[Recognition] = []
        for kind in kinds:
            for track, seen in frame.seen.items():
                follower = self._players[track.player].followers[kind]
                messages += follower.update(track, frame, measured[kind][seen])
        return messages

    def _apply_track_change(self, change: TrackChange) -> Iterator[Recognition]:
        state, track, time_s = change
        if not change.is_an_end:
            reporter = Reporter(self._model, self._sensitivities, self._only, track)
            if track.player in self._players:
                self._players[track.player].reporter = reporter
            else:
                followers = HandPointer(self._dwell_s), Poses(self._poses), Repetitions()
                self._players[track.player] = _Player(reporter, {type(x): x for x in followers})
        elif player := self._players.get(track.player):  # A step that raised may have left none.
            for follower in player.followers.values():
                yield from follower.finish(track, time_s)
            yield from player.reporter.finish(time_s)
            if state == "left":
                del self._players[track.player]
        if state == "entered" or state == "left":
            yield Presence(**track.origin(time_s), state=state)


def recognize_together(jobs: Sequence[Job]) -> list[Recognized]:
    """Each job's result, with the array work done for all at once. They must share an engine.

    The jobs may be one frame each of many streams, or many frames of one.
    """
    frames = track_together([(job.recognizer.tracker, job.entry) for job in jobs])
    scored = jobs[0].recognizer.engine.score(frames, detailed=any(job.windows for job in jobs))
    running = [job.recognizer.followers_for(job.extras) for job in jobs]
    measured: _Measurements = {}
    for kind in set(chain.from_iterable(running)):
        wanted = [frame for frame, kinds in zip(frames, running, strict=True) if kind in kinds]
        measured[kind] = measure_everyone(wanted, kind.measure)
    results = []
    for job, frame, kinds in zip(jobs, frames, running, strict=True):
        messages = job.recognizer.report(frame, scored, job.windows)
        messages += job.recognizer.follow(frame, kinds, measured)
        if kinds and isinstance(job.entry, Frame):
            messages = [x for x in messages if x.type in job.extras or x.type not in EXTRAS]
        results.append(Recognized(messages, frame.known_ids))
    return results
