"""Fit `everyday`'s ELM and SVM, which read one short window of the encoder's outputs."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from kinesic.models.features.affine import Affine
from kinesic.models.features.front_end import FrontEnd
from kinesic.models.features.windows import WindowLayout
from kinesic.models.heads.elm import Projection, fit_discriminant, radial_scale
from kinesic.models.heads.head import Gesture, Head
from kinesic.models.heads.svm import HISTOGRAMS
from kinesic.models.pretrained.recipes.crops import DUE_HOPS, CropMaker, Crops
from kinesic.models.pretrained.recipes.network import LABEL_TEMPERATURE
from kinesic.models.training.fitter import GOOD_GRADE, Examples, FitSettings, Fitter
from kinesic.models.training.training_set import StoredWindows
from kinesic.sensors.arrays import Floats

WINDOW_HOPS = 8
_CROPS_A_BATCH = 100
_FIT = FitSettings(nodes=400, ridge=10.0, svm_share=0.25, svm_windows=40_000)
# Of the windows in which nothing is due and the encoder suspects nothing, this share is kept.
_QUIET_SHARE, _SUSPICION = 0.08, 0.03


@dataclass(frozen=True)
class HeadSettings:
    """The settings for fitting `everyday`'s head."""

    batches: int = 100
    # The window's present hop, the two before it, and the rest.
    layout: WindowLayout = WindowLayout(((0.0, 0.62), (0.62, 0.87), (0.87, 1.0)))
    projected: int = 32
    shrinkage: float = 0.15
    sharpness: float = 0.3
    fit: FitSettings = _FIT


def fit_head(
    maker: CropMaker, front_end: FrontEnd, gestures: tuple[Gesture, ...], settings: HeadSettings
) -> Head:
    rng = np.random.default_rng(0)
    batches = [_windows(maker, front_end, settings, rng) for _ in range(settings.batches)]
    means, histograms, targets = (np.concatenate(parts) for parts in zip(*batches, strict=True))
    classes = np.where(targets.max(axis=1) >= GOOD_GRADE, targets.argmax(axis=1), -1)
    plain = fit_discriminant(means, classes, settings.projected, settings.shrinkage)
    scale = radial_scale(plain(means), settings.sharpness)
    scaled = Affine(plain.weights * scale, plain.offsets * scale)
    projection = Projection((scaled,), on_sphere=False)
    examples = Examples(projection([means]), histograms, targets, np.ones(len(means)), means)
    elm, svm = Fitter(projection, examples, settings.fit).fit(len(gestures))
    return Head(front_end, gestures, (WINDOW_HOPS,), ("outputs",), settings.layout, elm, svm)


def _windows(
    maker: CropMaker, front_end: FrontEnd, settings: HeadSettings, rng: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    """Make a batch of crops, and return the means, histograms and targets of its useful windows."""
    crops = maker.batch(_CROPS_A_BATCH)
    signals = crops.signals(front_end)
    outputs = signals["outputs"][..., : crops.wrong.shape[2]].clip(1e-6, 1 - 1e-6)
    chances = expit(LABEL_TEMPERATURE * logit(outputs))
    targets = _targets(crops, chances).reshape(-1, chances.shape[2])
    is_telling = np.maximum(chances.max(axis=2).ravel(), targets.max(axis=1)) > _SUSPICION
    kept = np.flatnonzero(is_telling | (rng.random(len(targets)) < _QUIET_SHARE))
    means = StoredWindows([*signals["outputs"]], [WINDOW_HOPS], settings.layout).means(kept)
    histograms = StoredWindows([*signals["votes"]], [WINDOW_HOPS], HISTOGRAMS).means(kept)
    return means, histograms, targets[kept]


def _targets(crops: Crops, chances: Floats) -> Floats:
    """The head's target score for each label at each hop of each crop.

    It is 1 where a label is due and 0 where it is wrong. Where either will do, it is the encoder's
    probability. Of the hops at which a stroke may be announced, it is due at the one that the
    encoder prefers.
    """
    targets = np.where(crops.wrong, 0, np.where(crops.due, 1, chances))
    for crop, hop, label in np.argwhere(crops.peaks):
        hops = hop + DUE_HOPS
        targets[crop, hops[chances[crop, hops, label].argmax()], label] = 1
    return targets.astype(np.float32)
