"""The ELM and the χ² SVM as scikit-learn classifiers of whole clips."""

from dataclasses import dataclass
from itertools import product
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics.pairwise import additive_chi2_kernel, euclidean_distances
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from kinesic.models.heads.elm import RadialLayer, normal_equations, radial_scale, ridge_solution
from kinesic.models.heads.svm import chi2_map
from kinesic.sensors.arrays import Floats

_FLOAT_DTYPES = [np.float64, np.float32]


@dataclass(eq=False, repr=False)
class ElmClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An extreme learning machine with one output for each class: 1 for it and 0 for the others.

    hidden: the number of hidden nodes.
    nodes: "sigmoid" nodes have random weights (Huang, Zhu and Siew, 2006). "radial" ones are
        centred on random training samples; with all of them, this is the kernel ELM.
    sharpness: how quickly a node's response changes, relative to the spread of the samples.
    ridge: the penalty on the output weights.
    """

    hidden: int = 1000
    nodes: Literal["radial", "sigmoid"] = "radial"
    sharpness: float = 1.0
    ridge: float = 1e-2
    random_state: int = 0

    def fit(self, X: Floats, y: NDArray[Any]) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_: NDArray[Any] = np.unique(y)
        rng = np.random.default_rng(self.random_state)
        self.scale_ = radial_scale(X, self.sharpness)
        if self.nodes == "sigmoid":
            self.nodes_: Floats = rng.normal(0, 1, (self.hidden, X.shape[1]))
            self.biases_ = rng.uniform(-1, 1, self.hidden) - self.scale_ * self.nodes_ @ X.mean(0)
        else:
            self.nodes_ = self.scale_ * X[rng.permutation(len(X))[: self.hidden]]
        sums = normal_equations(self._hidden_layer, X, y[:, None] == self.classes_, np.ones(len(X)))
        self.output_weights_ = ridge_solution(sums, self.ridge * np.eye(len(sums)))
        return self

    def class_scores(self, X: Floats) -> Floats:
        """The scores `(samples, classes)`: about 1 for the right class and 0 for the others."""
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=_FLOAT_DTYPES)
        return self._hidden_layer(X) @ self.output_weights_

    def decision_function(self, X: Floats) -> Floats:
        scores = self.class_scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Floats) -> NDArray[Any]:
        best = self.class_scores(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def _hidden_layer(self, X: Floats) -> Floats:
        if self.nodes == "sigmoid":
            layer: Floats = expit(self.scale_ * X @ self.nodes_.T + self.biases_)
            return layer
        return RadialLayer(self.nodes_)(self.scale_ * X)


@dataclass(eq=False, repr=False)
class Chi2SvmClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An SVM with the kernel `exp(-gamma * χ² / mean χ²)`, one class against the rest.

    Given several values of `C` or `gamma`, it searches their grid by cross-validation. `exact`
    takes χ² from its definition, rather than from the explicit map that the service uses.
    """

    C: float | tuple[float, ...] = 100
    gamma: float | tuple[float, ...] = 1.5
    exact: bool = False

    def fit(self, X: Floats, y: NDArray[Any]) -> Self:
        self.histograms_, y = validate_data(self, X, y, dtype=_FLOAT_DTYPES)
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
        X = validate_data(self, X, reset=False, dtype=_FLOAT_DTYPES)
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
        """The χ² distance from each row of `X` to each training histogram."""
        if self.exact:
            return np.asarray(-additive_chi2_kernel(X.copy(), self.histograms_.copy()), dtype=float)
        mapped = chi2_map(X), chi2_map(self.histograms_)
        return np.asarray(euclidean_distances(*mapped, squared=True), dtype=float)


def margin_scores(decisions: Floats) -> Floats:
    """Convert SVM margins to scores `(samples, classes)` on the ELM's scale.

    Margins of −1 and 1 score 0 and 1.
    """
    both = np.column_stack([-decisions, decisions]) if decisions.ndim == 1 else decisions
    return both / 2 + 0.5
