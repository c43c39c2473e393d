"""The trained classifiers as plain arrays, so that serving needs NumPy alone."""

from dataclasses import dataclass

import numpy as np

from kinesic.sensors.arrays import Floats

# The χ² kernel's spectrum is sampled at 0 and ± this (Vedaldi and Zisserman, 2012).
_CHI2_INTERVAL = 0.5
_CHI2_WEIGHTS = np.sqrt(
    [_CHI2_INTERVAL, 2 * _CHI2_INTERVAL / np.cosh(np.pi * _CHI2_INTERVAL)]
).tolist()


def radial_layer(points: Floats, centres: Floats, centre_squares: Floats) -> Floats:
    """`exp(-distance²)` from each point `(n, k)` to each centre `(hidden, k)`."""
    layer = (2 * points) @ centres.T
    layer -= centre_squares
    layer -= np.einsum("ij,ij->i", points, points)[:, None]
    np.maximum(layer, -30, out=layer)  # Subnormal results would slow the next product down.
    activations: Floats = np.exp(layer, out=layer)
    return activations


def chi2_map(histograms: Floats) -> Floats:
    """`(n, bins)` to `(n, 3 * bins)`, whose dot products approximate the additive χ² kernel."""
    shares = np.maximum(histograms, 1e-12)
    roots, angles = np.sqrt(shares), _CHI2_INTERVAL * np.log(shares)
    steady, waving = roots * _CHI2_WEIGHTS[0], roots * _CHI2_WEIGHTS[1]
    return np.concatenate([steady, waving * np.cos(angles), waving * np.sin(angles)], axis=1)


@dataclass(frozen=True, eq=False)
class Affine:
    weights: Floats
    offsets: Floats

    def __call__(self, rows: Floats) -> Floats:
        result = rows @ self.weights
        result += self.offsets
        return result


class RadialElm:
    """A projection, a fixed radial hidden layer, and output weights from least squares.

    Far from all that it was trained on, every score falls to 0.
    """

    def __init__(self, projection: Affine, centres: Floats, output_weights: Floats) -> None:
        self.projection = projection
        self.centres = centres
        self.output_weights = output_weights
        self._centre_squares = (centres**2).sum(axis=1)

    def __call__(self, harmonics: Floats) -> Floats:
        points = self.projection(harmonics)
        return radial_layer(points, self.centres, self._centre_squares) @ self.output_weights


@dataclass(frozen=True, eq=False)
class Chi2Svm:
    """One linear SVM a label on the χ² map. Its margins of −1 and 1 score 0 and 1."""

    decision: Affine

    def __call__(self, histograms: Floats) -> Floats:
        scores: Floats = np.clip(self.decision(chi2_map(histograms)) / 2 + 0.5, 0, 1)
        return scores
