"""Find the background that looks like a taught gesture, which would otherwise unteach it."""

from collections.abc import Sequence

import numpy as np

from kinesic.models.takes.spans import LIMB_ENDS, standard_poses
from kinesic.models.tracking.skeleton import REST, standard_joints
from kinesic.sensors.arrays import Bools, Floats
from kinesic.sensors.motion import Motion

# The share of a gesture that a stretch of background must account for.
ALIKE = 0.7
_STEPS = 10
_STRETCHES = (0.65, 1.0, 1.5)
# How much a moving gesture's mean pose counts beside its movement.
_POSE_WEIGHT = 0.5


class Lookalikes:
    def __init__(self, background: Sequence[Motion]) -> None:
        paths = [_path(motion) for motion in background]
        sizes = np.array([len(path) for path in paths])
        self._rows = np.concatenate(paths)
        self._starts = sizes.cumsum() - sizes
        # For each row, the first and the last row of the motion that it belongs to.
        self._bounds = np.repeat([self._starts, self._starts + sizes - 1], sizes, axis=1)[..., None]

    def of(self, action: Motion) -> Bools:
        """Which motions have a stretch like `action`, at about its pace."""
        return self.likeness(action) >= ALIKE

    def likeness(self, action: Motion) -> Floats:
        """For each motion, from 1 for the very same stretch down to 0 and below."""
        path, spread = _path(action), np.linspace(-0.5, 0.5, _STEPS)
        own = _shape(path[np.round((spread + 0.5) * (len(path) - 1)).astype(int)])
        middles = np.arange(len(self._rows))[:, None]
        misfits = []
        for stretch in _STRETCHES:
            rows = (middles + np.round(spread * stretch * len(path)).astype(int)).clip(
                *self._bounds
            )
            misfits.append(((_shape(self._rows[rows]) - own) ** 2).sum(axis=(1, 2)))
        least: Floats = np.minimum.reduceat(np.min(misfits, axis=0), self._starts)
        return 1 - least / float((own**2).sum() + 1e-6)


def _path(motion: Motion) -> Floats:
    """`(frames, numbers)`: where the limbs are, measured from standing at rest."""
    poses = standard_poses(motion)
    points = (poses - poses[:, :1] - standard_joints(REST))[:, LIMB_ENDS]
    return points.reshape(len(points), -1).astype(np.float32)


def _shape(steps: Floats) -> Floats:
    return np.asarray(steps - (1 - _POSE_WEIGHT) * steps.mean(axis=-2, keepdims=True))
