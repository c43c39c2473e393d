"""What training can be told."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from kinesic.models.model import Kind

# Told what is being done, and what share of the whole is finished.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """The progress of work that nobody watches."""


def part_of(progress: Progress, index: int, parts: int) -> Progress:
    """Report one of several equal parts of the work."""
    return lambda stage, done: progress(stage, (index + done) / parts)


@dataclass(frozen=True)
class TrainingSettings:
    # Labels that are not named here are counted.
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    # Whether a label with no left or right in its name is the same action in a mirror.
    either_side: bool = False
    # How many varied performances of each label, and minutes of background, to rehearse.
    performances: int = 200
    background_minutes: float = 60
    windows: int = 60_000
    projected: int = 96
    shrinkage: float = 1.0
    hidden: int = 1200
    sharpness: float = 2.0
    ridge: float = 0.03
    postures: int = 48
    svm_share: float = 0.15
    # Calibration: the folds of people, and how many misses one false event is worth.
    folds: int = 2
    false_event_cost: float = 1.0
    seed: int = 0
