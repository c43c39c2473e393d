"""From one frame's joints to its features, for live bodies and for whole sequences."""

from collections.abc import Sequence

import numpy as np

from kinesic.models.features.harmonics import HarmonicFeatures
from kinesic.models.features.postures import RunningCentre
from kinesic.models.tracking.pose import LivePoses
from kinesic.sensors.arrays import Floats, Ints

HARMONICS = HarmonicFeatures()


class FrameFeatures:
    """The step from one frame to its harmonics and its expanded joints, for `slots` bodies."""

    def __init__(self, slots: int) -> None:
        self._poses = LivePoses(slots)
        self._centre = RunningCentre(slots)
        self.restart(np.arange(slots))

    def restart(self, slot: int | Ints) -> None:
        self._poses.restart(slot)
        self._centre.restart(slot)

    def push(
        self, slots: Ints, joints: Floats, floor_up: Floats | None = None
    ) -> tuple[Floats, Floats]:
        pose = self._poses.push(slots, joints, floor_up)
        return HARMONICS(pose), self._centre.terms(slots, pose.joints)


def frame_features(
    sequences: Sequence[Floats], floors_up: Sequence[Floats] | None = None
) -> tuple[list[Floats], list[Floats]]:
    """Harmonics and expanded joints of whole sequences, run side by side as if they were live.

    `floors_up` has the floor's normal in each frame of each sequence, NaN where there is none.
    """
    sizes = np.array([len(sequence) for sequence in sequences])
    starts = sizes.cumsum() - sizes
    joints = np.concatenate(sequences)
    floors = None if floors_up is None else np.concatenate(floors_up)
    harmonics = np.empty((len(joints), HARMONICS.width), np.float32)
    terms = np.empty((len(joints), 20, 9), np.float32)
    features = FrameFeatures(len(sequences))
    for frame in range(sizes.max()):
        slots = np.flatnonzero(sizes > frame)
        rows = starts[slots] + frame
        floor_up = None if floors is None else floors[rows]
        harmonics[rows], terms[rows] = features.push(slots, joints[rows], floor_up)
    return list(np.split(harmonics, starts[1:])), list(np.split(terms, starts[1:]))
