"""What older model files mean in today's format."""

from kinesic.models.features.specification import FeatureSpecification
from kinesic.models.features.windows import level, pyramid
from kinesic.models.model import Metadata

# Version 1 files do not record their features. These are what they were, and must never change.
_VERSION_1_FEATURES = FeatureSpecification(
    frames={
        "rate_hz": 15,
        "bone_lengths_m": [0.47, 0.27, 0.35, 0.27, 0.24, 0.27, 0.24, 0.18, 0.42, 0.38, 0.42, 0.38],
        "heading_memory_s": 1.5,
        "vertical_memory_s": 5.0,
        "travel_weight": 2.5,
        "centre_memory_frames": 45,
        "directions": [[0, 2], [2, 3], [4, 8], [7, 11], [4, 5], [5, 6], [3, 7], [12, 13], [13, 14],
                       [8, 9], [9, 10], [3, 11], [16, 17], [17, 18]],
        "movers": [0, 3, 5, 9, 6, 10, 13, 17, 14, 18],
        "orders": [0, 1, 2, 3, 4, 5, 6, 7],
        "softness": 0.1,
        "slow_m_per_s": 0.5,
    },
    cells=((-0.8, -0.25), (-0.25, 0.0), *level(6)),
    spread_cells=6,
    histogram_cells=pyramid(3),
)  # fmt: skip


def from_version_1(metadata: Metadata) -> Metadata:
    return metadata.model_copy(update={"features": _VERSION_1_FEATURES})
