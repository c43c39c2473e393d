"""Train a model from labelled motion, start to finish."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.model import Card, Model
from kinesic.models.training.calibration import Fold, calibrated
from kinesic.models.training.fitting import fit_model
from kinesic.models.training.joining import joined_clips
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.settings import Progress, TrainingSettings, part_of, silent
from kinesic.models.training.takes import unbroken_pieces
from kinesic.models.training.trial import score_streams
from kinesic.sensors.motion import Motion

_CLIPS_A_STREAM = 12


def train(
    takes: Sequence[Motion], name: str, settings: TrainingSettings, progress: Progress = silent
) -> Model:
    """Takes are clips or continuous recordings. Whatever no label covers is background.

    With enough people, each fold of them is left out in turn to calibrate the model.
    """
    pieces = [piece for take in takes for piece in unbroken_pieces(take)]
    subjects = sorted({piece.subject for piece in pieces})
    fold_count = settings.folds if len(subjects) > settings.folds else 0
    folds: list[Fold] = []
    for fold in range(fold_count):
        left_out = subjects[fold::fold_count]
        kept = [piece for piece in pieces if piece.subject not in left_out]
        model = fit_model(kept, name, settings, part_of(progress, fold, fold_count + 1))
        streams = trial_streams([piece for piece in pieces if piece.subject in left_out])
        folds.append((model, score_streams(model, streams)))

    model = fit_model(pieces, name, settings, part_of(progress, fold_count, fold_count + 1))
    if folds:
        model = calibrated(model, folds, settings.false_event_cost)
    card = Card(people=len(subjects), seed=settings.seed)
    return replace(model.with_metadata(card=card), prototypes=prototypes(pieces))


def trial_streams(takes: Sequence[Motion], seed: int = 0) -> list[Motion]:
    """Each person's takes, joined a dozen at a time."""
    rng = np.random.default_rng(seed)
    streams = []
    for subject in sorted({take.subject for take in takes}):
        own = [take for take in takes if take.subject == subject]
        for batch in np.array_split(rng.permutation(len(own)), len(own) // _CLIPS_A_STREAM + 1):
            streams.append(joined_clips([own[index] for index in batch], rng))
    return streams
