"""A trained model: what it can recognise, and the arrays that score a window."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from kinesic.models.classifiers.encoder import Encoder
from kinesic.models.classifiers.phases import PhaseNetwork
from kinesic.models.classifiers.serving import Affine, Chi2Svm, RadialElm
from kinesic.models.features.frames import HARMONICS
from kinesic.models.features.postures import KeyPostures
from kinesic.models.features.specification import FeatureSpecification
from kinesic.models.features.windows import Windows
from kinesic.sensors.arrays import Floats

Kind = Literal["counted", "sustained"]
DEFAULT_SENSITIVITY = 0.5
MAX_LABELS = 100
MAX_PARTS = 8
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
    # As a taught model is: the windows hold the harmonics and the encoder's state, an `Embedding`
    # projects them, and there is no SVM. One more output says whether any gesture is under way.
    embedded: bool = False
    # The counted labels whose progress its phase network knows.
    phase_labels: tuple[str, ...] = Field(default=(), max_length=MAX_LABELS)
    card: Card = Card()

    def windows(self) -> tuple[Windows, Windows]:
        """For the means, and for the histograms."""
        lengths, features = self.window_frames, self.features
        return Windows.of(lengths, features.cells), Windows.of(lengths, features.histogram_cells)


def window_rows(
    metadata: Metadata, encoder: Encoder | None, harmonics: Floats, states: Floats | None
) -> Floats:
    """What a model's windows hold of each frame."""
    if encoder is None or states is None:
        return harmonics
    if metadata.embedded:
        return np.concatenate([harmonics, states], axis=-1)
    return encoder.outputs(states)


def row_width(metadata: Metadata, encoder: Encoder | None) -> int:
    if encoder is None:
        return HARMONICS.width
    return HARMONICS.width + encoder.channels if metadata.embedded else encoder.width


class WindowFeatures(NamedTuple):
    """What the ELM and the SVM see. The last axis of each runs through the window's cells."""

    means: Floats
    histograms: Floats


