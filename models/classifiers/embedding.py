"""From a window to a point on a sphere, where one movement lies close together whoever does it."""

from dataclasses import dataclass

import numpy as np

from kinesic.models.classifiers.serving import Affine
from kinesic.models.features.frames import HARMONICS
from kinesic.models.tracking.skeleton import unit
from kinesic.sensors.arrays import Floats


@dataclass(frozen=True, eq=False)
class Embedding:
    """Each cell of a window holds the means of the harmonics, and then of an encoder's state.

    The two count equally. The harmonics tell left from right, and the encoder what kind of
    movement it is.
    """

    of_harmonics: Affine
    of_state: Affine

    def __call__(self, means: Floats) -> Floats:
        harmonics, state = split_means(means, len(self.of_harmonics.weights) // HARMONICS.width)
        halves = unit(self.of_harmonics(harmonics)), unit(self.of_state(state))
        points: Floats = np.concatenate(halves, axis=-1) * 0.5**0.5
        return points


def split_means(means: Floats, cells: int) -> tuple[Floats, Floats]:
    by_cell, flat = means.reshape(*means.shape[:-1], cells, -1), (*means.shape[:-1], -1)
    harmonics, state = by_cell[..., : HARMONICS.width], by_cell[..., HARMONICS.width :]
    return harmonics.reshape(flat), state.reshape(flat)
