"""The recipe for `everyday`."""

from collections.abc import Sequence
from pathlib import Path

from kinesic.models.features.specification import FeatureSpecification
from kinesic.models.model import Model
from kinesic.models.pretrained.classes import MEANINGS
from kinesic.models.pretrained.everyday_takes import training_clips
from kinesic.models.pretrained.left_out import Fold
from kinesic.models.pretrained.recipes import with_card
from kinesic.models.takes.strokes import SWIPES
from kinesic.models.takes.transforms import opposite
from kinesic.models.training.augment.drawn_gestures import drawn_gestures
from kinesic.models.training.settings import EncoderSettings, Limb, TrainingSettings, Variety
from kinesic.models.training.train import train
from kinesic.sensors.motion import Motion

SOURCES = tuple(source for source in MEANINGS if source != "msrc12")
# Labels of one group exclude each other.
_GROUPS = {
    "sweep": SWIPES,
    "thrust": ("punch", "push", "throw"),
    "hands up": ("wave", "raise_hand", "clap"),
    "legs": ("kick", "jump", "squat", "sit_down", "stand_up"),
    "walk": ("walk",),
}
_LIMBS: dict[str, Limb] = {
    name: "legs" if group in ("legs", "walk") else "arm"
    for group, names in _GROUPS.items()
    for name in names
}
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
    for group, names in _GROUPS.items()
    for name in names
}

SETTINGS = TrainingSettings(
    kinds=dict.fromkeys(("wave", "clap", "walk", "raise_hand"), "sustained"),
    held=("raise_hand", "wave"),
    gestures=_GESTURES,
    variety=Variety(
        either_side=True,
        manner_deg=10,
        speeds=(0.65, 1.3),
        speeds_of={
            "push": (0.6, 1.15),
            "punch": (0.7, 1.5),
            "kick": (0.7, 1.5),
            "jump": (0.8, 1.25),
        }
        | dict.fromkeys((*SWIPES, "throw", "wave", "clap", "squat"), (0.55, 1.6)),
        limbs=_LIMBS,
        aimed=("punch", "throw", "push"),
        travelling=("walk",),
        paged=SWIPES,
        dwelling=("squat", "push"),
    ),
    performances=1000,
    background_minutes=1400,
    encoder=EncoderSettings(),
    features=FeatureSpecification(
        cells=((-0.3, 0.0), (0.0, 0.5), (0.5, 0.99), (0.99, 1.0)), spread_cells=0
    ),
    by_ending=True,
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


def trained(real: Sequence[Motion], settings: TrainingSettings = SETTINGS) -> Model:
    model, _ = train(real, "everyday", settings, extra=drawn_gestures(real))
    return with_card(model, "Common gestures and movements, with either hand or foot.", real)
