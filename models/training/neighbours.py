"""Find the base's labels and the other movements that lie near each taught gesture."""

import numpy as np

from kinesic.models.evaluation.events import Labelled
from kinesic.models.evaluation.streams import run_model
from kinesic.models.model import Model
from kinesic.models.spelling import spelled_as
from kinesic.models.training.corrections import prototype_take
from kinesic.models.training.head_training import HeadTraining
from kinesic.models.training.known_movements import KnownMovements
from kinesic.models.training.report import Loss, Report

_COSINE_OF_CONFUSABLE_MOVEMENT = 0.55
_MOST_MOVEMENTS_NAMED = 4
# A known point is the mean of several people, some of whom score far more than it does. So a label
# is in danger if one of its points scores this share of a gesture's threshold.
_SHARE_OF_THRESHOLD_FOR_DANGER = 0.45


def add_neighbours(
    report: Report, model: Model, training: HeadTraining, known: KnownMovements
) -> None:
    """Add to the report what each gesture of the model's newest head may be confused with."""
    head = model.heads[-1]
    spellings = {name: spelled_as(name, model.labels) for name in set(known.names)}
    names = np.array([spellings[name] for name in known.names])
    scores = head.elm.at_points(known.points)
    at_risk = [label for label in head.delays or () if label not in head.labels]
    events = {label: _labels_given_for(model, label) for label in at_risk}
    for index, (gesture, result) in enumerate(zip(head.gestures, report.gestures, strict=True)):
        nearness = known.nearness(training.matches[index])
        count = np.sum(nearness >= _COSINE_OF_CONFUSABLE_MOVEMENT)
        nearest = names[np.argsort(-nearness)[:count]].tolist()
        near = [name for name in dict.fromkeys(nearest) if name not in ("", *head.labels)]
        set_off = {label for name, label in training.mistaken if name == gesture.name}
        result.near_labels = sorted(set_off.union(x for x in near if x in model.labels))
        result.near_movements = [x for x in near if x not in model.labels][:_MOST_MOVEMENTS_NAMED]
        in_danger = names[scores[:, index] >= _SHARE_OF_THRESHOLD_FOR_DANGER * gesture.threshold]
        lost = [x for x in at_risk if x in in_danger or events[x] == {gesture.name}]
        report.losses += [Loss(gesture.name, label) for label in lost]


def _labels_given_for(model: Model, label: str) -> set[str]:
    """The labels that a model gives for a label's prototype."""
    outcome = run_model(model, Labelled.of(prototype_take(model, label)))
    return {event.label for event in outcome.events}
