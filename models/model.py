"""A trained model: what it can recognise, and the arrays that score a window."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from kinesic.models.classifiers.encoder import Encoder
from kinesic.models.classifiers.serving import Chi2Svm, RadialElm
from kinesic.models.features.postures import KeyPostures
from kinesic.models.features.specification import FeatureSpecification
from kinesic.sensors.arrays import Floats

Kind = Literal["counted", "sustained"]
DEFAULT_SENSITIVITY = 0.5
MAX_LABELS = 100
MAX_WINDOW_FRAMES = 300


class Gesture(BaseModel):
    """One label. A counted one gives an event each time; a sustained one, one while it lasts."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = Field(min_length=1, max_length=64)
    kind: Kind
    # The lengths, in frames, of the windows in which it is looked for.
    shortest: int
    longest: int
    # How long a score must stand before the action is announced.
    hold_s: float = Field(default=0.2, ge=0, le=5)
    # The least fused score that makes an event, at the default sensitivity.
    threshold: float = Field(default=0.45, gt=0, le=2)
    # The log odds that an event right at the threshold is real.
    log_odds: FiniteFloat = 0.0
    # Labels of one group exclude each other. Those of different groups may overlap in time.
    group: str = ""
    # The label that this one passes for when the limb only goes back to do it again.
    returns_as: str | None = None
    # Two that end closer together than this are one.
    least_gap_s: float = Field(default=0, ge=0, le=5)


class Card(BaseModel):
    """Where a model came from, and what it is good for."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    description: str = ""
    training_data: tuple[str, ...] = ()
    people: int = 0
    seed: int = 0


class Metadata(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    gestures: tuple[Gesture, ...] = Field(min_length=1, max_length=MAX_LABELS)
    window_frames: tuple[Annotated[int, Field(ge=4, le=MAX_WINDOW_FRAMES)], ...] = Field(
        min_length=1, max_length=16
    )
    svm_share: float = Field(ge=0, le=1)
    # How quickly confidence rises with the fused score, in log odds.
    steepness: float = Field(default=12.0, gt=0, le=1000)
    features: FeatureSpecification = FeatureSpecification()
    # One for each layer of the encoder. With none, the windows hold the harmonics themselves.
    dilations: tuple[Annotated[int, Field(ge=1, le=64)], ...] = Field(default=(), max_length=16)
    card: Card = Card()


class WindowFeatures(NamedTuple):
    """What the ELM and the SVM see. The last axis of each runs through the window's cells."""

    means: Floats
    histograms: Floats


@dataclass(frozen=True, eq=False)
class Model:
    """`prototypes` holds a typical performance `(frames, 20, 3)` of each label, at `RATE_HZ`."""

    metadata: Metadata
    postures: KeyPostures
    encoder: Encoder | None
    elm: RadialElm
    svm: Chi2Svm
    prototypes: dict[str, Floats] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.metadata.name

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(gesture.name for gesture in self.metadata.gestures)

    def scores(self, features: WindowFeatures) -> Floats:
        """Fused scores `(..., lengths, labels)`: about 1 for a match, 0 at unsuited lengths."""
        means, histograms = (part.reshape(-1, part.shape[-1]) for part in features)
        share = self.metadata.svm_share
        fused = (1 - share) * self.elm(means) + share * self.svm(histograms, means)
        return fused.reshape(*features.means.shape[:-1], -1) * self._suited

    def confidences(self, scores: Floats) -> Floats:
        """For scores `(..., labels)`, the chance that an event announced at each is real."""
        log_odds = np.maximum(self.metadata.steepness * scores + self._log_odds_at_zero, -50)
        confidences: Floats = (1 / (1 + np.exp(-log_odds))).round(3)
        return confidences

    def confidence(self, label: int, score: float) -> float:
        return float(self.confidences(np.full(len(self.labels), score))[label])

    def thresholds(self, sensitivity: float = DEFAULT_SENSITIVITY) -> list[float]:
        """From half as much again as calibrated at sensitivity 0, down to half of it at 1."""
        return [gesture.threshold * (1.5 - sensitivity) for gesture in self.metadata.gestures]

    def with_metadata(self, **changes: object) -> "Model":
        return replace(self, metadata=self.metadata.model_copy(update=changes))

    def with_gestures(self, field: str, values: Iterable[float]) -> "Model":
        """With one value of a calibrated `field` for each label."""
        pairs = zip(self.metadata.gestures, values, strict=True)
        changed = (g.model_copy(update={field: round(float(value), 3)}) for g, value in pairs)
        return self.with_metadata(gestures=tuple(changed))

    @cached_property
    def _log_odds_at_zero(self) -> Floats:
        steepness = self.metadata.steepness
        return np.array([g.log_odds - steepness * g.threshold for g in self.metadata.gestures])

    @cached_property
    def _suited(self) -> Floats:
        gestures, lengths = self.metadata.gestures, self.metadata.window_frames
        suited = [[g.shortest <= frames <= g.longest for g in gestures] for frames in lengths]
        return np.array(suited, dtype=np.float32)
