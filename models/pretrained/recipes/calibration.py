"""Set a head's thresholds and confidences, from people or data sets that it was not trained on."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from kinesic.models.evaluation.events import Tally
from kinesic.models.heads.head import Head

_THRESHOLDS_TO_TRY = np.linspace(0.4, 0.7, 7)
_MOST_FALSE_EVENTS_A_MINUTE = 0.4
_LEAST_EVENTS_TO_FIT = 10
# Keeps the labels' offsets in the regression small, since they differ much between data sets.
_LABEL_TERM_SCALE = 0.4

# Counts the hits and mistakes that a head's calibration gives, on the scores of left-out people.
Tallier = Callable[[Head], Tally]


def with_thresholds(head: Head, in_ordinary_movement: Tallier) -> Head:
    """Give the labels the lowest threshold at which ordinary movement is quiet enough.

    They share it, because a threshold for each would only fit the few activities in the data.
    """
    for threshold in _THRESHOLDS_TO_TRY:
        head = head.with_calibration("threshold", [threshold] * len(head.labels))
        if in_ordinary_movement(head).false_per_minute <= _MOST_FALSE_EVENTS_A_MINUTE:
            break
    return head


def with_confidences(head: Head, tallier: Tallier) -> Head:
    """Calibrate confidences by a logistic regression of hit or false on margin over threshold."""
    plain = replace(head, steepness_above=None)
    tally = tallier(plain.with_calibration("log_odds", [0.0] * len(head.labels)))
    if min(len(tally.hits), len(tally.false_events)) < _LEAST_EVENTS_TO_FIT:
        return head
    events = tally.hits + tally.false_events
    margins = logit(np.clip([event.confidence for event in events], 5e-4, 1 - 5e-4))
    has_label = np.array([event.label for event in events])[:, None] == np.array(head.labels)
    real = np.arange(len(events)) < len(tally.hits)
    rows = np.column_stack([margins, _LABEL_TERM_SCALE * has_label])
    fit = LogisticRegression(C=0.5).fit(rows, real)
    steepness = round(head.steepness * max(float(fit.coef_[0, 0]), 0.05), 2)
    log_odds = (fit.intercept_ + _LABEL_TERM_SCALE * fit.coef_[0, 1:]).tolist()
    return replace(head, steepness_above=steepness).with_calibration("log_odds", log_odds)
