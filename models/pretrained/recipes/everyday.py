"""The recipe for `everyday`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from kinesic.models.features.windows import WindowLayout
from kinesic.models.heads.head import Kind
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.classes import GROUPS, MEANINGS
from kinesic.models.pretrained.recipes.drawn_gestures import drawn_gestures
from kinesic.models.pretrained.recipes.everyday_takes import training_clips
from kinesic.models.pretrained.recipes.fitting import train
from kinesic.models.pretrained.recipes.head_fitter import EncoderSettings, RecipeSettings
from kinesic.models.pretrained.recipes.left_out import Fold
from kinesic.models.pretrained.recipes.strokes import SWIPES
from kinesic.models.pretrained.recipes.variation import EverydayVariation
from kinesic.models.takes.transforms import opposite
from kinesic.models.training.grades import Spans
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

SOURCES = tuple(source for source in MEANINGS if source != "msrc12")
# A hand that is only on its way to a wave must not count as raised, nor one step as a walk.
_HOLDS_S = {"wave": 0.13, "clap": 0.13, "raise_hand": 0.47, "walk": 0.4}
_GESTURES: dict[str, dict[str, object]] = {
    name: {
        "group": group,
        "hold_s": _HOLDS_S.get(name, 0.2),
        # One movement's score stays high for several hops, which must not count as a second.
        "least_gap_s": 0.43,
        "returns_as": opposite(name) if name in SWIPES else None,
    }
    for group, names in GROUPS.items()
    for name in names
}
# How far off a window's end may be for a grade of 1 and of 0, and how long a sustained action must
# have lasted for a grade of 0 and of 1.
_LATE_S, _SHOWN_S = np.array([0.12, 0.4]), np.array([0.2, 0.45])


def _grade_by_ending(spans: Spans, kind: Kind, actions: list[Label]) -> Floats:
    """Grade windows mostly by when they end, which an encoder knows far better than the start."""
    grades = []
    for action in actions:
        if kind == "counted":
            on_time = np.interp(abs(spans.ends_s - action.end_s), _LATE_S, (1, 0))
            grades.append(on_time * np.interp(spans.overlap(action), (0.25, 0.8), (0.45, 1)))
        else:
            edges_s = *(action.start_s + _SHOWN_S), *(action.end_s + _LATE_S)
            grades.append(np.interp(spans.ends_s, edges_s, (0, 1, 1, 0)))
    return np.asarray(np.max(grades, axis=0))


SETTINGS = RecipeSettings(
    description="Common gestures and movements, with either hand or foot.",
    kinds=dict.fromkeys(("wave", "clap", "walk", "raise_hand"), "sustained"),
    held=("raise_hand", "wave"),
    gestures=_GESTURES,
    either_side=True,
    manner_deg=10,
    speeds=(0.65, 1.3),
    variation=EverydayVariation,
    performances=1000,
    background_minutes=1400,
    encoder=EncoderSettings(),
    layout=WindowLayout(((-0.3, 0.0), (0.0, 0.5), (0.5, 0.99), (0.99, 1.0))),
    grader=_grade_by_ending,
    windows=150_000,
    length_ratio=1.6,
    projected=48,
    hidden=600,
    sharpness=0.5,
    shrinkage=0.15,
    ridge=0.05,
    postures=24,
    svm_share=0.3,
    prototype_margin_s=0.8,
    tried_folds=0,
    thresholds=(0.5, 0.5),
)
# The range in which calibration on left-out data sets may then put each threshold.
THRESHOLDS = (0.3, 0.75)


def takes(data: Path, fold: Fold) -> list[Motion]:
    sources = [source for source in SOURCES if source not in fold.sources]
    clips = (clip for source in sources for clip in training_clips(data, source))
    return [clip for clip in clips if not fold.leaves_out(data, clip)]


def trained(real: Sequence[Motion], settings: RecipeSettings = SETTINGS) -> Model:
    return train(real, "everyday", settings, drawn_gestures(real))
