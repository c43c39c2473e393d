"""How well each gesture was learned, judged on takes that were left out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from kinesic.models.model import Kind, Model
from kinesic.models.training.train import Trial
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import IGNORED

# Two gestures are too alike if one scores this share of the other on the other's own takes.
_TOO_ALIKE = 0.6
# A take is odd if it scores under this share of its gesture's best take.
_ODD = 0.4
_LATE_S = 0.4


@dataclass
class GestureReport:
    """`recognised` of `checked` left-out takes were right. A lone take cannot be checked."""

    name: str
    kind: Kind
    takes: int = 0
    checked: int = 0
    recognised: int = 0


@dataclass
class Report:
    gestures: list[GestureReport]
    empty_takes: list[str] = field(default_factory=list)
    odd_takes: list[str] = field(default_factory=list)
    too_alike: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def advice(self) -> list[str]:
        unchecked = [gesture.name for gesture in self.gestures if not gesture.checked]
        return [
            *(f"{take} looks empty, and was left out." for take in self.empty_takes),
            *(
                f"{take} looks unlike the other takes: watch it, or record it again."
                for take in self.odd_takes
            ),
            *(
                f"{one} and {other} are too alike: change one of them."
                for one, other in self.too_alike
            ),
            *[f"With one take, these cannot be checked: {', '.join(unchecked)}."] * bool(unchecked),
            *self.notes,
        ]


def assess(model: Model, trials: Sequence[Trial]) -> Report:
    gestures = {g.name: GestureReport(g.name, g.kind) for g in model.metadata.gestures}
    peaks: dict[str, list[tuple[str, Floats]]] = defaultdict(list)
    for scored, checkable in trials:
        found = scored.outcome(model).tally(min_iou=0.1).found
        for action in (label for label in scored.labelled.truth if label.name != IGNORED):
            report = gestures[action.name]
            report.takes += 1
            if action.name in checkable:
                report.checked += 1
                report.recognised += action in found
            during = scored.best_scores(action.start_s, action.end_s + _LATE_S)
            peaks[action.name].append((scored.labelled.name, during.max(axis=0, initial=0)))
    return Report(list(gestures.values()), [], _odd(model, peaks), _alike(model, peaks))


def _odd(model: Model, peaks: dict[str, list[tuple[str, Floats]]]) -> list[str]:
    odd = []
    for name, takes in peaks.items():
        own = [float(peak[model.labels.index(name)]) for _, peak in takes]
        if len(takes) >= 3:  # Of two that differ, either could be the odd one.
            limit = _ODD * float(np.median(own))
            odd += [take for (take, _), score in zip(takes, own, strict=True) if score < limit]
    return sorted(set(odd))


def _alike(model: Model, peaks: dict[str, list[tuple[str, Floats]]]) -> list[tuple[str, str]]:
    pairs = set()
    for name, takes in peaks.items():
        typical = np.median([peak for _, peak in takes], axis=0)
        limit = max(_TOO_ALIKE * typical[model.labels.index(name)], 0.2)
        rivals = (
            other for other, score in zip(model.labels, typical, strict=True) if score >= limit
        )
        pairs |= {(min(name, other), max(name, other)) for other in rivals if other != name}
    return sorted(pairs)
