"""The online engine: each new frame updates every window of every body, in one batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kinesic.models.features.follower import BodyFollower
from kinesic.models.features.harmonics import HarmonicFeatures
from kinesic.models.features.postures import KeyPostures, RunningCentre
from kinesic.models.features.windows import WindowBuffer, Windows, level, pyramid
from kinesic.sensors.arrays import Floats, Ints

HARMONICS = HarmonicFeatures()
_PARTS = 6
# What came just before tells an action's start from its middle.
_CONTEXT = ((-0.8, -0.25), (-0.25, 0.0))
# The ELM's projection is linear, so the coarser levels of the pyramid would add nothing to it.
HARMONIC_CELLS = (*_CONTEXT, *level(_PARTS))
HISTOGRAM_CELLS = pyramid(3)
# Each cell's mean, and then the spread between the cells.
ELM_INPUTS = (len(HARMONIC_CELLS) + 1) * HARMONICS.width
# As matrices, because NumPy is slow to average along a short axis.
_CENTRING = (np.eye(_PARTS) - 1 / _PARTS).astype(np.float32)
_SPREADING = np.full(_PARTS, 4 / _PARTS, np.float32)


def with_spread(means: Floats) -> Floats:
    """Add how much each harmonic varies within the window: a wave's size, whatever its phase."""
    cells = means.reshape(*means.shape[:-1], -1, HARMONICS.width)[..., len(_CONTEXT) :, :]
    spread = _SPREADING @ np.abs(_CENTRING @ cells)
    return np.concatenate([means, spread], axis=-1)


class WindowFeatures(NamedTuple):
    """MSH pyramids and key-posture histograms. The last axis of each runs through the cells."""

    harmonics: Floats
    histograms: Floats


class FrameFeatures:
    """The step from one frame to its harmonics and its expanded joints, for `slots` bodies."""

    def __init__(self, slots: int) -> None:
        self._follower = BodyFollower(slots)
        self._centre = RunningCentre(slots)
        self.restart(np.arange(slots))

    def restart(self, slot: int | Ints) -> None:
        self._follower.restart(slot)
        self._centre.restart(slot)

    def push(
        self, slots: Ints, joints: Floats, floor_up: Floats | None = None
    ) -> tuple[Floats, Floats]:
        pose = self._follower.push(slots, joints, floor_up)
        return HARMONICS(pose), self._centre.terms(slots, pose.joints)


class FeatureEngine:
    """Windows of several `lengths`, in frames, for up to `slots` live bodies."""

    def __init__(self, slots: int, lengths: Sequence[int], postures: KeyPostures) -> None:
        self._frames = FrameFeatures(slots)
        self._postures = postures
        self._harmonics = WindowBuffer(slots, HARMONICS.width, Windows.of(lengths, HARMONIC_CELLS))
        self._votes = WindowBuffer(slots, len(postures), Windows.of(lengths, HISTOGRAM_CELLS))

    def restart(self, slot: int) -> None:
        """Forget a slot's past, for a new body or after a gap."""
        for part in (self._frames, self._harmonics, self._votes):
            part.restart(slot)

    def push(self, slots: Ints, joints: Floats, floor_up: Floats | None = None) -> WindowFeatures:
        """Take one frame `(n, 20, 3)` of the bodies in `slots`, and give `(n, lengths, ...)`."""
        harmonics, terms = self._frames.push(slots, joints, floor_up)
        self._harmonics.push(slots, harmonics)
        self._votes.push(slots, self._postures.votes(terms))
        return WindowFeatures(with_spread(self._harmonics.means(slots)), self._votes.means(slots))


def frame_features(
    sequences: Sequence[Floats], floors_up: Floats | None = None
) -> tuple[list[Floats], list[Floats]]:
    """Harmonics and expanded joints of whole sequences, run side by side as if they were live."""
    sizes = np.array([len(sequence) for sequence in sequences])
    starts = sizes.cumsum() - sizes
    joints = np.concatenate(sequences)
    harmonics = np.empty((len(joints), HARMONICS.width), np.float32)
    terms = np.empty((len(joints), 20, 9), np.float32)
    features = FrameFeatures(len(sequences))
    for frame in range(sizes.max()):
        slots = np.flatnonzero(sizes > frame)
        rows = starts[slots] + frame
        floor_up = None if floors_up is None else floors_up[slots]
        harmonics[rows], terms[rows] = features.push(slots, joints[rows], floor_up)
    return list(np.split(harmonics, starts[1:])), list(np.split(terms, starts[1:]))
