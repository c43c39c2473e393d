"""One person's landmarks in one picture, and a filter that removes their jitter."""

from typing import NamedTuple

import numpy as np

from kinesic.sensors.arrays import Floats

# The filter follows half of a move of this size. It follows more of a larger one.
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

    A filter that goes by speed would not do: a small wave has no speed on average.
    """
    picture_jitter = _PICTURE_JITTER_M * spread(new.picture) / max(spread(new.world[:, :2]), 1e-6)
    picture = _followed(last.picture, new.picture, picture_jitter)
    return Landmarks(picture, _followed(last.world, new.world, _WORLD_JITTER_M), new.visibility)


def spread(points: Floats) -> float:
    """The root-mean-square distance of points from their mean."""
    return float(np.sqrt(points.var(axis=0).sum()))


def _followed(old: Floats, new: Floats, jitter: float) -> Floats:
    moves = new - old
    return old + moves * moves**2 / (moves**2 + jitter**2 + 1e-12)
