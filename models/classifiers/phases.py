"""A small network that says, from one frame, which counted action is under way and how far."""

from dataclasses import dataclass

import numpy as np

from kinesic.models.classifiers.serving import Affine
from kinesic.sensors.arrays import Floats

PHASES = 5


@dataclass(frozen=True, eq=False)
class PhaseNetwork:
    """Its classes are the equal parts of each label's action, and lastly none of them."""

    hidden: Affine
    output: Affine

    def __call__(self, harmonics: Floats, states: Floats | None) -> Floats:
        """Chances `(n, labels, PHASES)`."""
        logits = self.output(np.maximum(self.hidden(phase_inputs(harmonics, states)), 0))
        odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30))
        chances: Floats = (odds / odds.sum(axis=1, keepdims=True))[:, :-1]
        return chances.reshape(len(chances), -1, PHASES)


def phase_inputs(harmonics: Floats, states: Floats | None) -> Floats:
    return np.hstack([harmonics] if states is None else [harmonics, states], dtype=np.float32)
