"""Choose the windows to learn from, and fit an ELM to their grades."""

import numpy as np
from sklearn.cluster import KMeans

from kinesic.models.classifiers.elm import ElmRegressor
from kinesic.models.classifiers.projection import fit_discriminant
from kinesic.models.classifiers.serving import Affine, RadialElm
from kinesic.models.scoring.batch import AllWindows
from kinesic.models.training.grades import GOOD_GRADE
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.arrays import Bools, Floats, Ints

_BATCH = 512


class ElmFitter:
    """`grades` is `(windows, labels)`. A window that is NaN or `left_out` is never drawn."""

    def __init__(
        self, windows: AllWindows, grades: Floats, left_out: Bools, settings: TrainingSettings
    ) -> None:
        self._windows, self._grades, self._settings = windows, grades, settings
        self._labels = grades.argmax(axis=1)
        self._best = np.where(left_out, np.nan, grades[np.arange(len(grades)), self._labels])
        self._rng = np.random.default_rng(settings.seed)
        some = self._rng.permutation(self.first_sample())[: settings.windows // 3]
        labels = np.where(self._best[some] >= GOOD_GRADE, self._labels[some], -1)
        rows = windows.means(some)
        self._projection = fit_discriminant(rows, labels, settings.projected, settings.shrinkage)

    def first_sample(self) -> Ints:
        """Windows of background, and an equal share for each label."""
        count = self._grades.shape[1]
        each, good = int(0.2 * self._settings.windows / count), self._best >= GOOD_GRADE
        parts = [self._draw(self._best == 0, int(0.4 * self._settings.windows))]
        matching = self._best > 0
        for label in range(count):
            own = (self._labels == label) & matching
            parts += [self._draw(own & good, each), self._draw(own & ~good, each)]
        return np.concatenate(parts)

    def mistakes(self, elm: RadialElm) -> Ints:
        """The windows that `elm` overrates most."""
        tried = self._draw(self._best < 0.3, 3 * self._settings.windows)
        excess = np.concatenate(
            [
                (elm(self._windows.means(batch)) - self._grades[batch]).max(axis=1)
                for batch in _batches(tried)
            ]
        )
        return tried[np.argsort(-excess)[: int(0.2 * self._settings.windows)]]

    def fit(self, chosen: Ints, hidden: int) -> RadialElm:
        settings, projection = self._settings, self._projection
        points = np.concatenate([projection(self._windows.means(b)) for b in _batches(chosen)])
        # Cluster centres rather than samples, so that no node is one person's movement.
        some = points[self._rng.permutation(len(points))[: 25 * hidden]]
        clusters = KMeans(
            min(hidden, len(some) // 10), init="random", n_init=1, max_iter=5, random_state=0
        )
        elm = ElmRegressor(
            sharpness=settings.sharpness,
            ridge=settings.ridge,
            centres=clusters.fit(some).cluster_centers_,
        ).fit(points, self._grades[chosen].astype(np.float32))
        scaled = Affine(projection.weights * elm.scale_, projection.offsets * elm.scale_)
        return RadialElm(scaled, elm.nodes_, elm.output_weights_.astype(np.float32))

    def _draw(self, among: Bools, count: int) -> Ints:
        candidates = np.flatnonzero(among)
        return np.sort(self._rng.choice(candidates, min(count, len(candidates)), replace=False))


def _batches(windows: Ints) -> list[Ints]:
    return np.array_split(windows, len(windows) // _BATCH + 1)
