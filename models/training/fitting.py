"""Fit the key postures, the ELM and the SVM to rehearsed streams."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans

from kinesic.models.classifiers.elm import ElmRegressor
from kinesic.models.classifiers.projection import fit_discriminant
from kinesic.models.classifiers.serving import Affine, RadialElm
from kinesic.models.classifiers.svm import fit_window_svm
from kinesic.models.features.follower import RATE_HZ
from kinesic.models.features.skeleton import REST, measure, unit
from kinesic.models.features.srpsfa import fit_key_postures, fit_projection
from kinesic.models.model import MAX_WINDOW_FRAMES, Gesture, Metadata, Model
from kinesic.models.training.examples import AllWindows, StreamFeatures, grade_windows
from kinesic.models.training.rehearsal import Rehearsal, actions_in
from kinesic.models.training.settings import Progress, TrainingSettings
from kinesic.sensors.arrays import Bools, Floats, Ints
from kinesic.sensors.motion import Motion

_LENGTH_RATIO = 1.3
_MOST_LENGTHS = 9
_SHORTEST_WINDOW_FRAMES = 6
_SUSTAINED_FRAMES = (14, 24)
_GOOD_GRADE = 0.7
_SVM_WINDOWS = 16_000
_BATCH = 2048


def fit_model(
    takes: Sequence[Motion], name: str, settings: TrainingSettings, progress: Progress
) -> Model:
    """An uncalibrated model of the labels in some unbroken takes."""
    rng = np.random.default_rng(settings.seed)
    progress("Rehearsing", 0.0)
    streams = Rehearsal(takes, settings).streams()
    lengths, gestures = _plan_windows(streams, settings)
    features = StreamFeatures(streams, _floors(streams, rng))

    progress("Finding key postures", 0.25)
    some_streams = [terms[:100] for terms in features.terms[:: max(1, len(streams) // 100)]]
    slow = fit_projection(some_streams)
    postures = fit_key_postures(np.concatenate(some_streams), slow, settings.postures, 1.0)
    windows = AllWindows(features, lengths, postures)
    labels, grades = grade_windows(features, lengths, gestures)

    progress("Fitting the ELM", 0.35)
    fitter = _ElmFitter(windows, labels, grades, len(gestures), settings)
    chosen = fitter.first_sample()
    progress("Learning from its mistakes", 0.6)
    chosen = np.concatenate([chosen, fitter.mistakes(fitter.fit(chosen[::3], hidden=400))])
    elm = fitter.fit(chosen, settings.hidden)

    progress("Fitting the SVM", 0.85)
    clear = chosen[(grades[chosen] >= _GOOD_GRADE) | (grades[chosen] == 0)]
    clear = rng.permutation(clear)[:_SVM_WINDOWS]
    svm = fit_window_svm(windows.histograms(clear), labels[clear], len(gestures), settings.seed)

    metadata = Metadata(
        name=name, gestures=gestures, window_frames=lengths, svm_share=settings.svm_share
    )
    return Model(metadata, postures, elm, svm)


def _plan_windows(
    streams: Sequence[Motion], settings: TrainingSettings
) -> tuple[tuple[int, ...], tuple[Gesture, ...]]:
    """Window lengths that cover how long the actions take, and the ones that suit each label."""
    durations = defaultdict(list)
    for stream in streams:
        for label in actions_in(stream):
            durations[label.name].append((label.end_s - label.start_s) * RATE_HZ)
    kinds = {name: settings.kinds.get(name, "counted") for name in sorted(durations)}
    spans = {
        name: np.clip(
            _SUSTAINED_FRAMES if kind == "sustained" else np.percentile(durations[name], [1, 99.5]),
            _SHORTEST_WINDOW_FRAMES,
            MAX_WINDOW_FRAMES,
        )
        for name, kind in kinds.items()
    }
    least, most = np.min(list(spans.values())), np.max(list(spans.values()))
    count = min(_MOST_LENGTHS, 1 + int(np.ceil(np.log(most / least) / np.log(_LENGTH_RATIO))))
    lengths = np.unique(np.geomspace(least, most, count).round().astype(int))
    gestures = []
    for name, span in spans.items():
        shortest, longest = lengths[np.abs(np.log(lengths / span[:, None])).argmin(axis=1)].tolist()
        gestures.append(Gesture(name=name, kind=kinds[name], shortest=shortest, longest=longest))
    return tuple(lengths.tolist()), tuple(gestures)


def _floors(streams: Sequence[Motion], rng: np.random.Generator) -> Floats:
    """Half the streams get a floor, a little off the spine as a real one is. The rest get none."""
    torsos = [
        np.nan_to_num(measure(stream.joints[::10])[0][:, 0]).sum(axis=0) for stream in streams
    ]
    floors = unit(unit(np.array(torsos) + 1e-6 * REST[0]) + rng.normal(0, 0.1, (len(streams), 3)))
    floors[rng.random(len(streams)) < 0.5] = np.nan
    return floors


class _ElmFitter:
    """Chooses the windows to learn from, and fits an ELM to their grades."""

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
        some = self._rng.permutation(self.first_sample())[:20_000]
        good = np.where(grades[some] >= _GOOD_GRADE, labels[some], -1)
        self._projection = fit_discriminant(
            windows.harmonics(some), good, settings.projected, settings.shrinkage
        )

    def first_sample(self) -> Ints:
        """As many windows of background as of actions, with an equal share for each label."""
        each = int(0.2 * self._settings.windows / self._label_count)
        good = self._grades >= _GOOD_GRADE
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
