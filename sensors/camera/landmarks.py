"""One person's landmarks in one picture, and a filter that removes their jitter."""

from typing import NamedTuple

import numpy as np

from kinesic.sensors.arrays import Floats

# A coordinate that changes by this much between two pictures is moved halfway. Smaller changes
# are mostly ignored, and larger ones pass almost whole.
_PICTURE_JITTER_M, _WORLD_JITTER_M = 0.008, 0.02


class Landmarks(NamedTuple):
    """MediaPipe's 33 points, with x to the picture's right and y down.

    `picture` is `(33, 2)`, from the picture's middle and in units of its longer side. `world` is
    `(33, 3)`, in metres around the hips. `visibility` is `(33,)`, from 0 to 1.
    """

    picture: Floats
    world: Floats
    visibility: Floats


def steadied(new: Landmarks, last: Landmarks) -> Landmarks:
    """The new landmarks without their jitter, given the last result.

    MediaPipe's One-Euro filter would flatten a small wave, whose smoothed velocity is near zero.
    """
    picture_per_metre = spread(new.picture) / max(spread(new.world[:, :2]), 1e-6)
    picture = _moved_toward(last.picture, new.picture, _PICTURE_JITTER_M * picture_per_metre)
    return Landmarks(picture, _moved_toward(last.world, new.world, _WORLD_JITTER_M), new.visibility)


def spread(points: Floats) -> float:
    """The root-mean-square distance of points from their mean."""
    return float(np.sqrt(points.var(axis=0).sum()))


def _moved_toward(old: Floats, new: Floats, jitter: float) -> Floats:
    moves = new - old
    return old + moves * moves**2 / (moves**2 + jitter**2 + 1e-12)
