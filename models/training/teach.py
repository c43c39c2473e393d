"""Teach a model from a folder of takes, and report how well each gesture was learned."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kinesic.models.heads.head import Card, Head, Kind
from kinesic.models.model import MAX_HEADS, Model
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.spans import actions_in
from kinesic.models.training.corrections import LONGEST_EVENT_DELAY_S, fit_veto
from kinesic.models.training.fitter import FitSettings
from kinesic.models.training.head_training import HeadTraining
from kinesic.models.training.known_movements import KnownMovements
from kinesic.models.training.neighbours import add_neighbours
from kinesic.models.training.report import Report, assess, false_alarms, silenced
from kinesic.models.training.segmentation import Segmented, prepare
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.thresholds import with_thresholds
from kinesic.models.training.trials import left_out_trials
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import BACKGROUND
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import Progress, portion, silent

_CONFIDENCE_STEEPNESS = 9.0
_WAIT_FOR_BETTER_WINDOW_S = 0.13
_LEAD_IN_S = 0.4
# The gestures share these budgets, so that time and memory grow slowly with their number.
_PERFORMANCE_BUDGET, _PERFORMANCES_PER_GESTURE = 750, (9, 45)
_TRAINING_WINDOW_BUDGET = 6000
_MOST_ELM_NODES = 1200
_LEAST_GAP_PER_GESTURE_LENGTH = 0.5


def teach(
    folder: Folder,
    name: str,
    kinds: Mapping[str, Kind] | None = None,
    progress: Progress = silent,
    *,
    either_side: Collection[str] = (),
    base: Model | None = None,
    known: KnownMovements | None = None,
) -> tuple[Model, Report]:
    """Teach the folder's gestures on top of `base`, and return the new model and a report.

    The model also learns to ignore the folder's background.

    `kinds` and `either_side` add to `folder.choices`. `known` defaults to the shipped movements.
    """
    if base and len(base.heads) + 2 > MAX_HEADS:
        raise KinesicError(f"{base.name} has been taught too many times: teach on top of another")
    segmented = prepare(folder, kinds or {}, either_side, base.gestures if base else ())
    if not segmented.takes and not (base and folder.background):
        lack = "there are no takes of a gesture, and no base model for the background to correct"
        raise KinesicError(". ".join(segmented.notes or [lack]))
    known = known or KnownMovements.load()
    heads = list(base.heads) if base else []
    report = Report()
    if segmented.takes:
        head, report = _taught_head(segmented, folder.background, base, known, progress)
        on_top = f", on top of {base.name}" if base else ""
        description = f"Taught from {len(segmented.takes)} takes{on_top}."
        heads.append(replace(head, card=_card(description, [*folder.clips, *folder.recordings])))

    progress("Learning what to ignore", 0.94)
    if veto := fit_veto(Model(name, tuple(heads)), folder.background, segmented.takes, known):
        card = _card("Corrected by takes of background.", folder.background)
        heads.append(replace(veto, card=card))
        report.silenced_takes = silenced(Model(name, tuple(heads)), segmented.takes)
    model = Model(name, tuple(heads))
    report.false_alarms += false_alarms(model, folder.background)
    report.empty_takes, report.notes = segmented.empty, [*folder.notes, *segmented.notes]
    return model, report


def _card(description: str, takes: Sequence[Motion]) -> Card:
    """A card that says who performed in these takes, and how often they show each label.

    The takes that name nobody count as one person's.
    """
    counts = Counter(action.name for take in takes for action in actions_in(take))
    data = tuple(f"{count} takes of {name}" for name, count in sorted(counts.items()))
    subjects = {take.subject for take in takes}
    return Card(description, data, len(subjects), tuple(sorted(subjects - {""})))


def _taught_head(
    segmented: Segmented,
    background: Sequence[Motion],
    base: Model | None,
    known: KnownMovements,
    progress: Progress,
) -> tuple[Head, Report]:
    takes, settings = segmented.takes, _training_settings(segmented, base)
    # A mark of one label leaves open what else happens there.
    ignored = [x for x in background if all(mark.name == BACKGROUND for mark in x.labels)]
    ignored += segmented.unlabelled
    recorded = [*takes, *(replace(x, labels=(), subject="background/") for x in ignored)]
    training = HeadTraining(recorded, settings, known, base, portion(progress, 0, 0.38))
    head = replace(training.head(), steepness=_CONFIDENCE_STEEPNESS)
    head = training.completed(head, takes, portion(progress, 0.4, 0.55))
    beneath = base.heads if base else ()
    tried = [*map(_without_idle_ends, takes)]
    trials = left_out_trials(
        tried, head, training.head, settings, portion(progress, 0.55, 0.88), beneath
    )
    built_in = base.labels if base else ()
    head = with_thresholds(head, trials, known, built_in, segmented.by_people)

    progress("Writing the report", 0.88)
    model = Model("", (*beneath, head))
    report = assess(model, trials, segmented.reasons)
    add_neighbours(report, model, training, known)
    # The base's labels may well happen between the actions of a labelled recording.
    report.false_alarms = false_alarms(Model.of(head), segmented.unlabelled)
    return head, report


def _without_idle_ends(take: Motion) -> Motion:
    """The part of a take that can give its event. The rest would only take time to score."""
    action = take.labels[0]
    return take.cut(action.start_s - _LEAD_IN_S, action.end_s + LONGEST_EVENT_DELAY_S)


def _training_settings(segmented: Segmented, base: Model | None) -> TrainingSettings:
    """Settings that suit the number of gestures, and each one's kind and usual length."""
    lengths_s = _usual_lengths_s(segmented.takes)
    count = len(lengths_s)
    counted = [name for name in lengths_s if segmented.kinds.get(name) != "sustained"]
    built_in = {gesture.name: gesture for gesture in (base.gestures if base else ())}
    gestures: dict[str, dict[str, Any]] = {name: {} for name in lengths_s}
    for name in counted:
        least_gap_s = min(_LEAST_GAP_PER_GESTURE_LENGTH * lengths_s[name], 5)
        gestures[name].update(hold_s=_WAIT_FOR_BETTER_WINDOW_S, least_gap_s=least_gap_s)
    for name in lengths_s.keys() & built_in.keys():
        gestures[name].update(returns_as=built_in[name].returns_as)
    for name, stroke in segmented.strokes.items():
        gestures[name].update(stroke=stroke, least_gap_s=built_in[name].least_gap_s)
    windows, weight = TrainingSettings.label_draw
    return TrainingSettings(
        kinds=segmented.kinds,
        held=segmented.held,
        gestures=gestures,
        phase_steps=min(80 + 20 * len(counted), 600),
        either_side=segmented.either_side,
        performances=int(np.clip(_PERFORMANCE_BUDGET / count, *_PERFORMANCES_PER_GESTURE)),
        label_draw=(min(windows, _TRAINING_WINDOW_BUDGET // count), weight),
        fit=FitSettings(nodes=min(80 + 20 * count, _MOST_ELM_NODES)),
    )


def _usual_lengths_s(takes: Sequence[Motion]) -> dict[str, float]:
    lengths_s: dict[str, list[float]] = {}
    for action in (action for take in takes for action in actions_in(take)):
        lengths_s.setdefault(action.name, []).append(action.end_s - action.start_s)
    return {name: round(float(np.median(values)), 2) for name, values in lengths_s.items()}
