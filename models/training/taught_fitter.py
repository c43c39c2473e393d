"""Fit a head to a few takes, in an embedding where other people's movements are already known."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save
from sklearn.cluster import KMeans

from kinesic.models.features.affine import Affine
from kinesic.models.features.front_end import FrontEnd, Signal
from kinesic.models.features.windows import WindowLayout, level
from kinesic.models.heads.elm import Elm, Projection, RadialLayer, fit_output_weights
from kinesic.models.heads.head import Head
from kinesic.models.storage import PRETRAINED_FOLDER, SUFFIX, load_model
from kinesic.models.tracking.skeleton import unit
from kinesic.models.training.grades import GOOD_GRADE, grade_beginnings, grade_windows
from kinesic.models.training.training_set import TrainingSet, window_batches
from kinesic.sensors.arrays import Bools, Floats, Ints
from kinesic.sensors.atomic import replacing

# The harmonics tell left from right, and the encoder's state what kind of movement it is.
SIGNALS: tuple[Signal, ...] = ("harmonics", "state")
LAYOUT = WindowLayout(((-0.3, 0.0), *level(6)), spread_cells=6)
_MOVEMENTS_SUFFIX = ".movements.safetensors"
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
# Hard-negative mining: refit with the recorded background windows that score above 0.2.
_OVERRATED, _MENDING_ROUNDS, _MENDED_A_ROUND = 0.2, 3, 40


@dataclass(frozen=True, eq=False)
class KnownMovements:
    """How other people move: an embedding of a front end's windows, and many `points` in it.

    Each point is the mean of several people's. Their file lies beside the front end's model.
    """

    front_end: FrontEnd
    embedding: Projection
    points: Floats

    @classmethod
    def load(cls, model_path: Path = PRETRAINED_FOLDER / f"everyday{SUFFIX}") -> "KnownMovements":
        float16 = load_file(model_path.with_suffix(_MOVEMENTS_SUFFIX))
        arrays = {name: array.astype(np.float32) for name, array in float16.items()}
        maps = (Affine(arrays[f"of_{s}.weights"], arrays[f"of_{s}.offsets"]) for s in SIGNALS)
        front_end = load_model(model_path).heads[0].front_end
        return cls(front_end, Projection(tuple(maps), on_sphere=True), arrays["points"])

    def save(self, model_path: Path) -> None:
        arrays = {"points": self.points}
        for signal, part in zip(SIGNALS, self.embedding.maps, strict=True):
            arrays |= {f"of_{signal}.weights": part.weights, f"of_{signal}.offsets": part.offsets}
        float16 = {name: np.ascontiguousarray(array, np.float16) for name, array in arrays.items()}
        with replacing(model_path.with_suffix(_MOVEMENTS_SUFFIX)) as draft:
            draft.write(save(float16))


class TaughtFitter:
    """Draws and embeds windows once, and fits any number of heads to them.

    The first `unvaried` streams are the takes as they were recorded.
    """

    def __init__(self, data: TrainingSet, unvaried: int, known: KnownMovements) -> None:
        self._data, self._known, self._rng = data, known, np.random.default_rng(0)
        recorded = data.for_each_window([index < unvaried for index in range(len(data.streams))])
        grades = np.column_stack(
            [
                np.concatenate([grade(s.labels, s.times_s, data.plan) for s in data.streams])
                for grade in (grade_windows, grade_beginnings)
            ]
        )
        clear, unmatched = ~np.isnan(grades[:, 0]), grades[:, :-1].max(axis=1) == 0
        draws = [(self._draw(unmatched & ~recorded, _UNMATCHED), _UNMATCHED_WEIGHT)]
        labels = grades.shape[1] - 1
        for output, column in enumerate(grades.T):
            # Being under way looks different for each gesture.
            scale = 1 if output < labels else 1 + labels / 3
            for part in (column >= GOOD_GRADE, (column > 0) & (column < GOOD_GRADE)):
                draws.append((self._draw(part & clear, int(scale * _DRAWN)), scale * _WEIGHT))
        draws.append((self._draw(unmatched & recorded, _MOST_RECORDED), 0))
        self._numbers = np.concatenate([drawn for drawn, _ in draws])
        self._weights = np.concatenate([np.full(len(d), w / max(len(d), 1)) for d, w in draws])
        self._grades = grades[self._numbers].astype(np.float32)
        windows = [data.windows(signal, LAYOUT) for signal in SIGNALS]
        means = ([each.means(batch) for each in windows] for batch in window_batches(self._numbers))
        self._points = np.concatenate([*map(known.embedding, means)])

    def fit(self, left_out: Collection[str] = ()) -> Head:
        """A head that has seen none of the subjects who are `left_out`."""
        kept = ~self._data.windows_of(left_out)[self._numbers]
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
        elm, (lengths, gestures) = (
            Elm(self._known.embedding, nodes, output_weights),
            self._data.plan,
        )
        return Head(
            self._data.front_end, gestures, lengths, SIGNALS, LAYOUT, elm, None, taught=True
        )

    def _unlike(self, points: Floats, grades: Floats) -> Floats:
        """The known movements that are none of the gestures, the nearest first."""
        good = [points[column >= GOOD_GRADE] for column in grades[:, :-1].T]
        # Not the mean, since a gesture that may be done with either hand lies in two places.
        cosines = [np.quantile(self._known.points @ x.T, 0.9, axis=1) for x in good if len(x)]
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
    layer = RadialLayer(nodes)
    penalty = _RIDGE * (layer(nodes) + 1e-3 * np.eye(len(nodes)))
    return fit_output_weights(layer, points, grades, penalty, weights).astype(np.float32)
