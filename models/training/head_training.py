"""Train a head from takes: vary them, sample graded windows, and fit the classifiers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy import sparse

from kinesic.models.heads.head import Head
from kinesic.models.model import Model
from kinesic.models.training.augmentation import Augmentation
from kinesic.models.training.corrections import mistaken_labels
from kinesic.models.training.fitter import LEAST_CLEAR_GRADE, Examples, FitSettings, Fitter
from kinesic.models.training.grades import (
    WindowPlan,
    grade_under_way,
    grade_windows,
    plan_windows,
)
from kinesic.models.training.known_movements import SIGNALS, WINDOW_PARTS, KnownMovements
from kinesic.models.training.phase_fitter import fit_phases
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.training_set import TrainingSet, training_streams
from kinesic.sensors.arrays import Bools, Floats, Ints
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import Progress, portion, silent

_MOST_WINDOWS_TO_MINE = 12_000
_COSINE_OF_SAME_MOVEMENT = 0.68
_SCORE_OF_INSEPARABLE_LABEL = 0.27
_STREAMS_PER_GESTURE_TO_TRY_BASE_ON = 3


class HeadTraining:
    """Prepares some takes once, and fits a head to all of them or without some people.

    `takes` are unbroken clips or recordings. Whatever has no label in them is background.
    `mistaken` pairs each gesture with each label of the `base` that its takes set off.
    `matches` holds each gesture's clearest windows, as points among the known movements.
    """

    def __init__(
        self,
        takes: Sequence[Motion],
        settings: TrainingSettings,
        known: KnownMovements,
        base: Model | None = None,
        progress: Progress = silent,
    ) -> None:
        self._settings = settings
        motions = chain(takes, Augmentation(takes, settings).streams(portion(progress, 0, 0.15)))
        self.streams = list(training_streams(motions, seed=0))
        self._plan = plan_windows([x for stream in self.streams for x in stream.labels], settings)
        self._data = TrainingSet(
            self.streams, known.front_end, self._plan, portion(progress, 0.15, 0.45)
        )
        progress("Trying the base model", 0.45)
        count = len(takes) + _STREAMS_PER_GESTURE_TO_TRY_BASE_ON * len(self._plan.gestures)
        self.mistaken = mistaken_labels(base, self._data, count) if base else set()
        self._delays = tuple(sorted({label for _, label in self.mistaken}))
        progress("Choosing the examples", 0.55)
        grades, is_clear = _grade_streams(self.streams, self._plan)
        recorded = self._data.for_each_window([i < len(takes) for i in range(len(self.streams))])
        self._numbers, weights = _sample_windows(grades, is_clear, recorded, self._plan, settings)
        targets = grades[self._numbers].toarray()
        progress("Choosing the examples", 0.6)
        examples = known.examples(self._data, self._numbers, targets, weights)
        self.matches = _clear_points(examples)
        at_risk = set(self._delays) - {gesture.name for gesture in self._plan.gestures}
        progress("Fitting the classifiers", 0.75)
        self._fitter = _fitter_with_known(examples, known, settings.fit, at_risk)
        progress("Fitting the classifiers", 0.9)
        self._fitter.mine_mistakes()

    def head(self, left_out: Collection[str] = ()) -> Head:
        """A head that has learned from none of the subjects who are `left_out`."""
        lengths, gestures = self._plan
        is_theirs = self._data.for_each_window([x.subject in left_out for x in self.streams])
        elm, svm = self._fitter.fit(len(gestures), is_theirs[self._numbers])
        front_end = self._data.front_end
        return Head(
            front_end, gestures, lengths, SIGNALS, WINDOW_PARTS, elm, svm, "taught", self._delays
        )

    def completed(self, head: Head, takes: Sequence[Motion], progress: Progress = silent) -> Head:
        """The head with the network that gives `progress`, and prototypes made of the takes."""
        shown = prototypes(takes, head, margin_s=0.3, progress=portion(progress, 0, 0.5))
        phases = fit_phases(self._data, self._settings.phase_steps, portion(progress, 0.5, 1))
        return replace(head, phases=phases, prototypes=shown)


def _clear_points(examples: Examples) -> list[Floats]:
    """For each gesture, the points of the windows that clearly show it."""
    return [examples.points[column >= LEAST_CLEAR_GRADE] for column in examples.targets[:, :-1].T]


def _fitter_with_known(
    examples: Examples, known: KnownMovements, settings: FitSettings, at_risk: Collection[str]
) -> Fitter:
    """A fitter that learns the known movements as background, except those like the gestures.

    The base's labels that are `at_risk` stay background however near they are, unless the fit
    cannot separate them from a gesture.
    """
    gestures, names = _clear_points(examples), np.array(known.names)

    def keeping(is_kept: Bools) -> Fitter:
        others = known.unlike(gestures, np.where(is_kept, np.inf, _COSINE_OF_SAME_MOVEMENT))
        return Fitter(known.embedding, examples, settings, others)

    is_kept = np.isin(names, list(at_risk))
    fitter = keeping(is_kept)
    if not is_kept.any():
        return fitter
    scores = fitter.elm().at_points(known.points[is_kept])[:, :-1].max(axis=1)
    twins = names[is_kept][scores >= _SCORE_OF_INSEPARABLE_LABEL]
    return keeping(is_kept & ~np.isin(names, twins)) if len(twins) else fitter


def _grade_streams(streams: Sequence[Motion], plan: WindowPlan) -> tuple[sparse.csr_array, Bools]:
    """The ELM's targets for every window, and a mask of the windows that are not doubtful.

    The targets have a column of grades for each label, and a last one for any action under way.
    """
    grades, is_clear = [], []
    for stream in streams:
        of_labels = grade_windows(stream.labels, stream.times_s, plan)
        under_way = grade_under_way(stream.labels, stream.times_s, plan)
        is_clear.append(~np.isnan(of_labels[:, 0]))
        dense = np.column_stack([of_labels, under_way]).astype(np.float32)
        dense[~is_clear[-1]] = 0
        grades.append(sparse.csr_array(dense))
    return sparse.vstack(grades, format="csr"), np.concatenate(is_clear)


def _sample_windows(
    grades: sparse.csr_array,
    is_clear: Bools,
    recorded: Bools,
    plan: WindowPlan,
    settings: TrainingSettings,
) -> tuple[Ints, Floats]:
    """Sample the training windows: good matches, partial matches and background.

    Returns their numbers, in order, and their weights.
    """
    rng, labels = np.random.default_rng(0), grades.shape[1] - 1
    unmatched = is_clear & (grades[:, :labels].sum(axis=1) == 0)
    count, weight = settings.background_draw
    background = rng.permutation(np.flatnonzero(unmatched & ~recorded))[:count]
    # These have no weight, unless `mine_mistakes` finds that they are overrated.
    to_mine = rng.permutation(np.flatnonzero(unmatched & recorded))[:_MOST_WINDOWS_TO_MINE]
    samples = [(background, weight), (to_mine, 0.0)]
    by_output, (count, weight) = grades.tocsc(), settings.label_draw
    for output in range(labels + 1):
        column = by_output[:, [output]]
        # Being under way looks different for each gesture.
        scale = 1 if output < labels else 1 + labels / 3
        for part in (column.data >= LEAST_CLEAR_GRADE, column.data < LEAST_CLEAR_GRADE):
            matches = column.indices[part]
            # A slow action has more windows than a quick one, but is to count no more.
            lengths = np.take(plan.lengths, matches % len(plan.lengths))
            order = np.argsort(lengths * rng.exponential(size=len(matches)))
            samples.append((matches[order[: int(scale * count)]], scale * weight))
    numbers = np.concatenate([chosen for chosen, _ in samples])
    weights = np.concatenate(
        [np.full(len(chosen), total / max(len(chosen), 1)) for chosen, total in samples]
    )
    order = np.argsort(numbers, kind="stable")
    return numbers[order], weights[order]
