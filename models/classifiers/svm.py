"""Support vector machines with a χ² kernel, for histograms."""

from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import SGDClassifier
from sklearn.metrics.pairwise import additive_chi2_kernel, euclidean_distances
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from kinesic.models.classifiers.serving import Affine, Chi2Svm, chi2_map
from kinesic.sensors.arrays import Bools, Floats

# How much an encoder's output counts beside the histograms.
_MEANS_WEIGHT = 3.0
_FLOATS = [np.float64, np.float32]


class Chi2SvmClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An SVM with the kernel `exp(-gamma * χ² / mean χ²)`, one class against the rest.

    Given several values of `C` or `gamma`, it searches their grid by cross-validation. `exact`
    takes χ² from its definition, rather than from the explicit map that the service uses.
    """

    def __init__(
        self,
        C: float | tuple[float, ...] = 100,
        gamma: float | tuple[float, ...] = 1.5,
        exact: bool = False,
    ) -> None:
        self.C = C
        self.gamma = gamma
        self.exact = exact

    def fit(self, X: Floats, y: NDArray[Any]) -> Self:
        self.histograms_, y = validate_data(self, X, y, dtype=_FLOATS)
        check_non_negative(self.histograms_, self)
        check_classification_targets(y)
        self.classes_, counts = np.unique(y, return_counts=True)
        if len(counts) < 2:
            raise ValueError("Chi2SvmClassifier needs two classes or more, but got 1 class")
        distances = self._distances(self.histograms_)
        self.unit_ = float(distances.mean()) + 1e-12
        grid = [*product(np.atleast_1d(self.C).tolist(), np.atleast_1d(self.gamma).tolist())]
        folds = min(3, int(counts.min()))

        def accuracy(setting: tuple[float, float]) -> float:
            svm = SVC(C=setting[0], kernel="precomputed")
            kernel = np.exp(-setting[1] * distances / self.unit_)
            return float(cross_val_score(svm, kernel, y, cv=StratifiedKFold(folds)).mean())

        cost, self.gamma_ = max(grid, key=accuracy) if len(grid) > 1 and folds > 1 else grid[-1]
        self.svm_ = OneVsRestClassifier(SVC(C=cost, kernel="precomputed"))
        self.svm_.fit(np.exp(-self.gamma_ * distances / self.unit_), y)
        return self

    def decision_function(self, X: Floats) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=_FLOATS)
        check_non_negative(X, self)
        kernel = np.exp(-self.gamma_ * self._distances(X) / self.unit_)
        return np.asarray(self.svm_.decision_function(kernel))

    def predict(self, X: Floats) -> NDArray[Any]:
        best = margin_scores(self.decision_function(X)).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags

    def _distances(self, X: Floats) -> Floats:
        if self.exact:
            return np.asarray(-additive_chi2_kernel(X.copy(), self.histograms_.copy()), dtype=float)
        mapped = chi2_map(X), chi2_map(self.histograms_)
        return np.asarray(euclidean_distances(*mapped, squared=True), dtype=float)


def margin_scores(decisions: Floats) -> Floats:
    """`(n, classes)` on the ELM's scale, on which the margins of −1 and 1 score 0 and 1."""
    both = np.column_stack([-decisions, decisions]) if decisions.ndim == 1 else decisions
    return both / 2 + 0.5


def fit_window_svm(histograms: Floats, means: Floats | None, shown: Bools) -> Chi2Svm:
    """One SVM for each label. `shown` is `(windows, labels)`: whether that window shows it.

    Windows come by the ten thousand, so this descends the hinge loss on the explicit map.
    """
    rows = chi2_map(histograms)
    scales = np.ones(rows.shape[1], np.float32)
    if means is not None:
        spread = np.sqrt(means.var(axis=0).sum() / rows.var(axis=0).sum()) / _MEANS_WEIGHT
        rows, scales = np.hstack([rows, means]), np.append(scales, [1 / spread] * means.shape[1])
    centre = rows.mean(axis=0)
    rows = ((rows - centre) * scales).astype(np.float32)
    weights, offsets = np.zeros((rows.shape[1], shown.shape[1])), np.full(shown.shape[1], -1.0)
    svm = SGDClassifier(alpha=3e-5, max_iter=4, tol=None, average=len(rows), random_state=0)
    for label in np.flatnonzero(shown.any(axis=0)):
        svm.fit(rows, shown[:, label])
        # An encoder is so sure that most margins are far over 1, and would all score alike.
        typical = 1 if means is None else np.median(svm.decision_function(rows[shown[:, label]]))
        shrink = 2 / (1 + max(typical, 1))
        weights[:, label] = shrink * svm.coef_[0] * scales
        offsets[label] = shrink * (svm.intercept_[0] + 1) - 1 - centre @ weights[:, label]
    return Chi2Svm(Affine(weights.astype(np.float32), offsets.astype(np.float32)))
