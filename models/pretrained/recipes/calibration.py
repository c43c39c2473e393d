"""Set a head's thresholds and confidences, from people or data sets that it was not trained on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from kinesic.models.evaluation.events import Tally
from kinesic.models.heads.head import Gesture, Head

_THRESHOLD_STEP = 0.05
# A label's own errors count as much as all labels' together when it has this many actions.
_ACTIONS_TO_TRUST = 40
_LEAST_MISTAKES = 10

# Counts the hits and mistakes that a head's calibration gives, on the scores of left-out people.
Tallier = Callable[[Head], Tally]


def calibrated(
    head: Head, tally: Tallier, limits: tuple[float, float], false_cost: float = 1.0
) -> Head:
    """`false_cost` is what a false event costs beside a miss.

    With `limits` that leave no choice, nothing is calibrated.
    """
    if limits[0] == limits[1]:
        return head.with_calibration("threshold", limits[:1] * len(head.labels))
    return _with_confidences(_with_thresholds(head, tally, limits, false_cost), tally)


def _with_thresholds(
    head: Head, tally: Tallier, limits: tuple[float, float], false_cost: float
) -> Head:
    thresholds = np.arange(limits[0], limits[1] + _THRESHOLD_STEP / 2, _THRESHOLD_STEP)
    tallies = [
        tally(head.with_calibration("threshold", [t] * len(head.labels))) for t in thresholds
    ]
    costs = np.array([_costs(each, head.gestures, false_cost) for each in tallies])
    actions = len(tallies[0].found) + len(tallies[0].missed)
    costs += costs.sum(axis=1, keepdims=True) * _ACTIONS_TO_TRUST / max(actions, 1)
    # Smoothed, so that the choice lies in the middle of a good range and not at its lucky edge.
    best = gaussian_filter1d(costs, 1.0, axis=0, mode="nearest").argmin(axis=0)
    return head.with_calibration("threshold", thresholds[best].tolist())


def _costs(tally: Tally, gestures: Sequence[Gesture], false_cost: float) -> list[float]:
    """Two strokes that undo each other share their evidence, and so get the same threshold."""
    parts = (tally.of(g.name, g.returns_as or g.name) for g in gestures)
    return [len(part.missed) + false_cost * len(part.false_events) for part in parts]


def _with_confidences(head: Head, tallier: Tallier) -> Head:
    """Logistic regression of hit or false on the margin by which an event passed its threshold."""
    tally = tallier(head.with_calibration("log_odds", [0.0] * len(head.labels)))
    if min(len(tally.hits), len(tally.false_events)) < _LEAST_MISTAKES:
        return head
    events = tally.hits + tally.false_events
    margins = logit(np.clip([event.confidence for event in events], 5e-4, 1 - 5e-4))
    has_label = np.array([event.label for event in events])[:, None] == np.array(head.labels)
    real = np.arange(len(events)) < len(tally.hits)
    fit = LogisticRegression(C=0.5).fit(np.column_stack([margins, has_label]), real)
    steepness = round(head.steepness * max(float(fit.coef_[0, 0]), 0.5), 2)
    log_odds = (fit.intercept_ + fit.coef_[0, 1:]).tolist()
    return replace(head, steepness=steepness).with_calibration("log_odds", log_odds)
