"""The trained classifiers as plain arrays, so that serving needs NumPy alone."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from kinesic.sensors.arrays import Floats

# The χ² kernel's spectrum is sampled at 0 and ± this (Vedaldi and Zisserman, 2012).
_CHI2_INTERVAL = 0.5
_CHI2_WEIGHTS = np.sqrt(
    [_CHI2_INTERVAL, 2 * _CHI2_INTERVAL / np.cosh(np.pi * _CHI2_INTERVAL)]
).tolist()
# Below this, activations would make subnormal numbers, which are very slow.
_LEAST_EXPONENT = -60


class RadialLayer:
    """`exp(-distance²)` from each point `(..., k)` to each of some centres `(hidden, k)`."""

    def __init__(self, centres: Floats) -> None:
        squares = (centres**2).sum(axis=1)
        # With two more columns on the points, one product gives the whole of -distance².
        self._weights = np.vstack([2 * centres.T, -squares, np.full_like(squares, -1)]).copy("C")
        self._least = np.full_like(squares, _LEAST_EXPONENT)

    def __call__(self, points: Floats) -> Floats:
        wide = np.empty((*points.shape[:-1], len(self._weights)), points.dtype)
        wide[..., :-2], wide[..., -2], wide[..., -1] = points, 1, np.vecdot(points, points)
        layer = wide @ self._weights
        activations: Floats = np.exp(np.maximum(layer, self._least, out=layer), out=layer)
        return activations


def chi2_map(histograms: Floats) -> Floats:
    """`(..., bins)` to `(..., 3 * bins)`, whose products approximate the additive χ² kernel."""
    shares = np.maximum(histograms, 1e-12)
    roots, angles = np.sqrt(shares), _CHI2_INTERVAL * np.log(shares)
    steady, waving = roots * _CHI2_WEIGHTS[0], roots * _CHI2_WEIGHTS[1]
    return np.concatenate([steady, waving * np.cos(angles), waving * np.sin(angles)], axis=-1)


@dataclass(frozen=True, eq=False)
class Affine:
    weights: Floats
    offsets: Floats

    def __call__(self, rows: Floats) -> Floats:
        result: Floats = rows @ self.weights
        result += self.offsets
        return result


class RadialElm:
    """A projection, a fixed radial hidden layer, and output weights from least squares.

    Far from all that it was trained on, every score falls to 0.
    """

    def __init__(
        self, projection: Callable[[Floats], Floats], centres: Floats, output_weights: Floats
    ) -> None:
        self.projection = projection
        self.centres = centres
        self.output_weights = output_weights
        self._layer = RadialLayer(centres)

    def __call__(self, means: Floats) -> Floats:
        return self._layer(self.projection(means)) @ self.output_weights


@dataclass(frozen=True, eq=False)
class Chi2Svm:
    """One linear SVM a label. Its margins of −1 and 1 score 0 and 1.

    It sees the χ² map of the histograms and, if it has weights for them, the window's means.
    """

    decision: Affine

    def __call__(self, histograms: Floats, means: Floats) -> Floats:
        rows = chi2_map(histograms)
        if len(self.decision.weights) > rows.shape[-1]:
            rows = np.concatenate([rows, means], axis=-1)
        scores: Floats = np.minimum(np.maximum(self.decision(rows) / 2 + 0.5, 0), 1)
        return scores