@dataclass(frozen=True, eq=False)
class Model:
    """`prototypes` holds a typical performance `(frames, 20, 3)` of each label, at `RATE_HZ`.

    A model that was taught on top of a `base` knows that one's labels too, and lists them first.
    Its metadata and its classifiers are then those of its own part.
    """

    metadata: Metadata
    postures: KeyPostures
    encoder: Encoder | None
    elm: RadialElm
    svm: Chi2Svm | None
    prototypes: dict[str, Floats] = field(default_factory=dict)
    base: "Model | None" = None
    phases: PhaseNetwork | None = None

    @property
    def name(self) -> str:
        return self.metadata.name

    @cached_property
    def parts(self) -> tuple["Model", ...]:
        return (*self.base.parts, self) if self.base else (self,)

    @cached_property
    def gestures(self) -> tuple[Gesture, ...]:
        return tuple(gesture for part in self.parts for gesture in part.metadata.gestures)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(gesture.name for gesture in self.gestures)

    @cached_property
    def window_frames(self) -> tuple[int, ...]:
        return tuple(frames for part in self.parts for frames in part.metadata.window_frames)

    def scores(self, features: Sequence[WindowFeatures]) -> Floats:
        """From each part's features, `(n, ..., lengths, outputs)`: about 1 for a match.

        The outputs are the labels, and then whether a gesture of each taught part is under way.
        Each is 0 at the lengths that do not suit it.
        """
        return self.ceilings([own.means for own in features]) - self.shortfalls(features)

    def ceilings(self, means: Sequence[Floats]) -> Floats:
        """What the scores would be if the SVM were sure of everything."""
        return self._placed([p._own_ceilings(m) for p, m in zip(self.parts, means, strict=True)])

    def shortfalls(self, features: Sequence[WindowFeatures]) -> Floats:
        """By how much the SVM's doubts keep the scores under their ceilings."""
        pairs = zip(self.parts, features, strict=True)
        return self._placed([part._own_shortfalls(*own) for part, own in pairs])

    def confidences(self, scores: Floats) -> Floats:
        """For scores `(..., outputs)`, the chance that an event announced at each is real."""
        steepness, at_zero = self._log_odds
        log_odds = np.maximum(steepness * scores[..., : len(at_zero)] + at_zero, -50)
        confidences: Floats = (1 / (1 + np.exp(-log_odds))).round(3)
        return confidences

    def confidence(self, label: int, score: float) -> float:
        return float(self.confidences(np.full(len(self.labels), score))[label])

    def thresholds(
        self, sensitivity: float = DEFAULT_SENSITIVITY, by_label: Mapping[str, float] | None = None
    ) -> list[float]:
        """From half as much again as calibrated at sensitivity 0, down to half of it at 1."""
        own = by_label or {}
        return [g.threshold * (1.5 - own.get(g.name, sensitivity)) for g in self.gestures]

    def with_metadata(self, **changes: object) -> "Model":
        return replace(self, metadata=self.metadata.model_copy(update=changes))

    def with_gestures(self, field: str, values: Iterable[float]) -> "Model":
        """With one value of a calibrated `field` for each of its own labels."""
        pairs = zip(self.metadata.gestures, values, strict=True)
        changed = (g.model_copy(update={field: round(float(value), 3)}) for g, value in pairs)
        return self.with_metadata(gestures=tuple(changed))

    def with_phases(self, labels: Sequence[str], phases: PhaseNetwork) -> "Model":
        return replace(self.with_metadata(phase_labels=tuple(labels)), phases=phases)

    def on_top_of(self, base: "Model | None") -> "Model":
        """With the labels of `base` as well, but for those that it has itself."""
        own = {gesture.name: self.prototypes[gesture.name] for gesture in self.metadata.gestures}
        base = base and base._without({name.casefold() for name in own})
        return replace(self, prototypes=(base.prototypes if base else {}) | own, base=base)

    def _without(self, names: Collection[str]) -> "Model | None":
        base, gestures = self.base and self.base._without(names), self.metadata.gestures
        kept = [index for index, g in enumerate(gestures) if g.name.casefold() not in names]
        if not kept:
            return base
        columns = [*kept, *[-1] * self.metadata.embedded]
        elm = RadialElm(self.elm.projection, self.elm.centres, self.elm.output_weights[:, columns])
        svm = self.svm and Chi2Svm(
            Affine(self.svm.decision.weights[:, kept], self.svm.decision.offsets[kept])
        )
        fewer = self.with_metadata(gestures=tuple(gestures[index] for index in kept))
        return replace(fewer, elm=elm, svm=svm).on_top_of(base)

    def _own_ceilings(self, means: Floats) -> Floats:
        scores = self.elm(_by_first_axis(means)).reshape(*means.shape[:-1], -1)
        share = self.metadata.svm_share if self.svm else 0
        return ((1 - share) * scores + share) * self._suited

    def _own_shortfalls(self, means: Floats, histograms: Floats) -> Floats:
        if not self.svm:
            return np.zeros((*means.shape[:-1], self._suited.shape[1]), np.float32)
        doubts = 1 - self.svm(_by_first_axis(histograms), _by_first_axis(means))
        return doubts.reshape(*means.shape[:-1], -1) * (self.metadata.svm_share * self._suited)

    def _placed(self, blocks: list[Floats]) -> Floats:
        """Each part's outputs, among those of the whole."""
        if self.base is None:
            return blocks[0]
        outputs = sum(block.shape[-1] for block in blocks)
        scores = np.zeros((*blocks[0].shape[:-2], len(self.window_frames), outputs), np.float32)
        for block, (lengths, columns) in zip(blocks, self._places, strict=True):
            scores[..., lengths, columns] = block
        return scores

    @cached_property
    def windows(self) -> tuple[Windows, Windows]:
        """Those of its own part."""
        return self.metadata.windows()

    @cached_property
    def _places(self) -> list[tuple[slice, list[int]]]:
        """The lengths and the outputs that each part scores."""
        places, first, extra = [], 0, len(self.labels)
        for part in self.parts:
            own = [self.labels.index(gesture.name) for gesture in part.metadata.gestures]
            lengths = slice(first, first := len(part.window_frames))
            places.append((lengths, [*own, *[extra] * part.metadata.embedded]))
            extra += part.metadata.embedded
        return places

    @cached_property
    def _log_odds(self) -> tuple[Floats, Floats]:
        """For each label, how they rise with the score, and what they are at a score of 0."""
        steepness = np.array(
            [p.metadata.steepness for p in self.parts for _ in p.metadata.gestures]
        )
        log_odds, thresholds = np.array([(g.log_odds, g.threshold) for g in self.gestures]).T
        return steepness, log_odds - steepness * thresholds

    @cached_property
    def _suited(self) -> Floats:
        gestures, lengths = self.metadata.gestures, self.metadata.window_frames
        suited = [[g.shortest <= frames <= g.longest for g in gestures] for frames in lengths]
        return np.array([[*row, *[True] * self.metadata.embedded] for row in suited], np.float32)


def _by_first_axis(rows: Floats) -> Floats:
    """NumPy multiplies each matrix of a stack alone, so one cannot change another's rounding."""
    return rows.reshape(len(rows), -1, rows.shape[-1])
