"""Support vector machines with a χ² kernel, for histograms."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import SGDClassifier
from sklearn.metrics.pairwise import additive_chi2_kernel, euclidean_distances
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from kinesic.models.classifiers.serving import Affine, Chi2Svm, chi2_map
from kinesic.sensors.arrays import Floats, Ints


class Chi2Classifier:
    """An SVM with the kernel `exp(-gamma * χ² / mean χ²)`, one class against the rest.

    Given several `costs` or `gammas`, it searches the grid by cross-validation. `exact` takes χ²
    from its definition, rather than from the explicit map that the service uses.
    """

    def __init__(self, costs: tuple[float, ...], gammas: tuple[float, ...], exact: bool) -> None:
        self.costs = costs
        self.gammas = gammas
        self.exact = exact

    def fit(self, X: Floats, y: NDArray[Any]) -> Self:
        self.histograms_ = X
        distances = self._distances(X)
        self.unit_ = float(distances.mean()) + 1e-12
        grid = [(cost, gamma) for cost in self.costs for gamma in self.gammas]
        folds = min(3, int(np.unique(y, return_counts=True)[1].min()))

        def accuracy(setting: tuple[float, float]) -> float:
            svm = SVC(C=setting[0], kernel="precomputed")
            kernel = np.exp(-setting[1] * distances / self.unit_)
            return float(cross_val_score(svm, kernel, y, cv=StratifiedKFold(folds)).mean())

        cost, self.gamma_ = max(grid, key=accuracy) if len(grid) > 1 and folds > 1 else grid[-1]
        self.svm_ = OneVsRestClassifier(SVC(C=cost, kernel="precomputed"))
        self.svm_.fit(np.exp(-self.gamma_ * distances / self.unit_), y)
        return self

    def class_scores(self, X: Floats) -> Floats:
        kernel = np.exp(-self.gamma_ * self._distances(X) / self.unit_)
        return margin_scores(self.svm_.decision_function(kernel))

    def _distances(self, X: Floats) -> Floats:
        if self.exact:
            return np.asarray(-additive_chi2_kernel(X, self.histograms_), dtype=float)
        mapped = chi2_map(X), chi2_map(self.histograms_)
        return np.asarray(euclidean_distances(*mapped, squared=True), dtype=float)


def margin_scores(decisions: Floats) -> Floats:
    """`(n, classes)` on the ELM's scale, on which the margins of −1 and 1 score 0 and 1."""
    both = np.column_stack([-decisions, decisions]) if decisions.ndim == 1 else decisions
    return both / 2 + 0.5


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
