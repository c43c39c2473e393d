"""A head: some labels, the windows that they are looked for in, and the classifiers for them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from kinesic.models.features.front_end import FrontEnd, Signal, Signals
from kinesic.models.features.windows import RunningWindows, WindowLayout
from kinesic.models.heads.elm import Elm
from kinesic.models.heads.phases import PhaseNetwork, Phases
from kinesic.models.heads.svm import HISTOGRAMS, Svm
from kinesic.models.tracking.slots import Slots, Step
from kinesic.sensors.arrays import Floats, sigmoid

Kind = Literal["counted", "sustained"]
# A taught head's ELM has one more output: whether any of its gestures is under way. A veto gives
# no event, but lowers the earlier heads' scores for its labels.
Role = Literal["plain", "taught", "veto"]
# The kinds of stroke whose peak can be measured. `events/strokes.py` has a rule for each.
StrokeKind = Literal[
    "thrust", "slow thrust", "throw", "sweep left", "sweep right",
    "kick", "leap", "dip", "descent", "ascent",
]  # fmt: skip
DEFAULT_SENSITIVITY = 0.5
MAX_LABELS = 100
MAX_WINDOW_FRAMES = 300
# A veto's score has no effect below the first of these, and silences a label above the second.
_SCORES_OF_NO_AND_FULL_VETO = (0.45, 0.7)
_Seconds = Annotated[float, Meta(ge=0, le=5)]
_WindowHops = Annotated[int, Meta(ge=4, le=MAX_WINDOW_FRAMES)]


@dataclass(frozen=True)
class Gesture:
    """One label of a head, with the settings for detecting it.

    A counted gesture gives an event each time it is done. A sustained one gives one event for as
    long as it lasts.
    """

    name: Annotated[str, Meta(min_length=1, max_length=64)]
    kind: Kind
    # The lengths, in hops, of the windows in which it is looked for.
    shortest: int
    longest: int
    # How long a score must stand before the action is announced.
    hold_s: _Seconds = 0.2
    # The least score that makes an event, at the default sensitivity.
    threshold: Annotated[float, Meta(gt=0, le=2)] = 0.45
    # The log odds that an event right at the threshold is real.
    log_odds: float = 0.0
    # Labels of one group exclude each other. Those of different groups may overlap in time.
    group: str = ""
    # The label that its return stroke resembles, such as the opposite swipe. Ignored just after.
    returns_as: str | None = None
    # Two detections that end closer together than this count as one action.
    least_gap_s: _Seconds = 0.0
    # A counted action that is one such stroke is announced at its peak, with no hold.
    stroke: StrokeKind | None = None
    # The threshold at a sensitivity of 0. By default it is half as much again.
    strictest: Annotated[float, Meta(gt=0, le=2)] | None = None
    # How to perform it, in words for the user.
    how: Annotated[str, Meta(max_length=1000)] = ""

    def threshold_at(self, sensitivity: float) -> float:
        strictest = max(self.strictest or 1.5 * self.threshold, self.threshold)
        thresholds = strictest, self.threshold, self.threshold / 2
        return float(np.interp(sensitivity, (0, DEFAULT_SENSITIVITY, 1), thresholds))


@dataclass(frozen=True)
class Card:
    """A model card: a head's description, and what it was trained on."""

    description: str = ""
    training_data: tuple[str, ...] = ()
    people: int = 0
    # The performers' names, where a user's takes give them.
    subjects: tuple[str, ...] = ()
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Head:
    """Scores some labels, in windows over some `signals` of a front end."""

    front_end: FrontEnd
    gestures: Annotated[tuple[Gesture, ...], Meta(min_length=1, max_length=MAX_LABELS)]
    window_frames: Annotated[tuple[_WindowHops, ...], Meta(min_length=1, max_length=16)]
    signals: tuple[Signal, ...]
    layout: WindowLayout
    elm: Elm
    svm: Svm | None
    role: Role = "plain"
    # The earlier heads' labels that wait for its gestures, and give way to them. `None` is all.
    delays: tuple[str, ...] | None = None
    phases: PhaseNetwork | None = None
    # How quickly confidence rises with the score, in log odds: in a window that is under the
    # threshold, and in one above it or in any action.
    steepness: Annotated[float, Meta(gt=0, le=1000)] = 12.0
    steepness_above: Annotated[float, Meta(gt=0, le=1000)] | None = None
    # A typical performance `(hops, 20, 3)` of each label.
    prototypes: dict[str, Floats] = field(default_factory=dict)
    card: Card = Card()

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(gesture.name for gesture in self.gestures)

    def thresholds(self, sensitivities: Mapping[str, float]) -> list[float]:
        return [gesture.threshold_at(sensitivities[gesture.name]) for gesture in self.gestures]

    def action_confidence(self, label: int, score: float) -> float:
        """The probability that an action which is announced with this score is real."""
        gesture, steepness = self.gestures[label], self.steepness_above or self.steepness
        log_odds = gesture.log_odds + steepness * (score - gesture.threshold)
        return round(float(sigmoid(np.array(log_odds))), 3)

    def confidences(self, scores: Floats) -> Floats:
        """Convert windows' scores `(..., labels)` to confidences, which are near 0 when idle."""
        thresholds, at_threshold = self._thresholds_and_log_odds
        margins = scores - thresholds
        steepness = np.where(margins > 0, self.steepness_above or self.steepness, self.steepness)
        return sigmoid(at_threshold + steepness * margins).round(3)

    def with_calibration(self, field: str, values: Iterable[float]) -> "Head":
        """A copy with a new value of one calibrated field for each label."""
        changes: list[dict[str, Any]] = [{field: round(float(value), 3)} for value in values]
        pairs = zip(self.gestures, changes, strict=True)
        return replace(self, gestures=tuple(replace(g, **change) for g, change in pairs))

    @cached_property
    def _thresholds_and_log_odds(self) -> Floats:
        return np.array([(gesture.threshold, gesture.log_odds) for gesture in self.gestures]).T


