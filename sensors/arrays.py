"""Array types, shared by all three packages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
# `(height, width, 3)`, in OpenCV's order of colours: blue, green, red.
Picture = NDArray[Any]
