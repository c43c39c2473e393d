"""Fit `everyday`'s ELM and SVM, which read one short window of the encoder's outputs."""

from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from kinesic.models.features.affine import Affine
from kinesic.models.features.encoder import Encoder, RunningEncoder
from kinesic.models.features.front_end import HARMONICS
from kinesic.models.features.windows import WindowLayout
from kinesic.models.heads.elm import Projection, fit_discriminant, radial_scale
from kinesic.models.heads.head import Gesture, Head
from kinesic.models.heads.svm import HISTOGRAMS
from kinesic.models.pretrained.recipes.crops import ANSWER_HOPS_FROM_PEAK, HOPS, Targets
from kinesic.models.pretrained.recipes.network import LABEL_TEMPERATURE
from kinesic.models.pretrained.recipes.pool import CROPS_A_BATCH, Batch, Pool
from kinesic.models.tracking.slots import Slots
from kinesic.models.training.fitter import LEAST_CLEAR_GRADE, Examples, FitSettings, Fitter
from kinesic.models.training.training_set import StoredWindows
from kinesic.sensors.arrays import Floats, Ints

WINDOW_HOPS = 8
# The window's present hop, the two before it, and the rest.
_WINDOW_PARTS = WindowLayout(((0.0, 0.62), (0.62, 0.87), (0.87, 1.0)))
_MOST_BATCHES = 100
_PROJECTION_SIZE, _PROJECTION_SHRINKAGE = 32, 0.15
# How fast a radial node's response falls with distance, relative to the spread of the windows.
_ELM_NODE_SHARPNESS = 0.3
_FIT_SETTINGS = FitSettings(nodes=400, ridge=10.0, svm_share=0.25, svm_windows=40_000)
_SHARE_OF_QUIET_WINDOWS_KEPT, _HIGHEST_QUIET_SCORE = 0.08, 0.03


def fit_head(pool: Pool, crops: Ints, encoder: Encoder, gestures: tuple[Gesture, ...]) -> Head:
    rng, starts = np.random.default_rng(0), range(0, len(crops), CROPS_A_BATCH)[:_MOST_BATCHES]
    batches = (pool.batch(crops[start : start + CROPS_A_BATCH]) for start in starts)
    windows = [_kept_windows(batch, encoder, rng) for batch in batches]
    means, histograms, targets = (np.concatenate(parts) for parts in zip(*windows, strict=True))
    classes = np.where(targets.max(axis=1) >= LEAST_CLEAR_GRADE, targets.argmax(axis=1), -1)
    plain = fit_discriminant(means, classes, _PROJECTION_SIZE, _PROJECTION_SHRINKAGE)
    scale = radial_scale(plain(means), _ELM_NODE_SHARPNESS)
    scaled = Affine(plain.weights * scale, plain.offsets * scale)
    projection = Projection((scaled,), on_sphere=False)
    examples = Examples(projection([means]), histograms, targets, np.ones(len(means)), means)
    elm, svm = Fitter(projection, examples, _FIT_SETTINGS).fit(len(gestures))
    front_end = replace(pool.front_end, encoder=encoder)
    return Head(front_end, gestures, (WINDOW_HOPS,), ("outputs",), _WINDOW_PARTS, elm, svm)


def _kept_windows(
    batch: Batch, encoder: Encoder, rng: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    """The means, histograms and targets of a batch's windows. Most quiet ones are left out."""
    inputs, slots = batch.inputs.astype(np.float32), Slots(HOPS)
    _, outputs = RunningEncoder(encoder, slots).step(slots.step(range(len(inputs)), HOPS), inputs)
    of_labels = outputs[..., : batch.targets.wrong.shape[2]].clip(1e-6, 1 - 1e-6)
    chances = expit(LABEL_TEMPERATURE * logit(of_labels))
    targets = _target_scores(batch.targets, chances).reshape(-1, chances.shape[2])
    is_telling = np.maximum(chances.max(axis=2).ravel(), targets.max(axis=1)) > _HIGHEST_QUIET_SCORE
    kept = np.flatnonzero(is_telling | (rng.random(len(targets)) < _SHARE_OF_QUIET_WINDOWS_KEPT))
    means = StoredWindows([*outputs], [WINDOW_HOPS], _WINDOW_PARTS).means(kept)
    votes = inputs[..., HARMONICS.width :]
    return means, StoredWindows([*votes], [WINDOW_HOPS], HISTOGRAMS).means(kept), targets[kept]


def _target_scores(wanted: Targets, chances: Floats) -> Floats:
    """The head's target score for each label at each hop of each crop.

    It is 1 where a label is due and 0 where it is wrong. Where either will do, it is the encoder's
    probability. Of the hops at which a stroke may be announced, it is due at the one that the
    encoder prefers.
    """
    targets = np.where(wanted.wrong, 0, np.where(wanted.due, 1, chances))
    for crop, hop, label in np.argwhere(wanted.peaks):
        hops = (hop + ANSWER_HOPS_FROM_PEAK).clip(max=HOPS - 1)
        targets[crop, hops[targets[crop, hops, label].argmax()], label] = 1
    return targets.astype(np.float32)
