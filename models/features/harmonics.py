"""Real spherical harmonics of limb directions and joint velocities: the MSH features.

Up to degree 2 the harmonics are polynomials in a unit vector, so they need no trigonometry. The
polar axis is z, which in body axes runs through the chest.
"""

from dataclasses import dataclass
from functools import cached_property
from math import pi, sqrt

import numpy as np

from kinesic.models.features.affine import product
from kinesic.models.tracking.skeleton import Pose, norms
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.layouts import Joint

J = Joint

DEGREES_AND_ORDERS = ((1, -1), (1, 0), (1, 1), (2, -2), (2, -1), (2, 0), (2, 1), (2, 2))
ALL_ORDERS = tuple(range(len(DEGREES_AND_ORDERS)))
# The paper's "modified" harmonic: its 2cos²φ − 1 is cos 2φ, the ordinary one of order 2.
MODIFIED = (DEGREES_AND_ORDERS.index((2, 2)),)

_FIRST_FACTORS, _SECOND_FACTORS = np.triu_indices(3)


def quadratic_terms(vectors: Floats) -> Floats:
    """Expand vectors `(..., 3)` to `(..., 9)`: xx, xy, xz, yy, yz, zz, x, y, z."""
    products = vectors.take(_FIRST_FACTORS, axis=-1) * vectors.take(_SECOND_FACTORS, axis=-1)
    return np.concatenate([products, vectors], axis=-1)


def _harmonics_from_terms() -> Floats:
    xx, xy, xz, yy, yz, zz, x, y, z = np.eye(9)
    linear, mixed, zonal = sqrt(3 / (4 * pi)), sqrt(15 / (4 * pi)), sqrt(5 / (16 * pi))
    first = [linear * y, linear * z, linear * x]
    second = [mixed * xy, mixed * yz, zonal * (2 * zz - xx - yy), mixed * xz]
    return np.array([*first, *second, mixed / 2 * (xx - yy)]).T


_HARMONICS_FROM_TERMS = _harmonics_from_terms()


def harmonics(directions: Floats) -> Floats:
    """The harmonics `(..., 8)` of unit vectors `(..., 3)`, ordered as `DEGREES_AND_ORDERS`."""
    return product(quadratic_terms(directions), _HARMONICS_FROM_TERMS)


def both_sides(*pairs: tuple[str, str]) -> tuple[tuple[Joint, Joint], ...]:
    """Pairs of joints for the left side and then the right, from names like `"ELBOW_{}"`."""
    return tuple(
        (Joint[start.format(side)], Joint[end.format(side)])
        for side in ("LEFT", "RIGHT")
        for start, end in pairs
    )


LIMB_LINES = (
    (J.HIP_CENTER, J.SHOULDER_CENTER),
    (J.SHOULDER_CENTER, J.HEAD),
    (J.SHOULDER_LEFT, J.SHOULDER_RIGHT),
    (J.HAND_LEFT, J.HAND_RIGHT),
    *both_sides(
        ("SHOULDER_{}", "ELBOW_{}"),
        ("ELBOW_{}", "WRIST_{}"),
        ("HEAD", "HAND_{}"),
        ("HIP_{}", "KNEE_{}"),
        ("KNEE_{}", "ANKLE_{}"),
    ),
)
_VELOCITY_JOINTS = (
    *(J.HIP_CENTER, J.HEAD, J.ELBOW_LEFT, J.ELBOW_RIGHT, J.WRIST_LEFT, J.WRIST_RIGHT),
    *(J.KNEE_LEFT, J.KNEE_RIGHT, J.ANKLE_LEFT, J.ANKLE_RIGHT),
)


@dataclass(frozen=True)
class HarmonicFeatures:
    """Computes the MSH features of poses. The defaults are the ones that the service runs.

    Each pair in `directions` gives the harmonics of the line from one joint to the other. Each
    joint in `movers` gives its speed, and the harmonics of its velocity weighted by that speed.
    """

    directions: tuple[tuple[Joint, Joint], ...] = LIMB_LINES
    movers: tuple[Joint, ...] = _VELOCITY_JOINTS
    orders: tuple[int, ...] = ALL_ORDERS
    # A vector much shorter than this has no direction to speak of, and its harmonics fade to 0.
    softness: float = 0.1
    # Speeds count by their logarithm above this, so that slow movements are not drowned.
    slow_m_per_s: float = 0.5

    @property
    def width(self) -> int:
        return (len(self.directions) + len(self.movers)) * len(self.orders) + len(self.movers)

    def __call__(self, pose: Pose) -> Floats:
        """The features `(..., width)`: directions first, then velocities, then speeds."""
        starts, ends, movers = self._indices
        lines = pose.joints.take(ends, axis=-2) - pose.joints.take(starts, axis=-2)
        vectors = np.concatenate([lines, pose.velocities.take(movers, axis=-2)], axis=-2)
        lengths = norms(vectors)
        values = harmonics(vectors / np.sqrt(lengths**2 + (self.softness + 1e-12) ** 2))
        if self.orders != ALL_ORDERS:
            values = values.take(self.orders, axis=-1)
        speeds = np.log1p(lengths[..., len(starts) :, :] / self.slow_m_per_s)
        values[..., len(starts) :, :] *= speeds
        return np.concatenate([values.reshape(*values.shape[:-2], -1), speeds[..., 0]], axis=-1)

    @cached_property
    def _indices(self) -> tuple[Ints, Ints, Ints]:
        starts, ends = np.array(self.directions, dtype=int).reshape(-1, 2).T
        return starts, ends, np.array(self.movers, dtype=int)
