"""Report how well each gesture was learned, and what the user should do about it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from kinesic.models.evaluation.events import Labelled
from kinesic.models.evaluation.streams import score_once
from kinesic.models.heads.head import Head, Kind
from kinesic.models.model import Model
from kinesic.models.takes.spans import true_actions
from kinesic.models.training.corrections import LONGEST_EVENT_DELAY_S
from kinesic.models.training.trials import Trial, scored_takes
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import BACKGROUND
from kinesic.sensors.motion import Motion

_RIVAL_SCORE_SHARE_WHEN_TOO_ALIKE = 0.6
_SHARE_OF_MEDIAN_SCORE_WHEN_ODD = 0.4
_HIT_IOU = 0.1


@dataclass
class GestureReport:
    """How well one gesture was learned.

    `why` is the reason for its kind. Of its `takes`, `checked` were left out of training and tried,
    and `recognised` of those were right. A gesture's only take cannot be checked. The base's
    `near_labels`, and the other `near_movements`, may be taken for it.
    """

    name: str
    kind: Kind
    why: str
    takes: int = 0
    checked: int = 0
    recognised: int = 0
    near_labels: list[str] = field(default_factory=list)
    near_movements: list[str] = field(default_factory=list)


@dataclass
class Loss:
    """A label of the base model that will often be mistaken for a taught gesture."""

    gesture: str
    label: str


@dataclass
class Advice:
    """One sentence of advice for the user. If it is about a take, that take's name begins it."""

    take: str | None
    text: str

    def __str__(self) -> str:
        return f"{self.take} {self.text}" if self.take else self.text


@dataclass
class FalseAlarm:
    """A label that the model gives in a take that it should ignore, first at `time_s`."""

    take: str
    label: str
    time_s: float


@dataclass
class Report:
    """The outcome of teaching: each gesture's results, and the problems found in the takes."""

    gestures: list[GestureReport] = field(default_factory=list)
    empty_takes: list[str] = field(default_factory=list)
    odd_takes: list[str] = field(default_factory=list)
    silenced_takes: list[str] = field(default_factory=list)
    too_alike: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    false_alarms: list[FalseAlarm] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)

    def advice(self) -> list[Advice]:
        unchecked = ", ".join(gesture.name for gesture in self.gestures if not gesture.checked)
        odd = "looks unlike the other takes: watch it, or record it again."
        quiet = "is silenced by a movement to ignore. The two are too alike: change one of them."
        general = [f"{a} and {b} are too alike: change one of them." for a, b in self.too_alike]
        if unchecked:
            general.append(f"With one take or one performer, these cannot be checked: {unchecked}.")
        general += self._neighbour_advice()
        return [
            *(Advice(None, _loss_advice(loss)) for loss in self.losses),
            *(Advice(take, "looks empty, and was left out.") for take in self.empty_takes),
            *(Advice(take, odd) for take in self.odd_takes),
            *(Advice(take, quiet) for take in self.silenced_takes),
            *map(_alarm_advice, self.false_alarms),
            *(Advice(None, text) for text in general + self.notes),
        ]

    def _neighbour_advice(self) -> Iterator[str]:
        """One piece of advice about all near labels, and one about all near movements."""
        labels = {
            x.name: [label for label in x.near_labels if Loss(x.name, label) not in self.losses]
            for x in self.gestures
        }
        if listed := _comes_near(labels):
            yield (
                f"{listed}. Such a label of the base may now wait for your gesture, or be taken "
                "for it. To part them, record takes of the label too."
            )
        if listed := _comes_near({x.name: x.near_movements for x in self.gestures}):
            yield f"{listed}. If such a movement is not meant to count, record it as one to ignore."


def _comes_near(neighbours: Mapping[str, Sequence[str]]) -> str:
    return "; ".join(f"{name} comes near {', '.join(x)}" for name, x in neighbours.items() if x)


def _loss_advice(loss: Loss) -> str:
    return (
        f"{loss.label} will often be lost, because {loss.gesture} is too like it. Change "
        f"{loss.gesture}, or record takes of {loss.label} too, so that the two can be told apart."
    )


