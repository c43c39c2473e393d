"""The settings that teaching and the recipes of the shipped models share."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from kinesic.models.heads.head import Kind


@dataclass(frozen=True)
class TrainingSettings:
    # Labels that are not named here are counted.
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    # The sustained labels that are poses, held still.
    held: Collection[str] = ()
    # Fields of some labels' `Gesture`, such as their group.
    gestures: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The labels that are the same action in a mirror. `True` is all with no side in their name.
    either_side: bool | Collection[str] = False
    # How far another person's limbs may be off, and how much slower or quicker they may be.
    manner_deg: float = 7
    speeds: tuple[float, float] = (0.7, 1.5)
    # How many varied performances of each label, and minutes of background, to make.
    performances: int = 200
    background_minutes: float = 60
    frozen_poses: int = 400
    # The most by which one window length may exceed the next.
    length_ratio: float = 1.42
    # Steps of gradient descent, for the network that gives `progress`.
    phase_steps: int = 5000
    # How much of what surrounds an action its prototype shows.
    prototype_margin_s: float = 0.3
    # How many of the folds of subjects are left out in turn, to try the head on them.
    tried_folds: int = 1
    seed: int = 0
