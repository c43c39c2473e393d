"""Choose the windows to learn from, and fit an ELM to their grades."""

import numpy as np
from sklearn.cluster import KMeans

from kinesic.models.classifiers.elm import ElmRegressor
from kinesic.models.classifiers.projection import fit_discriminant
from kinesic.models.classifiers.serving import Affine, RadialElm
from kinesic.models.training.examples import GOOD_GRADE, AllWindows
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.arrays import Bools, Floats, Ints

_BATCH = 512


class ElmFitter:
    """Windows whose grade is NaN are never drawn."""

    def __init__(
        self,
        windows: AllWindows,
        labels: Ints,
        grades: Floats,
        label_count: int,
        settings: TrainingSettings,
    ) -> None:
        self._windows, self._labels, self._grades = windows, labels, grades
        self._label_count = label_count
        self._settings = settings
        self._rng = np.random.default_rng(settings.seed)
        some = self._rng.permutation(self.first_sample())[: settings.windows // 3]
        good = np.where(grades[some] >= GOOD_GRADE, labels[some], -1)
        self._projection = fit_discriminant(
            windows.harmonics(some), good, settings.projected, settings.shrinkage
        )

    def first_sample(self) -> Ints:
        """As many windows of background as of actions, with an equal share for each label."""
        each = int(0.2 * self._settings.windows / self._label_count)
        good = self._grades >= GOOD_GRADE
        parts = [self._draw(self._grades == 0, int(0.4 * self._settings.windows))]
        for label in range(self._label_count):
            own = (self._labels == label) & (self._grades > 0)
            parts += [self._draw(own & good, each), self._draw(own & ~good, each)]
        return np.concatenate(parts)

    def mistakes(self, elm: RadialElm) -> Ints:
        """The windows that `elm` overrates most."""
        tried = self._draw(self._grades < 0.3, 3 * self._settings.windows)
        excess = np.concatenate(
            [
                (elm(self._windows.harmonics(batch)) - self._targets(batch)).max(axis=1)
                for batch in _batches(tried)
            ]
        )
        return tried[np.argsort(-excess)[: int(0.2 * self._settings.windows)]]

    def fit(self, chosen: Ints, hidden: int) -> RadialElm:
        settings, projection = self._settings, self._projection
        points = np.concatenate([projection(self._windows.harmonics(b)) for b in _batches(chosen)])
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

    def _targets(self, windows: Ints) -> Floats:
        own = self._labels[windows, None] == np.arange(self._label_count)
        targets: Floats = own * self._grades[windows, None]
        return targets

    def _draw(self, among: Bools, count: int) -> Ints:
        candidates = np.flatnonzero(among)
        return np.sort(self._rng.choice(candidates, min(count, len(candidates)), replace=False))


def _batches(windows: Ints) -> list[Ints]:
    return np.array_split(windows, len(windows) // _BATCH + 1)
