"""The linear map in front of the ELM's hidden layer."""

import numpy as np
from scipy.linalg import eigh

from kinesic.models.classifiers.serving import Affine
from kinesic.sensors.arrays import Floats, Ints


def fit_discriminant(rows: Floats, labels: Ints, outputs: int, shrinkage: float) -> Affine:
    """Keep the directions in which all rows differ much, and rows of one label little.

    Rows labelled −1 count only toward the first. `shrinkage` is the share of the mean variance
    within labels that every direction is assumed to have: a large one gives plain PCA.
    """
    centre = rows.mean(axis=0)
    within = np.concatenate(
        [
            rows[labels == label] - rows[labels == label].mean(axis=0)
            for label in np.unique(labels[labels >= 0])
        ]
    )
    total, noise = _covariance(rows - centre), _covariance(within)
    width = len(centre)
    noise += (shrinkage * np.trace(noise) / width + 1e-9) * np.eye(width)
    weights = eigh(total, noise, subset_by_index=(max(0, width - outputs), width - 1))[1]
    return Affine(weights.astype(np.float32), (-centre @ weights).astype(np.float32))


def _covariance(centred: Floats) -> Floats:
    return np.asarray(centred.T @ centred / len(centred), dtype=float)
