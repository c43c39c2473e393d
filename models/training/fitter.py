"""Fit any head's ELM and SVM, whether from thousands of takes or from three."""

from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans

from kinesic.models.heads.elm import Elm, Projection, RadialLayer, normal_equations, ridge_solution
from kinesic.models.heads.svm import Svm, fit_decision
from kinesic.models.tracking.skeleton import unit
from kinesic.sensors.arrays import Bools, Floats, Ints

LEAST_CLEAR_GRADE = 0.7
_LEAST_AND_MOST_WINDOWS_PER_NODE = (4, 12)
_MOST_KNOWN_NODES = 400
_HIGHEST_SCORE_OF_BACKGROUND, _MINING_ROUNDS, _MISTAKES_PER_ROUND = 0.2, 3, 40
_NEARLY_SAME_COSINE = 0.95


class FitSettings(NamedTuple):
    """The settings for fitting a head's ELM and SVM."""

    nodes: int = 400
    ridge: float = 0.3
    svm_share: float = 0.1
    svm_windows: int = 2500


class Examples(NamedTuple):
    """Windows to learn from, a row for each. `targets` has a column for each output of the ELM.

    `points` are the windows' projections, and `histograms` their key postures. The SVM also
    reads the `means` from which the points were projected, if they are given.
    """

    points: Floats
    histograms: Floats
    targets: Floats
    weights: Floats
    means: Floats | None = None


class Fitter:
    """Places an ELM's nodes once, and then fits classifiers to any part of the examples.

    `known` are the points of other movements, for which every output is to be 0. The nearest to
    the examples come first.
    """

    def __init__(
        self,
        projection: Projection,
        examples: Examples,
        settings: FitSettings,
        known: Floats | None = None,
    ) -> None:
        self._projection, self._examples, self._settings = projection, examples, settings
        known = examples.points[:0] if known is None else known
        self._weights = examples.weights.copy()
        self._nodes = np.concatenate([self._cluster_centres(), known[:_MOST_KNOWN_NODES]])
        self._layer = RadialLayer(self._nodes)
        kernel = self._layer(self._nodes)
        self._penalty = settings.ridge * (kernel + 1e-3 * np.eye(len(kernel)))
        zeros = np.zeros((len(known), examples.targets.shape[1]))
        self._sums = normal_equations(self._layer, known, zeros, np.ones(len(known)))
        self._sums += self._normal_equations(self._weights > 0)

    def mine_mistakes(self) -> None:
        """Give a weight of 1 to the most overrated of the examples that have no weight yet."""
        tried = np.flatnonzero(self._weights == 0)
        points = self._examples.points[tried]
        hidden = self._layer(points)
        for _ in range(_MINING_ROUNDS):
            scores = (hidden @ self.elm().output_weights).max(axis=1)
            worst = tried[_most_overrated(points, np.where(self._weights[tried] > 0, 0, scores))]
            if not len(worst):
                return
            self._weights[worst] = 1
            self._sums += self._normal_equations(worst)

    def fit(self, labels: int, left_out: Bools | bool = False) -> tuple[Elm, Svm]:
        """Fit an ELM and an SVM to the examples that are not `left_out`.

        The SVM covers only the first `labels` outputs.
        """
        learned = (self._weights > 0) & np.logical_not(left_out)
        return self.elm(left_out), self._fit_svm(learned, labels)

    def _normal_equations(self, rows: Bools | Ints) -> Floats:
        points, targets = self._examples.points[rows], self._examples.targets[rows]
        return normal_equations(self._layer, points, targets, self._weights[rows])

    def _cluster_centres(self) -> Floats:
        """Place the ELM's nodes at cluster centres, so that no node is one person's movement."""
        least, most = _LEAST_AND_MOST_WINDOWS_PER_NODE
        points = self._examples.points[self._weights > 0]
        count = min(self._settings.nodes, len(points) // least + 1)
        sample = np.random.default_rng(0).permutation(points)[: most * count]
        clusters = KMeans(count, init="random", n_init=1, max_iter=4, random_state=0)
        centres: Floats = clusters.fit(sample).cluster_centers_
        return unit(centres) if self._projection.on_sphere else centres

    def elm(self, left_out: Bools | bool = False) -> Elm:
        """Fit the ELM by kernel ridge regression, whose penalty keeps the scores smooth."""
        sums = self._sums - self._normal_equations((self._weights > 0) & left_out)
        output_weights = ridge_solution(sums, self._penalty).astype(np.float32)
        return Elm(self._projection, self._nodes, output_weights)

    def _fit_svm(self, learned: Bools, labels: int) -> Svm:
        """Fit the SVM, on only the windows that clearly show a label or clearly do not."""
        _, histograms, targets, _, means = self._examples
        best = targets[:, :labels].max(axis=1)
        clear = np.flatnonzero(learned & ((best >= LEAST_CLEAR_GRADE) | (best < 0.1)))
        rows = np.random.default_rng(0).permutation(clear)[: self._settings.svm_windows]
        shown = targets[rows, :labels] > 0.5
        decision = fit_decision(histograms[rows], None if means is None else means[rows], shown)
        return Svm(reads_means=means is not None, share=self._settings.svm_share, decision=decision)


def _most_overrated(points: Floats, scores: Floats) -> list[int]:
    """The indices of the highest scores, but only one of any points that are nearly the same."""
    chosen: list[int] = []
    count = min(int((scores > _HIGHEST_SCORE_OF_BACKGROUND).sum()), 1000)
    for index in np.argsort(-scores)[:count].tolist():
        if (points[chosen] @ points[index]).max(initial=0) < _NEARLY_SAME_COSINE:
            chosen.append(index)
    return chosen[:_MISTAKES_PER_ROUND]
