"""Extreme learning machines: a hidden layer that is drawn, not tuned, and least squares."""

from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
from sklearn.utils import gen_batches
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from kinesic.models.classifiers.serving import RadialLayer
from kinesic.sensors.arrays import Floats

_BATCH = 4096


class _Elm(BaseEstimator):  # type: ignore[misc]
    """
    hidden: the number of hidden nodes.
    nodes: "sigmoid" nodes have random weights (Huang, Zhu and Siew, 2006). "radial" ones are
        centred on random training samples; with all of them, this is the kernel ELM.
    sharpness: how quickly a node's response changes, relative to the spread of the samples.
    ridge: the penalty on the output weights.
    centres: radial centres to use instead of training samples.
    """

    def __init__(
        self,
        hidden: int = 1000,
        nodes: Literal["radial", "sigmoid"] = "radial",
        sharpness: float = 1.0,
        ridge: float = 1e-2,
        centres: Floats | None = None,
        random_state: int = 0,
    ) -> None:
        self.hidden = hidden
        self.nodes = nodes
        self.sharpness = sharpness
        self.ridge = ridge
        self.centres = centres
        self.random_state = random_state

    def _fit(self, X: Floats, targets: Floats) -> None:
        rng = np.random.default_rng(self.random_state)
        self.scale_ = float(np.sqrt(self.sharpness / (2 * X.var(axis=0).sum() + 1e-12)))
        if self.nodes == "sigmoid":
            self.nodes_: Floats = rng.normal(0, 1, (self.hidden, X.shape[1]))
            self.biases_ = rng.uniform(-1, 1, self.hidden) - self.scale_ * self.nodes_ @ X.mean(0)
        else:
            drawn = X[rng.permutation(len(X))[: self.hidden]]
            self.nodes_ = self.scale_ * (drawn if self.centres is None else self.centres)

        # The normal equations, a batch at a time: the whole hidden layer may not fit in memory.
        gram = self.ridge * np.eye(len(self.nodes_))
        moments = np.zeros((len(self.nodes_), *targets.shape[1:]))
        for batch in gen_batches(len(X), _BATCH):
            layer = self._layer(X[batch]).astype(float)
            gram += layer.T @ layer
            moments += layer.T @ targets[batch]
        self.output_weights_: Floats = solve(gram, moments, assume_a="pos")

    def _layer(self, X: Floats) -> Floats:
        if self.nodes == "sigmoid":
            layer: Floats = expit(self.scale_ * X @ self.nodes_.T + self.biases_)
            return layer
        return RadialLayer(self.nodes_)(self.scale_ * X)

    def _outputs(self, X: Floats) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=[np.float64, np.float32])
        return self._layer(X) @ self.output_weights_


class ElmRegressor(MultiOutputMixin, RegressorMixin, _Elm):  # type: ignore[misc]
    """Learns graded targets, such as how well a window matches each action."""

    def fit(self, X: Floats, y: Floats) -> Self:
        X, y = validate_data(
            self, X, y, multi_output=True, y_numeric=True, dtype=[np.float64, np.float32]
        )
        self._fit(X, y)
        return self

    def predict(self, X: Floats) -> Floats:
        return self._outputs(X)


class ElmClassifier(ClassifierMixin, _Elm):  # type: ignore[misc]
    """Learns one output a class: 1 for that class and 0 for the others."""

    def fit(self, X: Floats, y: NDArray[Any]) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_: NDArray[Any] = np.unique(y)
        self._fit(X, (y[:, None] == self.classes_).astype(float))
        return self

    def class_scores(self, X: Floats) -> Floats:
        """`(n, classes)`."""
        return self._outputs(X)

    def decision_function(self, X: Floats) -> Floats:
        scores = self.class_scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Floats) -> NDArray[Any]:
        best = self.class_scores(X).argmax(axis=1)
        return np.asarray(self.classes_[best])
