"""Train a model from labelled motion, start to finish."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kinesic.models.model import Card, Model
from kinesic.models.training.calibration import calibrated
from kinesic.models.training.fitting import Material
from kinesic.models.training.joining import trial_streams
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.settings import Progress, TrainingSettings, part_of, silent
from kinesic.models.training.takes import unbroken_pieces
from kinesic.models.training.trial import ScoredStream, score_streams
from kinesic.sensors.motion import Motion

Edit = Callable[[list[Motion]], list[Motion]]


def train(
    takes: Sequence[Motion],
    name: str,
    settings: TrainingSettings,
    progress: Progress = silent,
    edit: Edit = list,
) -> Model:
    """Takes are clips or continuous recordings. Whatever no label covers is background.

    With enough people, some are first left out, to calibrate the model. `edit` changes what
    is learned from, but not what calibration and the prototypes see.
    """
    pieces = [piece for take in takes for piece in unbroken_pieces(take)]
    subjects = sorted({piece.subject for piece in pieces})
    fold_count = settings.tried_folds if len(subjects) >= settings.folds else 0
    progress("Rehearsing", 0.0)
    material, steps = Material(edit(pieces), name, settings), fold_count + 2
    unseen: list[ScoredStream] = []
    for fold in range(fold_count):
        left_out = subjects[fold :: settings.folds]
        model = material.fit(settings, left_out, part_of(progress, fold + 1, steps))
        streams = trial_streams([piece for piece in pieces if piece.subject in left_out])
        unseen += score_streams(model, streams)

    model = material.fit(settings, (), part_of(progress, steps - 1, steps))
    if unseen:
        model = calibrated(model, unseen, settings.thresholds)
    card = Card(people=len(subjects), seed=settings.seed)
    return replace(model.with_metadata(card=card), prototypes=prototypes(pieces, model))
