"""Teach a model from a folder of takes, and report how well each gesture was learned."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from kinesic.models.evaluation.splits import FOLDS
from kinesic.models.heads.head import Card, Kind
from kinesic.models.model import MAX_HEADS, Model
from kinesic.models.progress import Progress, silent
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.spans import actions_in
from kinesic.models.training.augmentation import Augmentation
from kinesic.models.training.grades import plan_windows
from kinesic.models.training.phase_fitter import fit_phases
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.report import Report, assess, false_alarms, left_out_trials
from kinesic.models.training.segmentation import Segmented, prepare
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.taught_fitter import KnownMovements, TaughtFitter
from kinesic.models.training.training_set import TrainingSet, training_streams
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.motion import Motion

SETTINGS = TrainingSettings(
    manner_deg=12,
    speeds=(0.6, 1.6),
    background_minutes=4,
    frozen_poses=60,
    length_ratio=1.28,
    tried_folds=FOLDS,
)
# A few takes cannot calibrate a model, so it gets what suited many teachers. Gestures lower each
# other's scores, so the threshold falls as their number rises.
_GESTURES, _THRESHOLDS = (5, 17), (0.39, 0.31)
_STEEPNESS = 9.0
_PERFORMANCES_OF_EACH, _PERFORMANCES_IN_ALL = (12, 45), 750
# Long enough to see whether a gesture goes on to be a longer one.
_HOLD_S = 0.33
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
    """A model of the takes' gestures, after those of `base`.

    `kinds` and `either_side` add to `folder.choices`. `known` defaults to the shipped movements.
    """
    if base and len(base.heads) >= MAX_HEADS:
        raise KinesicError(f"{base.name} is {MAX_HEADS} models deep: teach on top of another")
    segmented = prepare(folder, kinds or {}, either_side)
    takes, settings, known = segmented.takes, _settings(segmented), known or KnownMovements.load()

    progress("Varying the takes", 0)
    ignored = (*folder.background, *segmented.unlabelled)
    recorded = [*takes, *(replace(motion, subject="background/") for motion in ignored)]
    motions = chain(recorded, Augmentation(recorded, settings).streams())
    streams = list(training_streams(motions, settings.seed))
    plan = plan_windows([x for stream in streams for x in stream.labels], settings, beginnings=True)
    data = TrainingSet(streams, known.front_end, plan)

    progress("Fitting the ELM", 0.25)
    fitter = TaughtFitter(data, len(recorded), known)
    on_top = f", on top of {base.name}" if base else ""
    card = Card(f"Taught from {len(takes)} takes{on_top}.")
    head = replace(fitter.fit(), card=card, steepness=_STEEPNESS)
    trials = left_out_trials(takes, head, fitter.fit, settings, progress)
    shown = prototypes(takes, head, settings.prototype_margin_s)
    head = replace(head, phases=fit_phases(data, settings.phase_steps), prototypes=shown)

    alone, model = Model.of(head), Model(name, (*(base.heads_beneath(head) if base else ()), head))
    report = replace(assess(alone, trials), empty_takes=segmented.empty, notes=folder.notes)
    # The base's labels may well happen between the actions of a labelled recording.
    report.false_alarms = false_alarms(alone, segmented.unlabelled)
    report.false_alarms += false_alarms(model, folder.background)
    return model, report


def _settings(segmented: Segmented) -> TrainingSettings:
    lengths_s = _usual_lengths_s(segmented.takes)
    counted = [name for name in lengths_s if segmented.kinds.get(name) != "sustained"]
    threshold = round(float(np.interp(len(lengths_s), _GESTURES, _THRESHOLDS)), 3)
    gestures = {name: {"threshold": threshold} for name in lengths_s}
    for name in counted:
        gestures[name].update(
            hold_s=_HOLD_S, least_gap_s=min(_LEAST_GAP_SHARE * lengths_s[name], 5)
        )
    return replace(
        SETTINGS,
        kinds=segmented.kinds,
        held=segmented.held,
        gestures=gestures,
        phase_steps=min(80 + 20 * len(counted), 600),
        either_side=segmented.either_side,
        performances=int(np.clip(_PERFORMANCES_IN_ALL / len(lengths_s), *_PERFORMANCES_OF_EACH)),
    )


def _usual_lengths_s(takes: Sequence[Motion]) -> dict[str, float]:
    lengths_s: dict[str, list[float]] = {}
    for action in (action for take in takes for action in actions_in(take)):
        lengths_s.setdefault(action.name, []).append(action.end_s - action.start_s)
    return {name: round(float(np.median(each)), 2) for name, each in lengths_s.items()}
