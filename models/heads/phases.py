"""A small network that estimates at each hop which counted action is under way, and how far."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kinesic.models.features.affine import Affine, product
from kinesic.models.features.front_end import Signal, Signals

PHASES = 5
_LEAST_CHANCE_TO_REPORT = 0.03
# Turns the chances of a label's phases into their sum, and their sum weighted by the share elapsed.
_TOTAL_AND_ELAPSED = np.column_stack([np.ones(PHASES), (np.arange(PHASES) + 0.5) / PHASES])


class Phase(NamedTuple):
    """The `chance` that a label's action is under way, and the `share` of it that has passed."""

    chance: float
    share: float


# By label. Labels whose actions are very unlikely to be under way are left out.
Phases = dict[str, Phase]


@dataclass(frozen=True, eq=False)
class PhaseNetwork:
    """A classifier with one hidden layer, which estimates the phase of each counted action.

    Its classes are the five fifths of each label's action, and a last one for no action.
    """

    labels: tuple[str, ...]
    signals: tuple[Signal, ...]
    hidden: Affine
    output: Affine

    def __call__(self, signals: Signals) -> list[Phases]:
        """The phases at each hop of each person, in that order."""
        rows = np.concatenate([signals[name] for name in self.signals], axis=-1)
        logits = self.output(np.maximum(self.hidden(rows.reshape(-1, rows.shape[-1])), 0))
        odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30))
        chances = odds[:, :-1] / odds.sum(axis=1, keepdims=True)
        sums = product(chances.reshape(len(odds), len(self.labels), PHASES), _TOTAL_AND_ELAPSED)
        phases: list[Phases] = [{} for _ in sums]
        for hop, label in np.argwhere(sums[..., 0] >= _LEAST_CHANCE_TO_REPORT).tolist():
            chance, elapsed = sums[hop, label].tolist()
            phases[hop][self.labels[label]] = Phase(chance, elapsed / chance)
        return phases
