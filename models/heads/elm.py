"""The extreme learning machine (ELM): a hidden layer that is not tuned, and least squares on top.

Fitting imports SciPy only when it runs, so that serving needs NumPy alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kinesic.models.features.affine import Affine, product
from kinesic.models.tracking.skeleton import unit
from kinesic.sensors.arrays import Floats, Ints

# Below this, activations would make subnormal numbers, which are very slow.
_LEAST_EXPONENT = -60
_ROWS_PER_BATCH = 4096


@dataclass(frozen=True, eq=False)
class Projection:
    """Reduces a window's features to the short vector that the ELM reads.

    Each signal of the window has an affine map. `on_sphere` scales their results to the same
    length, so that they count equally.
    """

    maps: tuple[Affine, ...]
    on_sphere: bool

    def __call__(self, means: Sequence[Floats]) -> Floats:
        parts = [affine(rows) for affine, rows in zip(self.maps, means, strict=True)]
        if self.on_sphere:
            parts = [unit(part) / len(parts) ** 0.5 for part in parts]
        return np.concatenate(parts, axis=-1)


class RadialLayer:
    """A hidden layer of radial basis functions.

    It gives `exp(-distance²)` from each point `(..., k)` to each centre `(hidden, k)`.
    """

    def __init__(self, centres: Floats) -> None:
        squares = (centres**2).sum(axis=1)
        # -|p - c|² = 2p·c - |c|² - |p|², which is one product of [p, 1, |p|²] with these weights.
        self._weights = np.vstack([2 * centres.T, -squares, np.full_like(squares, -1)]).copy("C")
        self._floor = np.full_like(squares, _LEAST_EXPONENT)

    def __call__(self, points: Floats) -> Floats:
        """The activations `(..., hidden)`. They are computed in place, which is quicker."""
        extended = np.empty((*points.shape[:-1], len(self._weights)), points.dtype)
        extended[..., :-2] = points
        extended[..., -2] = 1
        extended[..., -1] = np.vecdot(points, points)
        exponents = product(extended, self._weights)
        np.maximum(exponents, self._floor, out=exponents)
        return np.exp(exponents, out=exponents)


@dataclass(frozen=True, eq=False)
class Elm:
    """A fitted ELM: a projection, a radial layer and output weights.

    Far from all centres, every score is 0.
    """

    projection: Projection
    centres: Floats
    output_weights: Floats

    def __call__(self, means: Sequence[Floats]) -> Floats:
        return self.at_points(self.projection(means))

    def at_points(self, points: Floats) -> Floats:
        return product(self._layer(points), self.output_weights)

    @cached_property
    def _layer(self) -> RadialLayer:
        return RadialLayer(self.centres)


def normal_equations(
    layer: Callable[[Floats], Floats], points: Floats, targets: Floats, weights: Floats
) -> Floats:
    """The sums `[HᵀWH, HᵀWT]` of weighted least squares, from a hidden layer H to targets T.

    Those of two sets of points can be added or subtracted.
    """
    nodes = layer(points[:0]).shape[1]
    sums = np.zeros((nodes, nodes + targets.shape[1]))
    for first in range(0, len(points), _ROWS_PER_BATCH):  # The whole layer may not fit in memory.
        batch = slice(first, first + _ROWS_PER_BATCH)
        roots = np.sqrt(weights[batch])[:, None]
        hidden = layer(points[batch]) * roots
        sums += np.hstack([hidden.T @ hidden, hidden.T @ (targets[batch] * roots)])
    return sums


def ridge_solution(sums: Floats, penalty: Floats) -> Floats:
    """The output weights that solve some `normal_equations`. `penalty` is a matrix."""
    from scipy.linalg import cho_factor, cho_solve

    gram, moments = np.hsplit(sums, [len(sums)])
    return np.asarray(cho_solve(cho_factor(gram + penalty), moments))


def radial_scale(points: Floats, sharpness: float) -> float:
    """The factor on the points that makes their mean squared distance apart `sharpness`."""
    return float(np.sqrt(sharpness / (2 * points.var(axis=0).sum() + 1e-12)))


def fit_discriminant(rows: Floats, labels: Ints, outputs: int, shrinkage: float) -> Affine:
    """Fit a linear map onto the directions in which labels differ most and vary least.

    Rows labelled −1 count only toward the first. `shrinkage` is the share of the mean variance
    within labels that every direction is assumed to have: a large one gives plain PCA.
    """
    from scipy.linalg import eigh

    centre, width = rows.mean(axis=0), rows.shape[1]
    groups = (rows[labels == label] for label in np.unique(labels[labels >= 0]))
    within = np.concatenate([group - group.mean(axis=0) for group in groups])
    total, noise = ((x.T @ x / len(x)).astype(float) for x in (rows - centre, within))
    noise += (shrinkage * np.trace(noise) / width + 1e-9) * np.eye(width)
    weights = eigh(total, noise, subset_by_index=(max(0, width - outputs), width - 1))[1]
    return Affine(weights.astype(np.float32), (-centre @ weights).astype(np.float32))
