"""From a folder of takes to a model and a report."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.evaluation.splits import FOLDS
from kinesic.models.model import MAX_PARTS, Card, Kind, Model
from kinesic.models.progress import Progress, silent
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.labels import actions_in
from kinesic.models.training.known_movements import (
    EMBEDDED_FEATURES,
    KnownMovements,
    load_movements,
)
from kinesic.models.training.settings import TrainingSettings, Variety
from kinesic.models.training.teaching.report import Report, assess, false_alarms
from kinesic.models.training.teaching.segmentation import Segmented, prepare
from kinesic.models.training.train import train
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.motion import Motion

SETTINGS = TrainingSettings(
    variety=Variety(manner_deg=12, speeds=(0.6, 1.6)),
    background_minutes=4,
    frozen_poses=60,
    features=EMBEDDED_FEATURES,
    length_ratio=1.28,
    svm_share=0,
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
    """`kinds` and `either_side` add to the folder's own choices. `known` is the shipped one."""
    if base and len(base.parts) >= MAX_PARTS:
        raise KinesicError(f"{base.name} is {MAX_PARTS} models deep: teach on top of another")
    segmented = prepare(folder, kinds or {}, either_side)
    known = _sharing_the_encoder(known or load_movements(), base)
    ignored = [
        replace(m, subject="background/") for m in (*folder.background, *segmented.unlabelled)
    ]
    model, trials = train(segmented.takes, name, _settings(segmented), progress, ignored, known)
    report = replace(assess(model, trials), empty_takes=segmented.empty, notes=folder.notes)

    on_top = f", on top of {base.name}" if base else ""
    card = Card(description=f"Taught from {len(segmented.takes)} takes{on_top}.")
    model = model.with_metadata(card=card, steepness=_STEEPNESS)
    # The base's labels may well happen between the actions of a labelled recording.
    report.false_alarms = false_alarms(model, segmented.unlabelled)
    report.false_alarms += false_alarms(model := model.on_top_of(base), folder.background)
    return model, report


def _settings(segmented: Segmented) -> TrainingSettings:
    lengths_s = _usual_lengths_s(segmented.takes)
    counted = [name for name in lengths_s if segmented.kinds.get(name) != "sustained"]
    threshold = float(np.interp(len(lengths_s), _GESTURES, _THRESHOLDS))
    return replace(
        SETTINGS,
        thresholds=(threshold, threshold),
        kinds=segmented.kinds,
        held=segmented.held,
        gestures={
            name: {"hold_s": _HOLD_S, "least_gap_s": min(_LEAST_GAP_SHARE * lengths_s[name], 5)}
            for name in counted
        },
        phase_steps=min(80 + 20 * len(counted), 600),
        variety=replace(SETTINGS.variety, either_side=segmented.either_side),
        performances=int(np.clip(_PERFORMANCES_IN_ALL / len(lengths_s), *_PERFORMANCES_OF_EACH)),
    )


def _usual_lengths_s(takes: Sequence[Motion]) -> dict[str, float]:
    lengths_s: dict[str, list[float]] = {}
    for action in (action for take in takes for action in actions_in(take)):
        lengths_s.setdefault(action.name, []).append(action.end_s - action.start_s)
    return {name: round(float(np.median(own)), 2) for name, own in lengths_s.items()}


def _sharing_the_encoder(known: KnownMovements, base: Model | None) -> KnownMovements:
    """An encoder that the base has too is then stored once, and run once."""
    ours, theirs = known.source.encoder, base and base.encoder
    if base and ours and theirs and np.array_equal(ours.taps, theirs.taps):
        return replace(known, source=base)
    return known
