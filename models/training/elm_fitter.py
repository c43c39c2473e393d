"""Choose the windows to learn from, and fit an ELM to their grades."""

from collections.abc import Sequence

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
    """`styles` has a count for each label. Windows whose grade is NaN are never drawn."""

    def __init__(
        self,
        windows: AllWindows,
        labels: Ints,
        grades: Floats,
        styles: Sequence[int],
        settings: TrainingSettings,
    ) -> None:
        self._windows, self._labels, self._grades = windows, labels, grades
        self._styles = styles
        self._settings = settings
        self._rng = np.random.default_rng(settings.seed)
        some = self._rng.permutation(self.first_sample())[: settings.windows // 3]
        rows = windows.means(some)
        groups = self._groups(rows, np.where(grades[some] >= GOOD_GRADE, labels[some], -1))
        self._projection = fit_discriminant(rows, groups, settings.projected, settings.shrinkage)

    def first_sample(self) -> Ints:
        """Windows of background, and an equal share for each style of each label."""
        each = int(0.2 * self._settings.windows / len(self._styles))
        good = self._grades >= GOOD_GRADE
        parts = [self._draw(self._grades == 0, int(0.4 * self._settings.windows))]
        for label, styles in enumerate(self._styles):
            own = (self._labels == label) & (self._grades > 0)
            parts += [self._draw(own & good, styles * each), self._draw(own & ~good, styles * each)]
        return np.concatenate(parts)

    def mistakes(self, elm: RadialElm) -> Ints:
        """The windows that `elm` overrates most."""
        tried = self._draw(self._grades < 0.3, 3 * self._settings.windows)
        excess = np.concatenate(
            [
                (elm(self._windows.means(batch)) - self._targets(batch)).max(axis=1)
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
        ).fit(points, self._targets(chosen))
        scaled = Affine(projection.weights * elm.scale_, projection.offsets * elm.scale_)
        return RadialElm(scaled, elm.nodes_, elm.output_weights_.astype(np.float32))

    def _groups(self, rows: Floats, labels: Ints) -> Ints:
        """Labels split by style and side, lest the projection take their differences for noise."""
        groups = labels.copy()
        for label, styles in enumerate(self._styles):
            own = labels == label
            if styles > 1 and own.sum() > 2 * styles:
                clusters = KMeans(2 * styles, n_init=1, max_iter=10, random_state=0)
                groups[own] = label + len(self._styles) * clusters.fit_predict(rows[own])
        return groups

    def _targets(self, windows: Ints) -> Floats:
        own = self._labels[windows, None] == np.arange(len(self._styles))
        targets: Floats = own * self._grades[windows, None]
        return targets

    def _draw(self, among: Bools, count: int) -> Ints:
        candidates = np.flatnonzero(among)
        return np.sort(self._rng.choice(candidates, min(count, len(candidates)), replace=False))


def _batches(windows: Ints) -> list[Ints]:
    return np.array_split(windows, len(windows) // _BATCH + 1)
