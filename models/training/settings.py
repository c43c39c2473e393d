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

    # Labels that are not named here are counted.
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    # The sustained labels that are poses, held still.
    held: Collection[str] = ()
    # Fields of some labels' `Gesture`, such as their group.
    gestures: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The labels that are the same action in a mirror. `True` is all with no side in their name.
    either_side: bool | Collection[str] = False
    # How far another person's limbs may be off, and how much slower or quicker they may be.
    manner_deg: float = 12
    speeds: tuple[float, float] = (0.6, 1.6)
    # How many varied performances of each label, and minutes of background, to make.
    performances: int = 45
    background_minutes: float = 4
    frozen_poses: int = 60
    # How many windows to draw, and what they weigh in all, where a known movement weighs 1: for
    # each label's good matches, as many again for its partial ones, and for the background.
    label_draw: tuple[int, float] = (150, 20.0)
    background_draw: tuple[int, float] = (3000, 300.0)
    fit: FitSettings = field(default_factory=FitSettings)
    # Steps of gradient descent, for the network that gives `progress`.
    phase_steps: int = 5000
    # How many of the folds of subjects are left out in turn, to try the head on them.
    tried_folds: int = FOLDS
