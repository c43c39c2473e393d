"""A small network that says, from one hop, which counted action is under way and how far."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kinesic.models.features.affine import Affine, product
from kinesic.models.features.front_end import Signal, Signals

PHASES = 5
_TOTAL_AND_ELAPSED = np.column_stack([np.ones(PHASES), (np.arange(PHASES) + 0.5) / PHASES])


class Phase(NamedTuple):
    """The `chance` that any action is under way, the likeliest `label`, and its elapsed `share`."""

    chance: float
    label: str
    share: float


@dataclass(frozen=True, eq=False)
class PhaseNetwork:
    """One hidden layer, whose classes are the fifths of each label's action and lastly none."""

    labels: tuple[str, ...]
    signals: tuple[Signal, ...]
    hidden: Affine
    output: Affine

    def __call__(self, signals: Signals) -> list[Phase]:
        """A phase for each hop of each person, in that order."""
        rows = np.concatenate([signals[name] for name in self.signals], axis=-1)
        logits = self.output(np.maximum(self.hidden(rows.reshape(-1, rows.shape[-1])), 0))
        odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30))
        chances = odds[:, :-1] / odds.sum(axis=1, keepdims=True)
        sums = product(chances.reshape(len(odds), len(self.labels), PHASES), _TOTAL_AND_ELAPSED)
        phases = []
        for totals, elapsed in sums.swapaxes(1, 2).tolist():
            label = totals.index(max(totals))
            phases.append(Phase(sum(totals), self.labels[label], elapsed[label] / totals[label]))
        return phases
