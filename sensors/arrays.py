"""Array types and the sigmoid, shared by all three packages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
# `(height, width, 3)`, in OpenCV's order of colours: blue, green, red.
Picture = NDArray[Any]


def sigmoid(log_odds: Floats) -> Floats:
    """Convert log odds to probabilities, as SciPy's `expit` does. SciPy is slow to import."""
    # By way of `tanh`, because `exp` can overflow.
    chances: Floats = np.tanh(log_odds / 2) / 2 + 0.5
    return chances
