"""What a way of classifying clips must offer."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

Names = NDArray[Any]
# One clip's features, in blocks that are weighted or quantised apart.
Description = list[Floats]


class Method(Protocol):
    @property
    def copies(self) -> int:
        """How many versions of each training clip to learn from, the clip itself included."""

    def describe(self, clip: Motion) -> Description:
        """Depends on this clip alone, so that it can be computed once for all splits."""

    def scores(
        self, training: Sequence[Description], labels: Names, unseen: Sequence[Description]
    ) -> Floats:
        """Train, and give `(unseen, labels in sorted order)`: about 1 for the right one, else 0."""


# Methods whose scores are summed, each with its weight.
Fusion = Mapping[Method, float]


def stacked(descriptions: Sequence[Description]) -> list[Floats]:
    """One array `(clips, ...)` for each block."""
    return [np.array(block, dtype=np.float32) for block in zip(*descriptions, strict=True)]
