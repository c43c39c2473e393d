"""What a model's features are. A model file records this, since its weights mean nothing else."""

from dataclasses import asdict
from functools import cache
from typing import Annotated, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, JsonValue, model_validator
from pydantic_core import to_jsonable_python

from kinesic.models.features.frames import HARMONICS
from kinesic.models.features.postures import CENTRE_MEMORY_FRAMES
from kinesic.models.features.windows import level, pyramid
from kinesic.models.tracking import pose
from kinesic.models.tracking.skeleton import LENGTHS_M
from kinesic.sensors.arrays import Floats

# The features of one frame, as this code computes them.
FRAME_FEATURES: dict[str, JsonValue] = to_jsonable_python(
    {
        "rate_hz": pose.RATE_HZ,
        "bone_lengths_m": LENGTHS_M.tolist(),
        "heading_memory_s": pose.HEADING_MEMORY_S,
        "vertical_memory_s": pose.VERTICAL_MEMORY_S,
        "travel_weight": pose.TRAVEL_WEIGHT,
        "centre_memory_frames": CENTRE_MEMORY_FRAMES,
        **asdict(HARMONICS),
    }
)

_Share = Annotated[float, Field(ge=-2, le=1)]
_Cells = Annotated[tuple[tuple[_Share, _Share], ...], Field(min_length=1, max_length=32)]


class FeatureSpecification(BaseModel):
    """A cell is a part of a window, from one share of its length to another.

    The ELM sees the mean of each of `cells`, and how much the last `spread_cells` of those means
    differ. The SVM sees a histogram of key postures for each of `histogram_cells`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    frames: dict[str, JsonValue] = FRAME_FEATURES
    # What came just before tells an action's start from its middle. The projection is linear, so
    # the coarser levels of a pyramid would add nothing to it.
    cells: _Cells = ((-0.8, -0.25), (-0.25, 0.0), *level(6))
    spread_cells: int = Field(default=6, ge=0)
    histogram_cells: _Cells = pyramid(3)

    @model_validator(mode="after")
    def _check_cells(self) -> Self:
        backwards = any(start >= end for start, end in self.cells + self.histogram_cells)
        if backwards or self.spread_cells > len(self.cells):
            raise ValueError("the cells do not fit together")
        return self

    def unknown(self) -> list[str]:
        """The settings of the frame features that this code does not compute."""
        names = self.frames.keys() | FRAME_FEATURES.keys()
        return sorted(name for name in names if self.frames.get(name) != FRAME_FEATURES.get(name))

    def width(self, features: int) -> int:
        """Of what the ELM sees, for this many features a frame."""
        return (len(self.cells) + bool(self.spread_cells)) * features

    def with_spread(self, means: Floats) -> Floats:
        """Add how much each feature varies in the window: a wave's size, whatever its phase."""
        if not self.spread_cells:
            return means
        centring, averaging = _spread_matrices(self.spread_cells)
        cells = means.reshape(*means.shape[:-1], len(self.cells), -1)[..., -self.spread_cells :, :]
        return np.concatenate([means, averaging @ np.abs(centring @ cells)], axis=-1)


@cache
def _spread_matrices(parts: int) -> tuple[Floats, Floats]:
    """As matrices, because NumPy is slow to average along a short axis."""
    return (np.eye(parts) - 1 / parts).astype(np.float32), np.full(parts, 4 / parts, np.float32)
