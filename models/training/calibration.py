"""Set a model's thresholds and confidences, from people or data sets that it was not trained on."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from kinesic.models.evaluation.events import Tally
from kinesic.models.model import Gesture, Model

_THRESHOLD_STEP = 0.05
# A label's own errors count as much as all labels' together when it has this many actions.
_ACTIONS_TO_TRUST = 40
_LEAST_MISTAKES = 10

# How the calibration of a model fares on scores that came from models which had not seen them.
Tallier = Callable[[Model], Tally]


def calibrated(
    model: Model, tally: Tallier, limits: tuple[float, float], false_cost: float = 1.0
) -> Model:
    """`false_cost` is what a false event costs beside a miss.

    With `limits` that leave no choice, nothing is calibrated: a few takes could not do it.
    """
    if limits[0] == limits[1]:
        return model.with_gestures("threshold", limits[:1] * len(model.labels))
    return _with_confidences(_with_thresholds(model, tally, limits, false_cost), tally)


def _with_thresholds(
    model: Model, tally: Tallier, limits: tuple[float, float], false_cost: float
) -> Model:
    thresholds = np.arange(limits[0], limits[1] + _THRESHOLD_STEP / 2, _THRESHOLD_STEP)
    tallies = [tally(model.with_gestures("threshold", [t] * len(model.labels))) for t in thresholds]
    costs = np.array([_costs(own, model.metadata.gestures, false_cost) for own in tallies])
    actions = len(tallies[0].found) + len(tallies[0].missed)
    costs += costs.sum(axis=1, keepdims=True) * _ACTIONS_TO_TRUST / max(actions, 1)
    # Smoothed, so that the choice lies in the middle of a good range and not at its lucky edge.
    best = gaussian_filter1d(costs, 1.0, axis=0, mode="nearest").argmin(axis=0)
    return model.with_gestures("threshold", thresholds[best].tolist())


def _costs(tally: Tally, gestures: Sequence[Gesture], false_cost: float) -> list[float]:
    """Two strokes that undo each other share their evidence, and so get the same threshold."""
    parts = (tally.of(g.name, g.returns_as or g.name) for g in gestures)
    return [len(own.missed) + false_cost * len(own.false_events) for own in parts]


def _with_confidences(model: Model, tallier: Tallier) -> Model:
    """Logistic regression of hit or false on the margin by which an event passed its threshold."""
    tally = tallier(model.with_gestures("log_odds", [0.0] * len(model.labels)))
    if min(len(tally.hits), len(tally.false_events)) < _LEAST_MISTAKES:
        return model
    events = tally.hits + tally.false_events
    margins = logit(np.clip([event.confidence for event in events], 5e-4, 1 - 5e-4))
    own_label = np.array([event.label for event in events])[:, None] == np.array(model.labels)
    real = np.arange(len(events)) < len(tally.hits)
    fit = LogisticRegression(C=0.5).fit(np.column_stack([margins, own_label]), real)
    steepness = round(model.metadata.steepness * max(float(fit.coef_[0, 0]), 0.5), 2)
    log_odds = (fit.intercept_ + fit.coef_[0, 1:]).tolist()
    return model.with_gestures("log_odds", log_odds).with_metadata(steepness=steepness)
