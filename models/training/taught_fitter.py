"""Fit an ELM to a few takes, in an embedding where other people's movements are already known."""

import numpy as np
from scipy.linalg import solve
from sklearn.cluster import KMeans

from kinesic.models.classifiers.serving import RadialElm, RadialLayer
from kinesic.models.scoring.batch import AllWindows
from kinesic.models.tracking.skeleton import unit
from kinesic.models.training.grades import GOOD_GRADE
from kinesic.models.training.known_movements import KnownMovements
from kinesic.sensors.arrays import Bools, Floats, Ints

# For each output, how many windows to draw that match it well, and as many that match it partly.
_DRAWN = 150
# What each such draw weighs in all, where a known movement weighs 1.
_WEIGHT = 20.0
_UNMATCHED, _UNMATCHED_WEIGHT = 3000, 300.0
# Of the takes as they were recorded, every window is tried, up to this many.
_MOST_RECORDED = 24_000
# A known movement this near to a gesture is that gesture, and would unteach it.
_SAME_COSINE = 0.68
_KNOWN_NODES = 400
_RIDGE = 0.3
# A window of the user's that should score nothing and scores this is learned again, several times.
_OVERRATED, _MENDING_ROUNDS, _MENDED_A_ROUND = 0.2, 3, 40
_BATCH = 512


class TaughtFitter:
    """`grades` is `(windows, outputs)`, and its last output is whether any gesture is under way.

    `recorded` marks the windows of takes that were not varied.
    """

    def __init__(
        self, windows: AllWindows, grades: Floats, recorded: Bools, known: KnownMovements
    ) -> None:
        self._known, self._rng = known, np.random.default_rng(0)
        clear, unmatched = ~np.isnan(grades[:, 0]), grades[:, :-1].max(axis=1) == 0
        draws = [(self._draw(unmatched & ~recorded, _UNMATCHED), _UNMATCHED_WEIGHT)]
        labels = grades.shape[1] - 1
        for output, own in enumerate(grades.T):
            # Being under way looks different for each gesture.
            scale = 1 if output < labels else 1 + labels / 3
            for part in (own >= GOOD_GRADE, (own > 0) & (own < GOOD_GRADE)):
                draws.append((self._draw(part & clear, int(scale * _DRAWN)), scale * _WEIGHT))
        draws.append((self._draw(unmatched & recorded, _MOST_RECORDED), 0))
        self._numbers = np.concatenate([drawn for drawn, _ in draws])
        self._weights = np.concatenate([np.full(len(d), w / max(len(d), 1)) for d, w in draws])
        self._grades = grades[self._numbers].astype(np.float32)
        batches = np.array_split(self._numbers, len(self._numbers) // _BATCH + 1)
        self._points = np.concatenate([known.embedding(windows.means(b)) for b in batches])

    def fit(self, left_out: Bools) -> RadialElm:
        """Without the windows that are `left_out`."""
        kept = ~left_out[self._numbers]
        learned, tried = kept & (self._weights > 0), self._points[kept & (self._weights == 0)]
        points, grades = self._points[learned], self._grades[learned]
        others = self._unlike(points, grades)
        nodes = np.concatenate([_cluster_centres(points, grades), others[:_KNOWN_NODES]])
        points = np.concatenate([points, others])
        grades = np.pad(grades, ((0, len(others)), (0, 0)))
        weights = np.append(self._weights[learned], np.ones(len(others)))
        output_weights = _ridge(nodes, points, grades, weights)
        for _ in range(_MENDING_ROUNDS if len(tried) else 0):
            scores = (RadialLayer(nodes)(tried) @ output_weights[:, :-1]).max(axis=1)
            if not len(worst := _spread_out(tried, scores)):
                break
            nodes, points = np.concatenate([nodes, worst]), np.concatenate([points, worst])
            grades = np.pad(grades, ((0, len(worst)), (0, 0)))
            weights = np.append(weights, np.ones(len(worst)))
            output_weights = _ridge(nodes, points, grades, weights)
        return RadialElm(self._known.embedding, nodes, output_weights)

    def _unlike(self, points: Floats, grades: Floats) -> Floats:
        """The known movements that are none of the gestures, the nearest first."""
        good = [points[own >= GOOD_GRADE] for own in grades[:, :-1].T]
        # Not the mean, since a gesture that may be done with either hand lies in two places.
        cosines = [np.quantile(self._known.points @ own.T, 0.9, axis=1) for own in good if len(own)]
        nearness = np.max(cosines, axis=0)
        order = np.argsort(-nearness)
        return np.asarray(self._known.points[order[nearness[order] < _SAME_COSINE]])

    def _draw(self, among: Bools, count: int) -> Ints:
        return np.sort(self._rng.permutation(np.flatnonzero(among))[:count])


def _cluster_centres(points: Floats, grades: Floats) -> Floats:
    count = min(60 + 20 * grades.shape[1], len(points) // 4 + 1)
    clusters = KMeans(count, init="random", n_init=1, max_iter=4, random_state=0)
    return unit(clusters.fit(points).cluster_centers_)


def _spread_out(points: Floats, scores: Floats) -> Floats:
    """The most overrated points, but only one of any that are nearly the same."""
    chosen = points[:0]
    for index in np.argsort(-scores)[: min(int((scores > _OVERRATED).sum()), 1000)]:
        if len(chosen) < _MENDED_A_ROUND and (chosen @ points[index]).max(initial=0) < 0.95:
            chosen = np.concatenate([chosen, points[index, None]])
    return chosen


def _ridge(nodes: Floats, points: Floats, grades: Floats, weights: Floats) -> Floats:
    """Kernel ridge regression through some nodes. The penalty keeps scores smooth between them."""
    layer, roots = RadialLayer(nodes), np.sqrt(weights, dtype=np.float32)[:, None]
    hidden = (layer(points) * roots).astype(float)
    gram = hidden.T @ hidden + _RIDGE * (layer(nodes) + 1e-3 * np.eye(len(nodes)))
    output_weights: Floats = solve(gram, hidden.T @ (grades * roots), assume_a="pos")
    return output_weights.astype(np.float32)