@dataclass(slots=True)
class Scores:
    """One head's scores for one person at one hop. A match scores about 1."""

    # `by_length` is `(lengths, labels)`. `best` is each label's highest score over the lengths.
    by_length: Floats
    best: list[float]
    # How likely it is that a taught gesture has begun.
    under_way: float
    # These are computed only for `window` messages.
    confidences: list[float]
    phases: Phases


class RunningHead:
    """Runs a head for tracked people."""

    def __init__(self, head: Head, slots: Slots) -> None:
        self._head, lengths = head, head.window_frames
        widths = head.front_end.widths
        self._windows = {
            name: RunningWindows(slots, lengths, head.layout, widths[name]) for name in head.signals
        }
        self._votes = head.svm and RunningWindows(slots, lengths, HISTOGRAMS, widths["votes"])
        suited = [[g.shortest <= length <= g.longest for g in head.gestures] for length in lengths]
        self._suited = np.array(suited, np.float32)

    def step(
        self, step: Step, signals: Signals, detailed: bool, vetoes: Mapping[str, Floats] = {}
    ) -> list[Scores]:
        """The scores for each hop of each person, in that order.

        `vetoes` gives the factors by which some labels' scores are multiplied.
        """
        head = self._head
        by_length, under_way = self._scores(step, signals)
        for label in vetoes.keys() & head.labels:
            by_length[..., head.labels.index(label)] *= vetoes[label][:, None]
        best = by_length.max(axis=1)
        confidences = head.confidences(best).tolist() if detailed else repeat([])
        phases = head.phases(signals) if detailed and head.phases else repeat({})
        return list(map(Scores, by_length, best.tolist(), under_way, confidences, phases))

    def veto(self, step: Step, signals: Signals) -> dict[str, Floats]:
        """For each of a veto head's labels, the factor from 0 to 1 on earlier heads' scores."""
        best = self._scores(step, signals)[0].max(axis=1)
        factors = np.interp(best, _SCORES_OF_NO_AND_FULL_VETO, (1, 0))
        return dict(zip(self._head.labels, factors.T, strict=True))

    def _scores(self, step: Step, signals: Signals) -> tuple[Floats, Iterable[float]]:
        """The scores `(hops, lengths, labels)`, and whether a gesture is under way."""
        head = self._head
        means = []
        for name, windows in self._windows.items():
            windows.add(step, signals[name])
            means.append(windows.means(step.slots[:, None, None], step.hops[..., None]))
        scores = head.elm(means)
        under_way: Iterable[float] = repeat(0.0)
        if head.role == "taught":
            scores, under_way = scores[..., :-1], scores[..., -1].max(axis=-1).ravel().tolist()
        if head.svm and self._votes:
            self._votes.add(step, signals["votes"])
            promising = (scores * self._suited).max(axis=-1) >= head.svm.least_elm_score
            scores *= 1 - head.svm.share
            people, hops, lengths = promising.nonzero()
            if len(people):
                histograms = self._votes.means(step.slots[people], step.hops[people, hops], lengths)
                svm_scores = head.svm(histograms, [rows[promising] for rows in means])
                scores[promising] += head.svm.share * svm_scores
        return (scores * self._suited).reshape(-1, *self._suited.shape), under_way
