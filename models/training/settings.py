"""What training can be told."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from kinesic.models.features.specification import FeatureSpecification
from kinesic.models.model import Kind

Limb = Literal["arm", "legs"]


@dataclass(frozen=True)
class Variety:
    """What may change about an action without its becoming another. The defaults assume little."""

    # The labels that are the same action in a mirror. `True` is all with no side in their name.
    either_side: bool | Collection[str] = False
    # How far another person's limbs may be off, and how much slower or quicker they may be.
    manner_deg: float = 7
    speeds: tuple[float, float] = (0.7, 1.5)
    # For labels that their speed tells apart, as it does a punch from a push.
    speeds_of: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    # What does each label. It then holds whatever the other limbs do, and wherever it starts from.
    limbs: Mapping[str, Limb] = field(default_factory=dict)
    # Labels that may be aimed to one side; that may carry the person through the room; that may
    # be repeated with the arm kept up; and that may pause at their furthest (by default, all).
    aimed: Collection[str] = ()
    travelling: Collection[str] = ()
    paged: Collection[str] = ()
    dwelling: Collection[str] = ()


@dataclass(frozen=True)
class EncoderSettings:
    channels: int = 96
    dilations: tuple[int, ...] = (1, 2, 4, 8, 4)
    width: int = 48
    steps: int = 6000
    learning_rate: float = 3e-3
    weight_decay: float = 0.1
    dropout: float = 0.1
    # The weight of naming each data set's own class, beside finding the labels.
    class_weight: float = 0.5
    hears_votes: bool = True


@dataclass(frozen=True)
class TrainingSettings:
    # Labels that are not named here are counted.
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    # The sustained labels that are poses, held still.
    held: Collection[str] = ()
    # Fields of some labels' `Gesture`, such as their group.
    gestures: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    variety: Variety = field(default_factory=Variety)
    # How many varied performances of each label, and minutes of background, to make.
    performances: int = 200
    background_minutes: float = 60
    frozen_poses: int = 400
    # An encoder to learn first, which needs the extra `rebuild`.
    encoder: EncoderSettings | None = None
    features: FeatureSpecification = field(default_factory=FeatureSpecification)
    # Whether windows are graded mostly by when they end: see `grades.py`.
    by_ending: bool = False
    windows: int = 60_000
    # The most by which one window length may exceed the next.
    length_ratio: float = 1.42
    projected: int = 128
    shrinkage: float = 0.6
    hidden: int = 1300
    sharpness: float = 2.5
    ridge: float = 0.1
    postures: int = 48
    svm_share: float = 0.1
    # Of gradient descent, for the network that gives `progress`.
    phase_steps: int = 5000
    # How much of what surrounds an action its prototype shows.
    prototype_margin_s: float = 0.3
    # Calibration: how many of the folds of subjects are left out in turn.
    tried_folds: int = 1
    # The people left out were filmed in the same rooms, doing the same things, so calibration
    # cannot see what another room or an unknown gesture costs. This range allows for that.
    thresholds: tuple[float, float] = (0.25, 0.6)
    seed: int = 0
