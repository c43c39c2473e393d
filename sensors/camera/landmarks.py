"""One person's landmarks in one picture, and a filter that removes their jitter."""

from math import pi
from typing import NamedTuple

import numpy as np

from kinesic.sensors.arrays import Floats

# MediaPipe's own settings for its One-Euro filter, with speeds in metres a second.
_RESTING_CUTOFF_HZ, _CUTOFF_HZ_PER_SPEED, _CUTOFF_FOR_SPEED_HZ = 0.1, 40.0, 1.0


class Landmarks(NamedTuple):
    """MediaPipe's 33 points, with x to the picture's right and y down.

    `picture` is `(33, 2)`, from the picture's middle and in units of its longer side. `world` is
    `(33, 3)`, in metres around the hips. `visibility` is `(33,)`, from 0 to 1.
    """

    picture: Floats
    world: Floats
    visibility: Floats


class Steadier:
    """A One-Euro filter for one person's landmarks: it smooths much at rest, little in motion."""

    def __init__(self) -> None:
        self._last_s: float | None = None
        self._speeds: Floats = np.zeros((33, 5))
        self._last: Floats = self._speeds
        self._smooth: Floats = self._speeds

    def steadied(self, landmarks: Landmarks, time_s: float) -> Landmarks:
        values = np.hstack([landmarks.picture, landmarks.world])
        if self._last_s is None:
            self._smooth = values
        else:
            step_s = max(time_s - self._last_s, 1e-3)
            speeds = (values - self._last) / step_s
            speeds[:, :2] *= spread(landmarks.world[:, :2]) / max(spread(landmarks.picture), 1e-6)
            self._speeds = _low_pass(self._speeds, speeds, _CUTOFF_FOR_SPEED_HZ, step_s)
            cutoffs_hz = _RESTING_CUTOFF_HZ + _CUTOFF_HZ_PER_SPEED * np.abs(self._speeds)
            self._smooth = _low_pass(self._smooth, values, cutoffs_hz, step_s)
        self._last, self._last_s = values, time_s
        return Landmarks(self._smooth[:, :2], self._smooth[:, 2:], landmarks.visibility)


def spread(points: Floats) -> float:
    """The root-mean-square distance of points from their mean."""
    return float(np.sqrt(points.var(axis=0).sum()))


def _low_pass(old: Floats, new: Floats, cutoff_hz: Floats | float, step_s: float) -> Floats:
    return old + (new - old) / (1 + 1 / (2 * pi * cutoff_hz * step_s))
