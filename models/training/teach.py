"""Teach a model from a folder of takes, and report how well each gesture was learned."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.heads.head import Card, Head, Kind
from kinesic.models.model import MAX_HEADS, Model
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.spans import actions_in
from kinesic.models.training.corrections import fit_veto, mistaken_labels
from kinesic.models.training.fitter import FitSettings
from kinesic.models.training.head_training import HeadTraining
from kinesic.models.training.known_movements import KnownMovements
from kinesic.models.training.report import (
    Report,
    assess,
    false_alarms,
    left_out_trials,
    typical_score,
)
from kinesic.models.training.segmentation import Segmented, prepare
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import Progress, silent

SETTINGS = TrainingSettings()
# A few takes cannot calibrate a model, so it gets what suited many teachers. Gestures lower each
# other's scores, so the threshold falls as their number rises.
_GESTURES, _THRESHOLDS = (5, 17), (0.39, 0.31)
# If even the teacher's left-out takes score low, as with a noisy sensor, so will other people.
_LEFT_OUT_SCORES, _THRESHOLD_FACTORS = (0.72, 0.9), (0.85, 1.15)
_STEEPNESS = 9.0
# A counted gesture is announced when no better window of it has come for this long.
_HOLD_S = 0.13
# With many gestures each gets less, so that the time and the memory grow slowly.
_PERFORMANCES_OF_EACH, _PERFORMANCES_IN_ALL = (9, 45), 750
_WINDOWS_OF_EACH, _WINDOWS_IN_ALL = 150, 6000
_MOST_NODES = 1200
# The base is tried on the takes, and on this many streams of their variations for each gesture.
_STREAMS_A_GESTURE = 3
# Of a gesture's usual length. Two that end closer together are one.
_LEAST_GAP_SHARE = 0.5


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
    segmented = prepare(folder, kinds or {}, either_side, base.kinds if base else {})
    if not segmented.takes and not (base and folder.background):
        lack = "there are no takes of a gesture, and no base model for the background to correct"
        raise KinesicError(". ".join(segmented.notes or [lack]))
    known = known or KnownMovements.load()
    heads = list(base.heads) if base else []
    report = Report()
    if segmented.takes:
        head, report = _taught_head(segmented, folder.background, base, known, progress)
        heads.append(head)

    progress("Learning what to ignore", 0.9)
    if veto := fit_veto(Model(name, tuple(heads)), folder.background, segmented.takes, known):
        heads.append(veto)
    model = Model(name, tuple(heads))
    report.false_alarms += false_alarms(model, folder.background)
    report.empty_takes, report.notes = segmented.empty, [*folder.notes, *segmented.notes]
    return model, report


def _taught_head(
    segmented: Segmented,
    background: Sequence[Motion],
    base: Model | None,
    known: KnownMovements,
    progress: Progress,
) -> tuple[Head, Report]:
    takes, settings = segmented.takes, _settings(segmented, base)
    progress("Varying the takes", 0)
    ignored = (*background, *segmented.unlabelled)
    recorded = [*takes, *(replace(x, labels=(), subject="background/") for x in ignored)]
    training = HeadTraining(recorded, settings, known)

    progress("Fitting the classifiers", 0.35)
    on_top = f", on top of {base.name}" if base else ""
    card = Card(f"Taught from {len(takes)} takes{on_top}.")
    sample = training.streams[: len(recorded) + _STREAMS_A_GESTURE * len(settings.gestures)]
    delayed = mistaken_labels(base, sample) if base else ()
    head = replace(training.head(), card=card, steepness=_STEEPNESS, delays=delayed)
    head = training.completed(head, takes)
    trials = left_out_trials(takes, head, training.head, settings, progress)
    if (score := typical_score(head, trials)) is not None:
        factor = np.interp(score, _LEFT_OUT_SCORES, _THRESHOLD_FACTORS)
        head = head.with_calibration("threshold", [factor * g.threshold for g in head.gestures])

    report = assess(Model.of(head), trials)
    # The base's labels may well happen between the actions of a labelled recording.
    report.false_alarms = false_alarms(Model.of(head), segmented.unlabelled)
    return head, report


def _settings(segmented: Segmented, base: Model | None) -> TrainingSettings:
    lengths_s = _usual_lengths_s(segmented.takes)
    count = len(lengths_s)
    counted = [name for name in lengths_s if segmented.kinds.get(name) != "sustained"]
    threshold = round(float(np.interp(count, _GESTURES, _THRESHOLDS)), 3)
    returns = {gesture.name: gesture.returns_as for gesture in (base.gestures if base else ())}
    gestures = {x: {"threshold": threshold, "returns_as": returns.get(x)} for x in lengths_s}
    for name in counted:
        least_gap_s = min(_LEAST_GAP_SHARE * lengths_s[name], 5)
        gestures[name].update(hold_s=_HOLD_S, least_gap_s=least_gap_s)
    return replace(
        SETTINGS,
        kinds=segmented.kinds,
        held=segmented.held,
        gestures=gestures,
        phase_steps=min(80 + 20 * len(counted), 600),
        either_side=segmented.either_side,
        performances=int(np.clip(_PERFORMANCES_IN_ALL / count, *_PERFORMANCES_OF_EACH)),
        label_draw=(min(_WINDOWS_OF_EACH, _WINDOWS_IN_ALL // count), SETTINGS.label_draw[1]),
        fit=FitSettings(nodes=min(80 + 20 * count, _MOST_NODES)),
    )


def _usual_lengths_s(takes: Sequence[Motion]) -> dict[str, float]:
    lengths_s: dict[str, list[float]] = {}
    for action in (action for take in takes for action in actions_in(take)):
        lengths_s.setdefault(action.name, []).append(action.end_s - action.start_s)
    return {
        name: round(float(np.median(durations_s)), 2) for name, durations_s in lengths_s.items()
    }
