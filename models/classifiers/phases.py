"""A small network that says, from one frame, which counted action is under way and how far."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kinesic.models.classifiers.serving import Affine
from kinesic.sensors.arrays import Floats

PHASES = 5
_TOTAL_AND_ELAPSED = np.column_stack([np.ones(PHASES), (np.arange(PHASES) + 0.5) / PHASES])


class Phase(NamedTuple):
    """The `chance` that any action is under way, the likeliest `label`, and its elapsed `share`."""

    chance: float
    label: int
    share: float


@dataclass(frozen=True, eq=False)
class PhaseNetwork:
    """Its classes are the equal parts of each label's action, and lastly none of them."""

    hidden: Affine
    output: Affine

    def __call__(self, harmonics: Floats, states: Floats | None) -> Floats:
        """Chances `(..., labels, PHASES)`."""
        logits = self.output(np.maximum(self.hidden(phase_inputs(harmonics, states)), 0))
        logits -= np.maximum.reduce(logits, axis=-1, keepdims=True)
        odds = np.exp(np.maximum(logits, -30))
        chances: Floats = odds[..., :-1] / np.add.reduce(odds, axis=-1, keepdims=True)
        return chances.reshape(*chances.shape[:-1], -1, PHASES)

    def likeliest(self, harmonics: Floats, states: Floats | None) -> list[Phase]:
        """For each of some bodies' frames `(n, 1, ...)`."""
        sums = (self(harmonics, states)[:, 0] @ _TOTAL_AND_ELAPSED).swapaxes(1, 2).tolist()
        return [
            Phase(sum(totals), label := totals.index(max(totals)), elapsed[label] / totals[label])
            for totals, elapsed in sums
        ]


def phase_inputs(harmonics: Floats, states: Floats | None) -> Floats:
    both = [harmonics] if states is None else [harmonics, states]
    return np.concatenate(both, axis=-1, dtype=np.float32)
