"""Set taught gestures' thresholds. A few takes cannot calibrate them, so rules do.

The rules suited many teachers in the public data sets.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from kinesic.models.heads.head import Head
from kinesic.models.takes.spans import true_actions
from kinesic.models.training.known_movements import KnownMovements
from kinesic.models.training.trials import Trial

# A gesture whose left-out takes score low, as a small one's do, will score low for others too.
# So their median is mapped linearly from this range to one of the three ranges of thresholds below.
_LEFT_OUT_SCORES = (0.6, 0.85)
_ONE_TEACHER_THRESHOLDS = (0.21, 0.45)
# Where whole people are left out, low scores are usual and are no sign of a weak gesture.
_SEVERAL_PEOPLE_THRESHOLDS = (0.3, 0.45)
# The base finds other people's way of doing its labels, so these need only find the teacher's.
_BASE_LABEL_THRESHOLDS = (0.45, 0.6)
_LEAST_TAKES_TO_JUDGE_BY = 3
_FEW_AND_MANY_GESTURES, _FEW_TAKES_THRESHOLDS = (5, 17), (0.39, 0.31)
# A gesture's lookalike is the one of other people's known movements that scores tenth highest as
# that gesture. With one teacher, the threshold is at least this multiple of its score. With
# several teachers there is no such rule, because it would reject their real gestures.
_LEAST_RATIO_TO_LOOKALIKE, _LOOKALIKE_RANK = 4.5, 10


def with_thresholds(
    head: Head,
    trials: Sequence[Trial],
    known: KnownMovements,
    base_labels: Collection[str],
    by_people: bool,
) -> Head:
    """A taught head with its thresholds set. `by_people` says if the trials left people out."""
    scores = _left_out_scores(head, trials)
    lookalikes = np.sort(head.elm.at_points(known.points), axis=0)[-_LOOKALIKE_RANK]
    thresholds = []
    for label, lookalike in zip(head.labels, lookalikes, strict=False):
        limits = _SEVERAL_PEOPLE_THRESHOLDS if by_people else _ONE_TEACHER_THRESHOLDS
        if label in base_labels:
            limits = _BASE_LABEL_THRESHOLDS
        if len(scores[label]) >= _LEAST_TAKES_TO_JUDGE_BY:
            threshold = np.interp(np.median(scores[label]), _LEFT_OUT_SCORES, limits)
            if not by_people:
                threshold = max(threshold, _LEAST_RATIO_TO_LOOKALIKE * lookalike)
        else:
            threshold = np.interp(len(head.labels), _FEW_AND_MANY_GESTURES, _FEW_TAKES_THRESHOLDS)
        thresholds.append(np.clip(threshold, *limits))
    return head.with_calibration("threshold", thresholds)


def _left_out_scores(head: Head, trials: Sequence[Trial]) -> defaultdict[str, list[float]]:
    """For each gesture, its best score in each of its left-out takes."""
    scores = defaultdict(list)
    for scored, learned in trials:
        best = scored.best_scores().max(axis=0, initial=0)
        for action in true_actions(scored.labelled.truth):
            if action.name in learned:
                scores[action.name].append(float(best[head.labels.index(action.name)]))
    return scores
