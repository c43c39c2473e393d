"""The repetitions of a person's shoulders, elbows, hips and knees: live, and in a recording."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import repeat

import numpy as np

from kinesic.models.interaction.counter import Measures, RepetitionCounter
from kinesic.models.messages import LIMBS, JointName, Limb, Repetition
from kinesic.models.tracking.sightings import Sighting
from kinesic.models.tracking.skeleton import BONE, measure
from kinesic.models.tracking.track import Track, TrackedFrame
from kinesic.sensors.arrays import Floats

# The two bones that meet at each joint. The torso points up, and all the others down.
_BONES: dict[JointName, tuple[str, str]] = {
    "shoulder": ("torso", "upper_arm_{}"),
    "elbow": ("upper_arm_{}", "forearm_{}"),
    "hip": ("torso", "thigh_{}"),
    "knee": ("thigh_{}", "shin_{}"),
}
JOINTS = [(joint, side) for joint in _BONES for side in LIMBS]
_UPPER, _LOWER = np.array([[BONE[b.format(side)] for b in _BONES[j]] for j, side in JOINTS]).T
_SIGNS = np.where(BONE["torso"] == _UPPER, -1.0, 1.0)
_TRACE_STEP_S = 0.06


def joint_angles(joints: Floats) -> Floats:
    """The joints' angles in degrees, in the order of `JOINTS`.

    An angle is 0 for a limb that hangs straight, and NaN for a lost joint.
    """
    directions = measure(joints)[0]
    cosines = np.vecdot(directions.take(_UPPER, axis=-2), directions.take(_LOWER, axis=-2))
    return np.asarray(np.degrees(np.arccos(np.minimum(np.maximum(cosines * _SIGNS, -1), 1))))


class Repetitions:
    """Counts one person's repetitions at every joint, through any tracking fault."""

    types = ("repetition",)

    def __init__(self) -> None:
        self._counters = [RepetitionCounter(joint) for joint, _ in JOINTS]
        self._counts = [0] * len(JOINTS)

    @staticmethod
    def measure(sightings: Sequence[Sighting], _: object = None) -> list[list[float]]:
        """The angles of all the sightings at once. A guessed joint gives none."""
        joints = np.array([seen.joints for seen in sightings])
        joints[np.array([seen.guessed for seen in sightings])] = np.nan
        angles: list[list[float]] = joint_angles(joints).tolist()
        return angles

    def update(self, track: Track, frame: TrackedFrame, angles: list[float]) -> list[Repetition]:
        ended = list(map(RepetitionCounter.update, self._counters, repeat(frame.time_s), angles))
        return self._messages(track, frame.time_s, ended) if any(ended) else []

    def finish(self, track: Track, time_s: float) -> list[Repetition]:
        return self._messages(track, time_s, [counter.finish() for counter in self._counters])

    def _messages(
        self, track: Track, time_s: float, ended: list[Measures | None]
    ) -> list[Repetition]:
        messages = []
        for index, measures in enumerate(ended):
            if measures:
                self._counts[index] += 1
                (joint, side), count = JOINTS[index], self._counts[index]
                origin = track.origin(time_s)
                messages.append(
                    Repetition(**origin, joint=joint, side=side, count=count, **measures)
                )
        return messages


@dataclass
class Exercise:
    """The angles and repetitions of one joint of one person, while they are in view.

    An unseen angle is NaN.
    """

    player: int
    joint: JointName
    side: Limb
    times_s: list[float] = field(default_factory=list)
    degrees: list[float] = field(default_factory=list)
    repetitions: list[Repetition] = field(default_factory=list)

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
    for frame in frames:
        for state, track, time_s in frame.changes:
            if state == "entered":
                counters[track.player] = Repetitions()
                exercises += [Exercise(track.player, *joint) for joint in JOINTS]
                present |= {(e.player, e.joint, e.side): e for e in exercises[-len(JOINTS) :]}
            for ended in counters[track.player].finish(track, time_s):
                present[ended.player, ended.joint, ended.side].repetitions.append(ended)
        for track, seen in frame.seen.items():
            (angles,) = Repetitions.measure([seen])
            for ended in counters[track.player].update(track, frame, angles):
                present[ended.player, ended.joint, ended.side].repetitions.append(ended)
            for (joint, side), degrees in zip(JOINTS, angles, strict=True):
                exercise = present[track.player, joint, side]
                if not exercise.times_s or frame.time_s - exercise.times_s[-1] >= _TRACE_STEP_S:
                    exercise.times_s.append(frame.time_s)
                    exercise.degrees.append(degrees)
    return exercises
