"""Try a head on takes that it never saw, and report how well each gesture was learned."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from kinesic.models.evaluation.events import Labelled
from kinesic.models.evaluation.splits import folds
from kinesic.models.evaluation.streams import Scored, score_once
from kinesic.models.heads.head import Head, Kind
from kinesic.models.model import Model
from kinesic.models.takes.joining import join
from kinesic.models.takes.spans import actions_in
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import Progress

_IDLE_S = 0.5
# Two gestures are too alike if one scores this share of the other on the other's own takes.
_TOO_ALIKE = 0.6
# A take is odd if it scores under this share of the median of its gesture's takes.
_ODD = 0.4
_LATE_S = 0.4


class Trial(NamedTuple):
    """A take as scored by a head that never saw it, and the labels which that head had learned."""

    scored: Scored
    learned: set[str]


def left_out_trials(
    takes: Sequence[Motion],
    whole: Head,
    fit_without: Callable[[Collection[str]], Head],
    settings: TrainingSettings,
    progress: Progress,
) -> list[Trial]:
    """Leave out each fold of subjects in turn, and score their takes. `whole` has seen them all."""
    trials = []
    for done, left_out in enumerate(folds(take.subject for take in takes)[: settings.tried_folds]):
        progress("Checking how well it learned", 0.5 + 0.4 * done / settings.tried_folds)
        seen = [take for take in takes if take.subject not in left_out]
        learned = {action.name for take in seen for action in actions_in(take)}
        unseen = [take for take in takes if take.subject in left_out]
        # A gesture's only take cannot be left out, but can still show what it is mistaken for.
        lone = [t for t in unseen if actions_in(t) and learned.isdisjoint(x.name for x in t.labels)]
        if learned and (others := [take for take in unseen if take not in lone]):
            trials += _trials(fit_without(left_out), others, learned)
        trials += _trials(whole, lone, learned)
    return trials


def _trials(head: Head, takes: Sequence[Motion], learned: set[str]) -> list[Trial]:
    padded = [Labelled.of(replace(join([take], [_IDLE_S] * 2), name=take.name)) for take in takes]
    return [Trial(scored, learned) for scored in score_once(Model.of(head), padded)]


def typical_score(head: Head, trials: Sequence[Trial]) -> float | None:
    """The median of what left-out takes score for their own labels, or `None` if there are none."""
    scores = [
        scored.best_scores()[:, head.labels.index(action.name)].max(initial=0)
        for scored, learned in trials
        for action in scored.labelled.truth
        if action.name in learned
    ]
    return float(np.median(scores)) if scores else None


@dataclass
class GestureReport:
    """How well one gesture was learned.

    Of its `takes`, `checked` were left out of training and tried, and `recognised` of those were
    right. A gesture's only take cannot be checked.
    """

    name: str
    kind: Kind
    takes: int = 0
    checked: int = 0
    recognised: int = 0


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
    too_alike: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    false_alarms: list[FalseAlarm] = field(default_factory=list)

    def advice(self) -> list[Advice]:
        unchecked = ", ".join(gesture.name for gesture in self.gestures if not gesture.checked)
        odd = "looks unlike the other takes: watch it, or record it again."
        general = [f"{a} and {b} are too alike: change one of them." for a, b in self.too_alike]
        if unchecked:
            general.append(f"With one take, these cannot be checked: {unchecked}.")
        return [
            *(Advice(take, "looks empty, and was left out.") for take in self.empty_takes),
            *(Advice(take, odd) for take in self.odd_takes),
            *map(_about_alarm, self.false_alarms),
            *(Advice(None, text) for text in general + self.notes),
        ]


def _about_alarm(alarm: FalseAlarm) -> Advice:
    fault = f"should be ignored, but gives {alarm.label} at {alarm.time_s} s."
    return Advice(alarm.take, f"{fault} The two are too alike: change one of them.")


def assess(model: Model, trials: Sequence[Trial]) -> Report:
    """Report from the trials how well each gesture was learned, and what is odd or too alike."""
    gestures = {g.name: GestureReport(g.name, g.kind) for g in model.gestures}
    peaks: dict[str, list[tuple[str, Floats]]] = defaultdict(list)
    for scored, checkable in trials:
        found = scored.outcome(model).tally(min_iou=0.1).found
        for action in (label for label in scored.labelled.truth if label.name != IGNORED):
            report = gestures[action.name]
            report.takes += 1
            if action.name in checkable:
                report.checked += 1
                report.recognised += action in found
            during = scored.best_scores((action.start_s + action.end_s) / 2, action.end_s + _LATE_S)
            peaks[action.name].append((scored.labelled.name, during.max(axis=0, initial=0)))
    return Report(list(gestures.values()), [], _odd(model, peaks), _alike(model, peaks))


def false_alarms(model: Model, background: Sequence[Motion]) -> list[FalseAlarm]:
    alarms: dict[tuple[str, str], FalseAlarm] = {}
    for scored in score_once(model, map(Labelled.of, background)):
        marks = scored.labelled.truth  # A marked stretch is given with what surrounds it.
        for event in scored.outcome(model).events:
            inside = (x.start_s <= event.announced_s <= x.end_s + _LATE_S for x in marks)
            if marks and not any(inside):
                continue
            key = scored.labelled.name, event.label
            alarms.setdefault(key, FalseAlarm(*key, round(event.start_s, 1)))
    return list(alarms.values())


def _odd(model: Model, peaks: dict[str, list[tuple[str, Floats]]]) -> list[str]:
    """The names of the takes that score far below the other takes of their gesture."""
    odd = []
    for name, takes in peaks.items():
        scores = [float(peak[model.labels.index(name)]) for _, peak in takes]
        if len(takes) >= 3:  # Of two that differ, either could be the odd one.
            limit = _ODD * float(np.median(scores))
            odd += [take for (take, _), score in zip(takes, scores, strict=True) if score < limit]
    return sorted(set(odd))


def _alike(model: Model, peaks: dict[str, list[tuple[str, Floats]]]) -> list[tuple[str, str]]:
    """The pairs of gestures of which one scores highly on the other's takes."""
    pairs = set()
    for name, takes in peaks.items():
        typical = np.median([peak for _, peak in takes], axis=0)
        limit = max(_TOO_ALIKE * typical[model.labels.index(name)], 0.2)
        rivals = (
            other for other, score in zip(model.labels, typical, strict=True) if score >= limit
        )
        pairs |= {(min(name, other), max(name, other)) for other in rivals if other != name}
    return sorted(pairs)
