"""The χ² support vector machine (SVM), which reads a window's histograms of key postures.

Fitting imports scikit-learn only when it runs, so that serving needs NumPy alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Annotated

import numpy as np
from msgspec import Meta

from kinesic.models.features.affine import Affine
from kinesic.models.features.windows import WindowLayout, pyramid
from kinesic.sensors.arrays import Bools, Floats

HISTOGRAMS = WindowLayout(pyramid(3))
# The χ² kernel's spectrum is sampled at 0 and ± this (Vedaldi and Zisserman, 2012).
_SPECTRUM_INTERVAL = 0.5
_ZERO_FREQUENCY_GAIN = sqrt(_SPECTRUM_INTERVAL)
_FIRST_FREQUENCY_GAIN = sqrt(2 * _SPECTRUM_INTERVAL / np.cosh(np.pi * _SPECTRUM_INTERVAL))
_WEIGHT_OF_MEANS_BESIDE_HISTOGRAMS = 3.0


def chi2_map(histograms: Floats) -> Floats:
    """Map histograms `(..., bins)` to the χ² kernel's explicit features `(..., 3 * bins)`.

    Their dot products approximate the additive χ² kernel.
    """
    shares = np.maximum(histograms, 1e-12)
    roots, angles = np.sqrt(shares), _SPECTRUM_INTERVAL * np.log(shares)
    steady, waving = roots * _ZERO_FREQUENCY_GAIN, roots * _FIRST_FREQUENCY_GAIN
    return np.concatenate([steady, waving * np.cos(angles), waving * np.sin(angles)], axis=-1)


@dataclass(frozen=True, eq=False)
class Svm:
    """One linear SVM for each label, on the χ² map. Margins of −1 and 1 score 0 and 1.

    With `reads_means` it also sees what the ELM sees. `share` is its part of the head's score.
    """

    reads_means: bool
    share: Annotated[float, Meta(ge=0, le=1)]
    decision: Affine
    # To save time, the SVM is skipped and scores 0 where the ELM's best score is below this.
    least_elm_score: float = 0.1

    def __call__(self, histograms: Floats, means: Sequence[Floats]) -> Floats:
        rows = chi2_map(histograms)
        if self.reads_means:
            rows = np.concatenate([rows, *means], axis=-1)
        scores: Floats = np.minimum(np.maximum(self.decision(rows) / 2 + 0.5, 0), 1)
        return scores


def fit_decision(histograms: Floats, means: Floats | None, shown: Bools) -> Affine:
    """Fit an SVM's weights. `shown` is `(windows, labels)`: whether a window shows a label.

    Windows come by the ten thousand, so this descends the hinge loss on the explicit map.
    """
    from sklearn.linear_model import SGDClassifier

    rows = chi2_map(histograms)
    scales = np.ones(rows.shape[1], np.float32)
    if means is not None:
        spread_ratio = np.sqrt(means.var(axis=0).sum() / rows.var(axis=0).sum())
        spread = spread_ratio / _WEIGHT_OF_MEANS_BESIDE_HISTOGRAMS
        rows, scales = np.hstack([rows, means]), np.append(scales, [1 / spread] * means.shape[1])
    centre = rows.mean(axis=0)
    rows = ((rows - centre) * scales).astype(np.float32)
    weights, offsets = np.zeros((rows.shape[1], shown.shape[1])), np.full(shown.shape[1], -1.0)
    svm = SGDClassifier(alpha=3e-5, max_iter=4, tol=None, average=len(rows), random_state=0)
    for label in np.flatnonzero(shown.any(axis=0)):
        svm.fit(rows, shown[:, label])
        # With encoder outputs, most margins exceed 1 and would be clipped. Scale the median to 1.
        typical = 1 if means is None else np.median(svm.decision_function(rows[shown[:, label]]))
        shrink = 2 / (1 + max(typical, 1))
        weights[:, label] = shrink * svm.coef_[0] * scales
        offsets[label] = shrink * (svm.intercept_[0] + 1) - 1 - centre @ weights[:, label]
    return Affine(weights.astype(np.float32), offsets.astype(np.float32))
