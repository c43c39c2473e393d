"""Set thresholds and confidences from how models did on people they had not seen."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from kinesic.models.evaluation.bulk import Scored
from kinesic.models.evaluation.events import Tally
from kinesic.models.model import Model

_THRESHOLD_STEP = 0.05
_MIN_IOU = 0.25
# A label's own results count for as much as all labels' together when it has this many actions.
_ACTIONS_TO_TRUST = 40
_LEAST_MISTAKES = 10


def calibrated(model: Model, streams: Sequence[Scored], limits: tuple[float, float]) -> Model:
    """`streams` were scored by models that had not seen their people.

    With `limits` that leave no choice, nothing is calibrated: a few takes could not do it.
    """
    if limits[0] == limits[1]:
        return model.with_gestures("threshold", limits[:1] * len(model.labels))
    model = _with_thresholds(model, streams, limits)
    return _with_confidences(model, streams)


def _tally(model: Model, streams: Sequence[Scored]) -> Tally:
    """The streams, decoded with the calibration of `model`."""
    return Tally.pooled(stream.outcome(model).tally(_MIN_IOU) for stream in streams)


def _with_thresholds(model: Model, streams: Sequence[Scored], limits: tuple[float, float]) -> Model:
    thresholds = np.arange(limits[0], limits[1] + _THRESHOLD_STEP / 2, _THRESHOLD_STEP)
    tallies = [
        _tally(model.with_gestures("threshold", [value] * len(model.labels)), streams)
        for value in thresholds
    ]
    costs = np.array(
        [
            [len(own.missed) + len(own.false_events) for own in parts]
            for parts in ([tally.of(name) for name in model.labels] for tally in tallies)
        ],
        dtype=float,
    )
    actions = sum(len(part) for part in (tallies[0].found, tallies[0].missed))
    costs += costs.sum(axis=1, keepdims=True) * _ACTIONS_TO_TRUST / max(actions, 1)
    # Smoothed, so that the choice lies in the middle of a good range and not at its lucky edge.
    best = gaussian_filter1d(costs, 1.0, axis=0, mode="nearest").argmin(axis=0)
    return model.with_gestures("threshold", thresholds[best].tolist())


def _with_confidences(model: Model, streams: Sequence[Scored]) -> Model:
    """Logistic regression of hit or false on the margin by which an event passed its threshold."""
    plain = model.with_gestures("log_odds", [0.0] * len(model.labels))
    tally = _tally(plain, streams)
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
