"""Follow everyone's pointer and repetitions, frame by frame, and tell of them in messages."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from kinesic.models.interaction.angles import JOINTS, joint_angles
from kinesic.models.interaction.pointer import HandPointer, Pointing
from kinesic.models.interaction.repetitions import Excursion, RepetitionCounter
from kinesic.models.messages import LIMBS, Pointer, Repetition
from kinesic.models.tracking.skeleton import OTHER_SIDE
from kinesic.models.tracking.track import Track
from kinesic.models.tracking.tracker import TrackChange, Tracker
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import TRACKED, Body, Frame
from kinesic.sensors.layouts import Layout


class Pointers:
    def __init__(self, stream: str) -> None:
        self._stream = stream
        self._pointers: dict[Track, HandPointer] = {}

    def update(self, frame: Frame, tracker: Tracker) -> Iterator[Pointer]:
        for body, track in _seen_now(frame, tracker):
            if track not in self._pointers:
                self._pointers[track] = HandPointer()
            if pointing := self._pointers[track].update(
                track.last.joints, tracker.up, frame.time_s
            ):
                yield self._message(track, frame.time_s, pointing, _grip(body, track, pointing))

    def change(self, change: TrackChange) -> Iterator[Pointer]:
        if (pointer := self._pointers.pop(change.track, None)) and (dropped := pointer.finish()):
            yield self._message(change.track, change.time_s, dropped, None)

    def _message(self, track: Track, t: float, pointing: Pointing, grip: bool | None) -> Pointer:
        return Pointer(
            stream=self._stream,
            body=track.body,
            player=track.player,
            t=t,
            **pointing._asdict(),
            grip=grip,
        )


@dataclass
class _Exerciser:
    counters: list[RepetitionCounter] = field(
        default_factory=lambda: [RepetitionCounter(joint) for joint, _ in JOINTS]
    )
    counts: Counter[int] = field(default_factory=Counter)


class Repetitions:
    """Each person's counts run from when they enter, through any tracking fault."""

    def __init__(self, stream: str) -> None:
        self._stream = stream
        self._people: dict[int, _Exerciser] = {}

    def update(self, frame: Frame, tracker: Tracker) -> Iterator[Repetition]:
        for track, angles in angles_in(frame, tracker):
            yield from self.see(track, frame.time_s, angles)

    def see(self, track: Track, time_s: float, angles: list[float]) -> Iterator[Repetition]:
        if track.player not in self._people:
            self._people[track.player] = _Exerciser()
        pairs = zip(self._people[track.player].counters, angles, strict=True)
        ended = [counter.update(time_s, degrees) for counter, degrees in pairs]
        return self._messages(track, time_s, ended)

    def change(self, change: TrackChange) -> Iterator[Repetition]:
        if person := self._people.get(change.track.player):
            ended = [counter.finish() for counter in person.counters]
            yield from self._messages(change.track, change.time_s, ended)
            if change.state == "left":
                del self._people[change.track.player]

    def _messages(
        self, track: Track, t: float, ended: Iterable[Excursion | None]
    ) -> Iterator[Repetition]:
        counts = self._people[track.player].counts
        for index, excursion in enumerate(ended):
            if excursion:
                counts[index] += 1
                yield Repetition(
                    stream=self._stream,
                    body=track.body,
                    player=track.player,
                    t=t,
                    joint=JOINTS[index][0],
                    side=JOINTS[index][1],
                    count=counts[index],
                    **excursion._asdict(),
                )


def angles_in(frame: Frame, tracker: Tracker) -> Iterator[tuple[Track, list[float]]]:
    """For the frame that the tracker was last given. A guessed joint gives no angle."""
    for body, track in _seen_now(frame, tracker):
        sides = OTHER_SIDE if track.sides.are_swapped else slice(None)
        guessed = _guessed(body, frame.layout)[sides]
        yield track, joint_angles(np.where(guessed[:, None], np.nan, track.last.joints)).tolist()


def _seen_now(frame: Frame, tracker: Tracker) -> Iterator[tuple[Body, Track]]:
    for body in frame.bodies if tracker.took_the_last_frame else ():
        if (track := tracker.tracks.get(body.id)) and track.seen_s == frame.time_s:
            yield body, track


def _guessed(body: Body, layout: Layout) -> Floats:
    states = np.array(body.tracking or [TRACKED] * len(layout))
    return np.asarray((states[layout.sources] < TRACKED).any(axis=0))


def _grip(body: Body, track: Track, pointing: Pointing) -> bool | None:
    if body.hands is None or pointing.hand is None:
        return None
    state = body.hands[LIMBS.index(pointing.hand) ^ track.sides.are_swapped]
    return None if state is None else state == "closed"
