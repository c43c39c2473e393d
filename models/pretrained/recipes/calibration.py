"""Set a head's thresholds and confidences, from people or data sets that it was not trained on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from kinesic.models.evaluation.events import Tally
from kinesic.models.heads.head import Gesture, Head

_THRESHOLD_STEP, _STRICTEST = 0.05, 0.95
# At a sensitivity of 0, a label still finds this share of what it finds by default.
_STRICTEST_SHARE = 0.6
# A label's own errors count as much as all labels' together when it has this many actions.
_ACTIONS_TO_TRUST = 40
_LEAST_MISTAKES = 10
_LABEL_SCALE = 0.4

# Counts the hits and mistakes that a head's calibration gives, on the scores of left-out people.
Tallier = Callable[[Head], Tally]


def with_thresholds(
    head: Head, tally: Tallier, limits: tuple[float, float], false_cost: float = 1.0
) -> Head:
    """Give each label the threshold within `limits` that costs least, and its strictest one.

    `false_cost` is what a false event costs beside a miss.
    """
    thresholds = np.arange(limits[0], _STRICTEST + _THRESHOLD_STEP / 2, _THRESHOLD_STEP)
    tallies = [
        tally(head.with_calibration("threshold", [value] * len(head.labels)))
        for value in thresholds
    ]
    allowed = tallies[: round((limits[1] - limits[0]) / _THRESHOLD_STEP) + 1]
    costs = np.array([_costs(trial, head.gestures, false_cost) for trial in allowed])
    actions = len(tallies[0].found) + len(tallies[0].missed)
    costs += costs.sum(axis=1, keepdims=True) * _ACTIONS_TO_TRUST / max(actions, 1)
    # Smoothed, so that the choice lies in the middle of a good range and not at its lucky edge.
    best = gaussian_filter1d(costs, 1.0, axis=0, mode="nearest").argmin(axis=0)

    strictest = []
    for gesture, usual in zip(head.gestures, best, strict=True):
        found = np.array([len(_part(stricter, gesture).found) for stricter in tallies[usual:]])
        steps = max(int(np.sum(found[1:] > _STRICTEST_SHARE * found[0])), 1)
        strictest.append(thresholds[usual] + steps * _THRESHOLD_STEP)
    head = head.with_calibration("threshold", thresholds[best].tolist())
    return head.with_calibration("strictest", strictest)


def _part(tally: Tally, gesture: Gesture) -> Tally:
    """The part of a tally that concerns a gesture and its return stroke.

    Two strokes that undo each other share their evidence, and so get the same thresholds.
    """
    return tally.of(gesture.name, gesture.returns_as or gesture.name)


def _costs(tally: Tally, gestures: Sequence[Gesture], false_cost: float) -> list[float]:
    parts = (_part(tally, gesture) for gesture in gestures)
    return [len(part.missed) + false_cost * len(part.false_events) for part in parts]


def with_confidences(head: Head, tallier: Tallier) -> Head:
    """Calibrate a head's confidences.

    This is a logistic regression of hit or false on the margin by which an event passed its
    threshold.
    """
    plain = replace(head, steepness_above=None)
    tally = tallier(plain.with_calibration("log_odds", [0.0] * len(head.labels)))
    if min(len(tally.hits), len(tally.false_events)) < _LEAST_MISTAKES:
        return head
    events = tally.hits + tally.false_events
    margins = logit(np.clip([event.confidence for event in events], 5e-4, 1 - 5e-4))
    has_label = np.array([event.label for event in events])[:, None] == np.array(head.labels)
    real = np.arange(len(events)) < len(tally.hits)
    # A label's own odds in one room say little about the next, so they are shrunk more.
    rows = np.column_stack([margins, _LABEL_SCALE * has_label])
    fit = LogisticRegression(C=0.5).fit(rows, real)
    steepness = round(head.steepness * max(float(fit.coef_[0, 0]), 0.05), 2)
    log_odds = (fit.intercept_ + _LABEL_SCALE * fit.coef_[0, 1:]).tolist()
    return replace(head, steepness_above=steepness).with_calibration("log_odds", log_odds)
