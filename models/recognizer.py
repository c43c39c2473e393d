"""Frames in, messages out. Live input, replay and scoring all take this one path."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from kinesic.models.events.reporting import Reporter
from kinesic.models.interaction.following import Pointers, Repetitions
from kinesic.models.messages import Recognition
from kinesic.models.model import DEFAULT_SENSITIVITY, Model
from kinesic.models.scoring.live import BodyMemory, LiveHop
from kinesic.models.tracking.track import Track
from kinesic.models.tracking.tracker import MAX_PLAYERS, Hop, Step, TrackChange, Tracker
from kinesic.models.tracking.zone import Zone
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Break, Entry, Frame

Extra = Literal["pointer", "repetition"]
FOLLOWERS: dict[Extra, type[Pointers | Repetitions]] = {
    "pointer": Pointers,
    "repetition": Repetitions,
}


class _Player(NamedTuple):
    memory: BodyMemory
    reporter: Reporter


class _Due(NamedTuple):
    """One body's part in a hop. Its messages go to `ready`."""

    player: _Player
    hop: Hop
    joints: Floats
    wants_window: bool
    ready: list[Recognition]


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
        self._wants_windows = True
        self._followers: dict[Extra, Pointers | Repetitions] = {}
        self._players: dict[Track, _Player] = {}
        # What has been tracked but not yet scored, and the messages that are ready.
        self._steps: deque[Step | Recognition] = deque()
        self._ready: list[Recognition] = []

    def update(
        self, frame: Frame, windows: bool = True, extras: Collection[Extra] = ()
    ) -> list[Recognition]:
        """Without `windows`, no `Window` messages are made. All the others are the same.

        Once a type has been among the `extras`, its messages are made from then on.
        """
        self.take(frame, windows, extras)
        return self._all_messages()

    def finish(self) -> list[Recognition]:
        """End all open actions and forget everyone. The recogniser can then be used again."""
        self._queue(self._tracker.finish())
        return self._all_messages()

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

    def take(self, frame: Frame, windows: bool = True, extras: Collection[Extra] = ()) -> None:
        """As `update`, but its hops are left for `hop_together`, and its messages for `collect`."""
        for kind in extras:
            if kind not in self._followers:
                self._followers[kind] = FOLLOWERS[kind](self._stream)
        self._wants_windows = windows
        self._queue(self._tracker.update(frame))
        for follower in self._followers.values():
            self._steps += follower.update(frame, self._tracker)
        self._advance()

    @property
    def bodies_due(self) -> int:
        """How many are in the next hop that waits to be scored."""
        return len(self._steps[0].joints) if self._steps and isinstance(self._steps[0], Hop) else 0

    def collect(self) -> list[Recognition]:
        messages, self._ready = self._ready, []
        return messages

    def _all_messages(self) -> list[Recognition]:
        self._advance()
        while self._steps:
            hop_together([self])
        return self.collect()

    def _queue(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if isinstance(step, TrackChange):
                for follower in self._followers.values():
                    self._steps += follower.change(step)
            self._steps.append(step)

    def _advance(self) -> None:
        """Up to the next hop."""
        while self._steps and not isinstance(step := self._steps[0], Hop):
            self._steps.popleft()
            self._ready += self._change(step) if isinstance(step, TrackChange) else [step]

    def _change(self, change: TrackChange) -> Iterator[Recognition]:
        state, track, time_s = change
        if state in ("entered", "resumed"):
            reporter = Reporter(self._model, self._thresholds, self._stream, track, self._only)
            self._players[track] = _Player(BodyMemory(self._model), reporter)
        else:
            reporter = self._players.pop(track).reporter
            yield from reporter.end_actions(time_s)
        if state in ("entered", "left"):
            yield reporter.presence(time_s, entered=state == "entered")

    def _next_hop(self) -> list[_Due]:
        hop = self._steps.popleft()
        assert isinstance(hop, Hop)
        return [
            _Due(self._players[track], hop, joints, self._wants_windows, self._ready)
            for track, joints in hop.joints.items()
        ]


def hop_together(recognizers: Collection[Recognizer]) -> None:
    """Score the next hop of each in one batch. Each gives the messages that it would give alone."""
    batches: dict[Model, list[_Due]] = defaultdict(list)
    for recognizer in recognizers:
        if recognizer.bodies_due:
            batches[recognizer._model] += recognizer._next_hop()
    for model, batch in batches.items():
        _score(model, batch)
    for recognizer in recognizers:
        recognizer._advance()


def _score(model: Model, batch: list[_Due]) -> None:
    joints, floors_up = np.array([due.joints for due in batch]), [d.hop.floor_up for d in batch]
    live = LiveHop(model, [due.player.memory for due in batch], joints, floors_up)
    scores = model.ceilings(live.means)
    if exact := _needing_the_svm(batch, scores):
        rows = slice(None) if len(exact) == len(batch) else exact
        scores[rows] -= model.shortfalls(live.features(exact))
    best = np.maximum.reduce(scores, axis=1)
    if any(due.wants_window for due in batch):
        confidences, phases = model.confidences(best).tolist(), live.phases()
    for row, own_best in enumerate(best.tolist()):
        (_, reporter), hop, _, wants_window, ready = batch[row]
        if wants_window:
            ready.append(reporter.window(hop, phases[row], scores[row], own_best, confidences[row]))
        ready += reporter.actions(hop, scores[row], own_best)


def _needing_the_svm(batch: list[_Due], ceilings: Floats) -> list[int]:
    """Someone who is still is so far under every threshold that only a `window` needs it."""
    if all(due.wants_window for due in batch):
        return list(range(len(batch)))
    best = np.maximum.reduce(ceilings, axis=1).tolist()
    return [
        row
        for row, due in enumerate(batch)
        if due.wants_window or not due.player.reporter.is_idle(best[row])
    ]
