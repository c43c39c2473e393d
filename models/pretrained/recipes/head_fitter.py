"""A recipe's settings, and the fitting of an ELM and an SVM to many graded windows."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans

from kinesic.models.features.affine import Affine
from kinesic.models.features.windows import WindowLayout, level
from kinesic.models.heads import elm
from kinesic.models.heads.head import Head
from kinesic.models.heads.svm import HISTOGRAMS, Svm, fit_decision
from kinesic.models.training.grades import GOOD_GRADE, grade_windows
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.training_set import TrainingSet, window_batches
from kinesic.sensors.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class RecipeSettings(TrainingSettings):
    description: str = ""
    postures: int = 48
    # What came just before tells an action's start from its middle. The projection is linear, so
    # the coarser levels of a pyramid would add nothing to it.
    layout: WindowLayout = WindowLayout(((-0.8, -0.25), (-0.25, 0.0), *level(6)), spread_cells=6)
    windows: int = 60_000
    projected: int = 128
    shrinkage: float = 0.6
    hidden: int = 1300
    sharpness: float = 2.5
    ridge: float = 0.1
    svm_share: float = 0.1
    # The people left out were filmed in the same rooms, doing the same things, so calibration
    # cannot see what another room or an unknown gesture costs. This range allows for that.
    thresholds: tuple[float, float] = (0.25, 0.6)


class HeadFitter:
    """Grades a training set's windows once, and fits any number of uncalibrated heads to them."""

    def __init__(self, data: TrainingSet, settings: RecipeSettings) -> None:
        self._data, self._settings = data, settings
        self._windows = data.windows("harmonics", settings.layout)
        self._votes = data.windows("votes", HISTOGRAMS)
        self._grades = np.concatenate(
            [grade_windows(s.labels, s.times_s, data.plan) for s in data.streams]
        )
        self._labels = self._grades.argmax(axis=1)
        self._rng = np.random.default_rng(settings.seed)

    def fit(self, left_out: Collection[str], windows: int, hidden: int) -> Head:
        """A head of `hidden` nodes, from about this many windows of the other subjects."""
        settings, plan = self._settings, self._data.plan
        best = np.where(self._data.windows_of(left_out), np.nan, self._grades.max(axis=1))
        sample = self._rng.permutation(self._balanced_sample(best, windows))[: windows // 3]
        labels = np.where(best[sample] >= GOOD_GRADE, self._labels[sample], -1)
        rows = self._windows.means(sample)
        projection = elm.fit_discriminant(rows, labels, settings.projected, settings.shrinkage)

        chosen = self._balanced_sample(best, windows)
        draft = self._elm(projection, chosen[::3], hidden // 3)
        mistakes = self._most_overrated(draft, self._draw(best < 0.3, 3 * windows))
        chosen = np.concatenate([chosen, mistakes[: windows // 5]])
        return Head(
            self._data.front_end,
            plan.gestures,
            plan.lengths,
            ("harmonics",),
            settings.layout,
            self._elm(projection, chosen, hidden),
            self._svm(chosen, windows // 5),
            taught=False,
        )

    def _balanced_sample(self, best: Floats, windows: int) -> Ints:
        """Windows of background, and an equal share for each label. NaN is never drawn."""
        count = self._grades.shape[1]
        each, good, matching = int(0.2 * windows / count), best >= GOOD_GRADE, best > 0
        parts = [self._draw(best == 0, int(0.4 * windows))]
        for label in range(count):
            of_label = (self._labels == label) & matching
            parts += [self._draw(of_label & good, each), self._draw(of_label & ~good, each)]
        return np.concatenate(parts)

    def _most_overrated(self, draft: elm.Elm, tried: Ints) -> Ints:
        errors = (draft([self._windows.means(b)]) - self._grades[b] for b in window_batches(tried))
        return tried[np.argsort(-np.concatenate([error.max(axis=1) for error in errors]))]

    def _elm(self, projection: Affine, chosen: Ints, hidden: int) -> elm.Elm:
        points = np.concatenate(
            [projection(self._windows.means(b)) for b in window_batches(chosen)]
        )
        sharpness, ridge = self._settings.sharpness, self._settings.ridge
        return fit_elm(projection, points, self._grades[chosen], hidden, sharpness, ridge)

    def _svm(self, chosen: Ints, windows: int) -> Svm:
        grades = self._grades[chosen]
        clear = chosen[((grades >= GOOD_GRADE) | (grades == 0)).all(axis=1)]
        clear = self._rng.permutation(clear)[:windows]
        decision = fit_decision(self._votes.means(clear), None, self._grades[clear] > 0)
        return Svm(reads_means=False, share=self._settings.svm_share, decision=decision)

    def _draw(self, among: Bools, count: int) -> Ints:
        candidates = np.flatnonzero(among)
        return np.sort(self._rng.choice(candidates, min(count, len(candidates)), replace=False))


def fit_elm(
    projection: Affine, points: Floats, targets: Floats, hidden: int, sharpness: float, ridge: float
) -> elm.Elm:
    """Fit an ELM of `hidden` nodes to some windows. `points` are their projections."""
    scale = elm.radial_scale(points, sharpness)
    points = points * scale
    # Cluster centres rather than samples, so that no node is one person's movement.
    sample = np.random.default_rng(0).permutation(points)[: 25 * hidden]
    count = min(hidden, len(sample) // 10)
    clusters = KMeans(count, init="random", n_init=1, max_iter=5, random_state=0).fit(sample)
    centres, penalty = clusters.cluster_centers_, ridge * np.eye(count)
    weights = elm.fit_output_weights(elm.RadialLayer(centres), points, targets, penalty)
    scaled = Affine(projection.weights * scale, projection.offsets * scale)
    return elm.Elm(elm.Projection((scaled,), False), centres, weights.astype(np.float32))
