"""From one frame's joints to its features, for live bodies and for whole sequences."""

from collections.abc import Iterable, Sequence

import numpy as np

from kinesic.models.features.harmonics import HarmonicFeatures
from kinesic.models.features.postures import RunningCentre, centred_terms
from kinesic.models.tracking.pose import PoseMemory, live_poses
from kinesic.sensors.arrays import Floats

HARMONICS = HarmonicFeatures()


class FrameMemory:
    """What the features of a body's next frame need of its past."""

    def __init__(self) -> None:
        self.pose, self.centre = PoseMemory(), RunningCentre()


def next_features(
    memories: Sequence[FrameMemory], joints: Floats, floors_up: Iterable[Floats | None]
) -> tuple[Floats, Floats]:
    """From one frame of each body to its harmonics and its expanded joints."""
    pose = live_poses([memory.pose for memory in memories], joints, floors_up)
    return HARMONICS(pose), centred_terms([memory.centre for memory in memories], pose.joints)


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
    memories = np.array([FrameMemory() for _ in sequences])
    for frame in range(sizes.max()):
        running = sizes > frame
        rows = starts[running] + frame
        ups = [None] * len(rows) if floors is None else floors[rows]
        harmonics[rows], terms[rows] = next_features([*memories[running]], joints[rows], ups)
    return list(np.split(harmonics, starts[1:])), list(np.split(terms, starts[1:]))
