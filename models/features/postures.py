"""Key postures: each frame's slow features, assigned to the nearest of a learned dictionary."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kinesic.models.features.harmonics import quadratic_terms
from kinesic.sensors.arrays import Floats, Ints

CENTRE_MEMORY_FRAMES = 45


@dataclass(frozen=True, eq=False)
class KeyPostures:
    """`projection` is srpSFA's `(9, J)`, and `centres` is `(postures, joints * J)`.

    A frame's vote is shared between postures by `exp(-distance² / softness)`. With a softness of
    0 it all goes to the nearest.
    """

    projection: Floats
    centres: Floats
    softness: float

    def __len__(self) -> int:
        return len(self.centres)

    def votes(self, terms: Floats) -> Floats:
        """Expanded joints `(n, joints, 9)` to votes `(n, postures)`, each row summing to 1."""
        weights, offsets = self._nearness
        nearness = terms.reshape(len(terms), -1) @ weights + offsets
        nearness -= nearness.max(axis=1, keepdims=True)
        # The floor keeps votes clear of subnormal numbers, which are very slow.
        votes: Floats = np.exp(np.maximum(nearness / (self.softness + 1e-12), -30))
        votes /= votes.sum(axis=1, keepdims=True)
        return votes

    @cached_property
    def _nearness(self) -> tuple[Floats, Floats]:
        """Minus the squared distance, up to a constant, as one affine map of the raw terms."""
        centres = self.centres.astype(float)
        per_joint = centres.reshape(len(self), -1, self.projection.shape[1]) @ self.projection.T
        return 2 * per_joint.reshape(len(self), -1).T.copy(), -(centres**2).sum(axis=1)


class RunningCentre:
    """Centres each joint on its own running mean: the causal form of normalising each clip."""

    def __init__(self, slots: int) -> None:
        self._means = np.full((slots, 20, 3), np.nan)

    def restart(self, slot: int | Ints) -> None:
        self._means[slot] = np.nan

    def terms(self, slots: Ints, joints: Floats) -> Floats:
        """Take one frame `(len(slots), 20, 3)` and give its expansion `(len(slots), 20, 9)`."""
        offsets = joints - self._means[slots]
        offsets[offsets != offsets] = 0
        self._means[slots] = joints - offsets * (1 - 1 / CENTRE_MEMORY_FRAMES)
        return quadratic_terms(offsets)
