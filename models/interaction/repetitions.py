"""The repetitions of a person's shoulders, elbows, hips and knees: live, and in a recording."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress, repeat
from math import inf

from kinesic.models.interaction.angles import JOINTS, Angles, angles_of
from kinesic.models.interaction.counter import Measures, RepetitionCounter
from kinesic.models.messages import JointName, Limb, Repetition
from kinesic.models.tracking.sightings import Sighting
from kinesic.models.tracking.track import Track, TrackedFrame, measure_everyone
from kinesic.sensors.frames import in_batches

# An `Exercise` keeps its angles no more often than this. The counting uses every frame.
_SAMPLE_EVERY_S = 0.06
# A camera's angles wander further than a depth sensor's.
_LEAST_FILMED_RANGE_DEG = 25


class Repetitions:
    """Counts one person's repetitions at every joint. The counts survive tracking faults."""

    types = ("repetition",)
    measure = staticmethod(angles_of)

    def __init__(self) -> None:
        self.counters = [RepetitionCounter(joint) for joint, _ in JOINTS]
        self._counts = [0] * len(JOINTS)
        self._last_rough_s = [-inf] * len(JOINTS)

    def update(self, track: Track, frame: TrackedFrame, angles: Angles) -> list[Repetition]:
        time_s = frame.time_s
        for index in compress(range(len(JOINTS)), angles.rough):
            self._last_rough_s[index] = time_s
        ended = list(map(RepetitionCounter.update, self.counters, repeat(time_s), angles.degrees))
        return self._messages(track, time_s, ended) if any(ended) else []

    def finish(self, track: Track, time_s: float) -> list[Repetition]:
        return self._messages(track, time_s, [counter.finish() for counter in self.counters])

    def _messages(
        self, track: Track, time_s: float, ended: list[Measures | None]
    ) -> list[Repetition]:
        least_deg = _LEAST_FILMED_RANGE_DEG if track.last.is_filmed else 0
        messages = []
        for index, measures in enumerate(ended):
            if measures and measures["range_deg"] >= least_deg:
                self._counts[index] += 1
                (joint, side), count = JOINTS[index], self._counts[index]
                rough = self._last_rough_s[index] >= measures["start"]
                origin = track.origin(time_s)
                messages.append(
                    Repetition(
                        **origin, joint=joint, side=side, count=count, rough=rough, **measures
                    )
                )
        return messages


@dataclass
class Exercise:
    """The angles and repetitions of one joint of one person, while they are in view.

    An unseen angle is NaN. `incomplete` counts the movements that were unfinished or partly unseen.
    """

    player: int
    joint: JointName
    side: Limb
    times_s: list[float] = field(default_factory=list)
    degrees: list[float] = field(default_factory=list)
    repetitions: list[Repetition] = field(default_factory=list)
    incomplete: int = 0

    def falls_short(self, repetition: Repetition, target_deg: float) -> bool:
        """Whether a repetition fails to reach the target angle.

        A limb that straightens falls short if its angle stays above the target.
        """
        first = bisect_left(self.times_s, repetition.start)
        start_deg = next((d for d in self.degrees[first : first + 20] if d == d), 0)
        straightens = start_deg > repetition.peak_deg
        return repetition.peak_deg > target_deg if straightens else repetition.peak_deg < target_deg


def measure_exercise(frames: Iterable[TrackedFrame]) -> list[Exercise]:
    """A recording's angles and repetitions, which are those that a live stream would give."""
    exercises: list[Exercise] = []
    counters: dict[int, Repetitions] = {}
    present: dict[tuple[int, JointName, Limb], Exercise] = {}
    for frame, angles_by_sighting in _with_angles(frames):
        for state, track, time_s in frame.changes:
            if state == "entered":
                counters[track.player] = Repetitions()
                exercises += [Exercise(track.player, *joint) for joint in JOINTS]
                present |= {(e.player, e.joint, e.side): e for e in exercises[-len(JOINTS) :]}
            for ended in counters[track.player].finish(track, time_s):
                present[ended.player, ended.joint, ended.side].repetitions.append(ended)
            for (joint, side), counter in zip(JOINTS, counters[track.player].counters, strict=True):
                present[track.player, joint, side].incomplete = counter.incomplete
        for track, seen in frame.seen.items():
            angles = angles_by_sighting[seen]
            for ended in counters[track.player].update(track, frame, angles):
                present[ended.player, ended.joint, ended.side].repetitions.append(ended)
            for (joint, side), degrees in zip(JOINTS, angles.degrees, strict=True):
                exercise = present[track.player, joint, side]
                if not exercise.times_s or frame.time_s - exercise.times_s[-1] >= _SAMPLE_EVERY_S:
                    exercise.times_s.append(frame.time_s)
                    exercise.degrees.append(degrees)
    return exercises


def _with_angles(
    frames: Iterable[TrackedFrame],
) -> Iterator[tuple[TrackedFrame, dict[Sighting, Angles]]]:
    """Each frame with its people's angles."""
    for batch in in_batches(frames):
        angles = measure_everyone(batch, angles_of)
        yield from ((frame, angles) for frame in batch)
