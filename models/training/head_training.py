"""Train a head from takes: vary them, draw graded windows, and fit the classifiers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy import sparse

from kinesic.models.heads.head import Head
from kinesic.models.training.augmentation import Augmentation
from kinesic.models.training.fitter import GOOD_GRADE, Fitter
from kinesic.models.training.grades import (
    WindowPlan,
    grade_beginnings,
    grade_windows,
    plan_windows,
)
from kinesic.models.training.known_movements import LAYOUT, SIGNALS, KnownMovements
from kinesic.models.training.phase_fitter import fit_phases
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.training_set import TrainingSet, training_streams
from kinesic.sensors.arrays import Bools, Floats, Ints
from kinesic.sensors.motion import Motion

# Of the takes as they were recorded, this many windows that match nothing are tried for mistakes.
_MOST_TRIED = 12_000
# A known movement this near to a gesture is that gesture, and would unteach it.
_SAME_COSINE = 0.68


class HeadTraining:
    """Prepares some takes once, and fits a head to all of them or without some people.

    `takes` are unbroken clips or recordings. Whatever has no label in them is background.
    """

    def __init__(
        self, takes: Sequence[Motion], settings: TrainingSettings, known: KnownMovements
    ) -> None:
        self._settings = settings
        motions = chain(takes, Augmentation(takes, settings).streams())
        self.streams = list(training_streams(motions, settings.seed))
        self._plan = plan_windows([x for stream in self.streams for x in stream.labels], settings)
        self._data = TrainingSet(self.streams, known.front_end, self._plan)

        grades, is_clear = _grades(self.streams, self._plan)
        recorded = self._data.for_each_window([i < len(takes) for i in range(len(self.streams))])
        self._numbers, weights = _draw(grades, is_clear, recorded, self._plan, settings)
        targets = grades[self._numbers].toarray()
        examples = known.examples(self._data, self._numbers, targets, weights)
        gestures = [examples.points[column >= GOOD_GRADE] for column in targets[:, :-1].T]
        others = known.unlike(gestures, _SAME_COSINE)
        self._fitter = Fitter(known.embedding, examples, settings.fit, others)
        self._fitter.mine_mistakes()

    def head(self, left_out: Collection[str] = ()) -> Head:
        """A head that has learned from none of the subjects who are `left_out`."""
        lengths, gestures = self._plan
        kept = ~self._data.windows_of(left_out)[self._numbers]
        elm, svm = self._fitter.fit(len(gestures), kept)
        return Head(self._data.front_end, gestures, lengths, SIGNALS, LAYOUT, elm, svm, "taught")

    def completed(self, head: Head, takes: Sequence[Motion]) -> Head:
        """The head with the network that gives `progress`, and prototypes made of the takes."""
        shown = prototypes(takes, head, self._settings.prototype_margin_s)
        phases = fit_phases(self._data, self._settings.phase_steps)
        return replace(head, phases=phases, prototypes=shown)


def _grades(streams: Sequence[Motion], plan: WindowPlan) -> tuple[sparse.csr_array, Bools]:
    """Each window's grade for each label and for being under way, and whether it is in no doubt."""
    grades, is_clear = [], []
    for stream in streams:
        of_labels = grade_windows(stream.labels, stream.times_s, plan)
        under_way = grade_beginnings(stream.labels, stream.times_s, plan)
        is_clear.append(~np.isnan(of_labels[:, 0]))
        dense = np.column_stack([of_labels, under_way]).astype(np.float32)
        dense[~is_clear[-1]] = 0
        grades.append(sparse.csr_array(dense))
    return sparse.vstack(grades, format="csr"), np.concatenate(is_clear)


def _draw(
    grades: sparse.csr_array,
    is_clear: Bools,
    recorded: Bools,
    plan: WindowPlan,
    settings: TrainingSettings,
) -> tuple[Ints, Floats]:
    """Sample the training windows: good matches, partial matches and background.

    Returns their numbers, in order, and their weights.
    """
    rng, labels = np.random.default_rng(settings.seed), grades.shape[1] - 1
    unmatched = is_clear & (grades[:, :labels].sum(axis=1) == 0)
    count, weight = settings.background_draw
    draws = [
        (rng.permutation(np.flatnonzero(unmatched & ~recorded))[:count], weight),
        (rng.permutation(np.flatnonzero(unmatched & recorded))[:_MOST_TRIED], 0.0),
    ]
    by_output, (count, weight) = grades.tocsc(), settings.label_draw
    for output in range(labels + 1):
        column = by_output[:, [output]]
        # Being under way looks different for each gesture.
        scale = 1 if output < labels else 1 + labels / 3
        for part in (column.data >= GOOD_GRADE, column.data < GOOD_GRADE):
            matches = column.indices[part]
            # A slow action has more windows than a quick one, but is to count no more.
            lengths = np.take(plan.lengths, matches % len(plan.lengths))
            order = np.argsort(lengths * rng.exponential(size=len(matches)))
            draws.append((matches[order[: int(scale * count)]], scale * weight))
    numbers = np.concatenate([drawn for drawn, _ in draws])
    weights = np.concatenate(
        [np.full(len(drawn), total / max(len(drawn), 1)) for drawn, total in draws]
    )
    order = np.argsort(numbers, kind="stable")
    return numbers[order], weights[order]
