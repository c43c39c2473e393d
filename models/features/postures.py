"""Key postures: each frame's slow features, assigned to the nearest of a learned dictionary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kinesic.models.features.harmonics import quadratic_terms
from kinesic.sensors.arrays import Floats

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
        """Expanded joints `(..., joints, 9)` to votes `(..., postures)`, which sum to 1."""
        weights, offsets = self._nearness
        nearness = terms.reshape(*terms.shape[:-2], len(weights)) @ weights + offsets
        nearness -= np.maximum.reduce(nearness, axis=-1, keepdims=True)
        # The floor keeps votes clear of subnormal numbers, which are very slow.
        votes: Floats = np.exp(np.maximum(nearness / (self.softness + 1e-12), -30))
        votes /= np.add.reduce(votes, axis=-1, keepdims=True)
        return votes

    @cached_property
    def _nearness(self) -> tuple[Floats, Floats]:
        """Minus the squared distance, up to a constant, as one affine map of the raw terms."""
        centres = self.centres.astype(float)
        per_joint = centres.reshape(len(self), -1, self.projection.shape[1]) @ self.projection.T
        return 2 * per_joint.reshape(len(self), -1).T.copy(), -(centres**2).sum(axis=1)


class RunningCentre:
    """One body's running mean of each joint: the causal form of normalising each clip."""

    mean: Floats = np.full((20, 3), np.nan)


def centred_terms(centres: Sequence[RunningCentre], joints: Floats) -> Floats:
    """Take one frame `(n, 20, 3)` and give its expansion `(n, 20, 9)`."""
    offsets = joints - np.array([centre.mean for centre in centres])
    offsets[offsets != offsets] = 0
    means = joints - offsets * (1 - 1 / CENTRE_MEMORY_FRAMES)
    for row, centre in enumerate(centres):
        centre.mean = means[row]
    return quadratic_terms(offsets)