def _alarm_advice(alarm: FalseAlarm) -> Advice:
    fault = f"should be ignored, but gives {alarm.label} at {alarm.time_s} s."
    return Advice(alarm.take, f"{fault} The two are too alike: change one of them.")


def assess(model: Model, trials: Sequence[Trial], reasons: Mapping[str, str]) -> Report:
    """Report from the trials how well the newest head's gestures were learned.

    `reasons` says why each has its kind.
    """
    head = model.heads[-1]
    gestures = {g.name: GestureReport(g.name, g.kind, reasons[g.name]) for g in head.gestures}
    peaks: dict[str, list[tuple[str, Floats]]] = defaultdict(list)
    for scored, checkable in trials:
        found = scored.outcome(model).tally(_HIT_IOU).found
        for action in true_actions(scored.labelled.truth):
            report = gestures[action.name]
            report.takes += 1
            if action.name in checkable:
                report.checked += 1
                report.recognised += action in found
            middle_s = (action.start_s + action.end_s) / 2
            during = scored.best_scores(middle_s, action.end_s + LONGEST_EVENT_DELAY_S)
            peaks[action.name].append((scored.labelled.name, during.max(axis=0, initial=0)))
    odd, alike = _odd_takes(head, peaks), _alike_pairs(head, peaks)
    return Report([*gestures.values()], odd_takes=odd, too_alike=alike)


def false_alarms(model: Model, background: Sequence[Motion]) -> list[FalseAlarm]:
    alarms: dict[tuple[str, str], FalseAlarm] = {}
    for scored in score_once(model, map(Labelled.of, background)):
        marks = scored.labelled.truth  # A marked stretch comes with what surrounds it.
        for event in scored.outcome(model).events:
            against = (x for x in marks if x.name in (BACKGROUND, event.label))
            at_s = event.announced_s
            inside = (x.start_s <= at_s <= x.end_s + LONGEST_EVENT_DELAY_S for x in against)
            if marks and not any(inside):
                continue
            key = scored.labelled.name, event.label
            alarms.setdefault(key, FalseAlarm(*key, round(event.start_s, 1)))
    return list(alarms.values())


def silenced(model: Model, takes: Sequence[Motion]) -> list[str]:
    """The names of the takes that a model would recognise but for its newest head, a veto."""
    takes = [take for take in takes if take.label in model.heads[-1].labels]

    def found(tried: Model) -> list[bool]:
        return [bool(x.outcome(tried).tally(_HIT_IOU).found) for x in scored_takes(tried, takes)]

    results = zip(takes, found(Model("", model.heads[:-1])), found(model), strict=True)
    return [take.name for take, before, after in results if before and not after]


def _odd_takes(head: Head, peaks: dict[str, list[tuple[str, Floats]]]) -> list[str]:
    """The names of the takes that score far below the other takes of their gesture."""
    odd = []
    for name, takes in peaks.items():
        scores = [float(peak[head.labels.index(name)]) for _, peak in takes]
        if len(takes) >= 3:  # Of two that differ, either could be the odd one.
            limit = _SHARE_OF_MEDIAN_SCORE_WHEN_ODD * float(np.median(scores))
            odd += [take for (take, _), score in zip(takes, scores, strict=True) if score < limit]
    return sorted(set(odd))


def _alike_pairs(head: Head, peaks: dict[str, list[tuple[str, Floats]]]) -> list[tuple[str, str]]:
    """The pairs of gestures of which one scores highly on the other's takes."""
    pairs = set()
    for name, takes in peaks.items():
        typical = np.median([peak for _, peak in takes], axis=0)
        limit = max(_RIVAL_SCORE_SHARE_WHEN_TOO_ALIKE * typical[head.labels.index(name)], 0.2)
        rivals = (head.labels[index] for index in np.flatnonzero(typical >= limit))
        pairs |= {(min(name, other), max(name, other)) for other in rivals if other != name}
    return sorted(pairs)
