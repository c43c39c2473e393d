"""A whole recording's repetitions, with each joint's angle over time."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from statistics import median

from kinesic.models.interaction.angles import JOINTS
from kinesic.models.interaction.following import Repetitions, angles_in
from kinesic.models.messages import JointName, Limb, Repetition
from kinesic.models.tracking.tracker import TrackChange, Tracker
from kinesic.sensors.frames import Break, Entry, Frame, Label

_TRACE_STEP_S = 0.06


@dataclass
class Exercise:
    """One joint of one person, from when they enter until they leave. An unseen angle is NaN."""

    player: int
    joint: JointName
    side: Limb
    times_s: list[float] = field(default_factory=list)
    degrees: list[float] = field(default_factory=list)
    repetitions: list[Repetition] = field(default_factory=list)

    def median(self, name: str) -> float:
        return float(median(getattr(repetition, name) for repetition in self.repetitions))

    @property
    def median_duration_s(self) -> float:
        return median(repetition.end - repetition.start for repetition in self.repetitions)

    def falls_short(self, repetition: Repetition, target_deg: float) -> bool:
        """A limb that straightens falls short if its angle stays above the target."""
        first = bisect_left(self.times_s, repetition.start)
        start_deg = next((d for d in self.degrees[first : first + 20] if d == d), 0)
        straightens = start_deg > repetition.peak_deg
        return repetition.peak_deg > target_deg if straightens else repetition.peak_deg < target_deg


def measure_exercise(
    entries: Iterable[Entry], tracker: Tracker, joint: JointName | None = None
) -> list[Exercise]:
    """The repetitions are those that a live stream would give."""
    counter, present, exercises = Repetitions("default"), dict[int, list[Exercise]](), []

    def note(repetitions: Iterable[Repetition]) -> None:
        for own in repetitions:
            present[own.player][JOINTS.index((own.joint, own.side))].repetitions.append(own)

    for entry in (entry for entry in chain(entries, [Break()]) if not isinstance(entry, Label)):
        steps = tracker.update(entry) if isinstance(entry, Frame) else tracker.finish()
        for change in (step for step in steps if isinstance(step, TrackChange)):
            note(counter.change(change))
            if change.state == "entered":
                present[change.track.player] = [Exercise(change.track.player, *j) for j in JOINTS]
                exercises += present[change.track.player]
        if isinstance(entry, Frame):
            for track, angles in angles_in(entry, tracker):
                note(counter.see(track, entry.time_s, angles))
                _trace(present[track.player], entry.time_s, angles)
    return [exercise for exercise in exercises if joint in (None, exercise.joint)]


def _trace(exercises: list[Exercise], time_s: float, angles: list[float]) -> None:
    for exercise, degrees in zip(exercises, angles, strict=True):
        if not exercise.times_s or time_s - exercise.times_s[-1] >= _TRACE_STEP_S:
            exercise.times_s.append(time_s)
            exercise.degrees.append(degrees)
