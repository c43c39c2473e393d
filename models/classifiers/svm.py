"""Support vector machines with a χ² kernel, for histograms."""

import numpy as np
from sklearn.linear_model import SGDClassifier

from kinesic.models.classifiers.serving import Affine, Chi2Svm, chi2_map
from kinesic.sensors.arrays import Floats, Ints


def fit_window_svm(histograms: Floats, labels: Ints, count: int, seed: int = 0) -> Chi2Svm:
    """One SVM for each of `count` labels against the rest. A label of −1 is background.

    Windows come by the ten thousand, so this descends the hinge loss on the explicit map.
    """
    mapped = chi2_map(histograms)
    centre = mapped.mean(axis=0)
    mapped -= centre
    weights, offsets = np.zeros((mapped.shape[1], count)), np.full(count, -1.0)
    svm = SGDClassifier(alpha=3e-5, max_iter=4, tol=None, average=len(mapped), random_state=seed)
    for label in np.unique(labels[labels >= 0]):
        svm.fit(mapped, labels == label)
        weights[:, label] = svm.coef_[0]
        offsets[label] = svm.intercept_[0] - centre @ svm.coef_[0]
    return Chi2Svm(Affine(weights.astype(np.float32), offsets.astype(np.float32)))
