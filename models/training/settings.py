"""What training can be told."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from kinesic.models.model import Kind


@dataclass(frozen=True)
class Variety:
    """What may change about an action without its becoming another. The defaults assume little."""

    # Whether a label with no left or right in its name is the same action in a mirror.
    either_side: bool = False
    # How far another person's limbs may be off.
    manner_deg: float = 7
    # Labels that hold whatever the arms do; that one arm does, whatever the other does; that may
    # start and end with the arm raised; that may be aimed to one side; and that may carry the
    # person through the room.
    legs_only: Collection[str] = ()
    one_arm: Collection[str] = ()
    strokes: Collection[str] = ()
    aimed: Collection[str] = ()
    travelling: Collection[str] = ()
    # What a label shows when it is played in reverse.
    backwards: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class TrainingSettings:
    # Labels that are not named here are counted.
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    # The sustained labels that are poses, held still.
    held: Collection[str] = ()
    # Labels that people do in several quite different ways, and roughly how many.
    styles: Mapping[str, int] = field(default_factory=dict)
    variety: Variety = field(default_factory=Variety)
    # How many varied performances of each label, and minutes of background, to make.
    performances: int = 200
    background_minutes: float = 60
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
    # Calibration: how many of the folds of subjects are left out in turn.
    tried_folds: int = 1
    # The people left out were filmed in the same rooms, doing the same things, so calibration
    # cannot see what another room or an unknown gesture costs. This range allows for that.
    thresholds: tuple[float, float] = (0.25, 0.6)
    seed: int = 0
