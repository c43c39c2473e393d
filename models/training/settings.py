"""The settings for training a head from takes. The defaults suit a user's few takes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from kinesic.models.evaluation.splits import FOLDS
from kinesic.models.heads.head import Kind
from kinesic.models.training.fitter import FitSettings


@dataclass(frozen=True)
class TrainingSettings:
    """How to vary the takes, sample their windows and fit a head to them."""

    # Each label's kind. A label that is not listed is counted.
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    # The sustained labels that are poses, held still.
    held: Collection[str] = ()
    # For each label, values that override fields of its `Gesture`, such as `group`.
    gestures: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The labels whose mirror image is the same action. `True` is all with no side in their name.
    either_side: bool | Collection[str] = False
    # The standard deviation of the random turn given to each limb bone, to imitate other people.
    # The size of the movements varies in proportion to it.
    manner_deg: float = 12
    # The slowest and the fastest speed at which a take is replayed, where 1 is as recorded.
    speeds: tuple[float, float] = (0.6, 1.6)
    # How many varied copies of its takes each label gets in all.
    performances: int = 45
    background_minutes: float = 4
    # How many poses to take from mid-movement and hold still, as more background.
    frozen_poses: int = 60
    # (Windows to sample, their total weight) for each label's clear matches, and again for its
    # partial ones. A known movement has a weight of 1.
    label_draw: tuple[int, float] = (150, 20.0)
    # (Windows to sample, their total weight) for the background.
    background_draw: tuple[int, float] = (3000, 300.0)
    fit: FitSettings = field(default_factory=FitSettings)
    # Steps of gradient descent for the `PhaseNetwork`.
    phase_steps: int = 5000
    # How many folds of the cross-validation over subjects are run.
    tried_folds: int = FOLDS
