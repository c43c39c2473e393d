"""What teaching knows beforehand, which three takes cannot show: how other people move."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from kinesic.models.classifiers.embedding import Embedding
from kinesic.models.classifiers.serving import Affine
from kinesic.models.features.specification import FeatureSpecification
from kinesic.models.features.windows import level
from kinesic.models.model import Model
from kinesic.models.storage import PRETRAINED_FOLDER, SUFFIX, load_model
from kinesic.sensors.arrays import Floats

EMBEDDED_FEATURES = FeatureSpecification(cells=((-0.3, 0.0), *level(6)), histogram_cells=level(1))
_SUFFIX = ".movements.safetensors"
_SHIPPED = PRETRAINED_FOLDER / f"everyday{SUFFIX}"


@dataclass(frozen=True, eq=False)
class KnownMovements:
    """An embedding of the windows of `source`'s encoder, and the `points` of many movements in it.

    Each point is the mean of several people's.
    """

    source: Model
    embedding: Embedding
    points: Floats


def save_movements(known: KnownMovements, source_path: Path) -> None:
    """Beside the model whose encoder they depend on."""
    arrays = {"points": known.points}
    for name, part in vars(known.embedding).items():
        arrays |= {f"{name}.weights": part.weights, f"{name}.offsets": part.offsets}
    halved = {name: np.ascontiguousarray(array, np.float16) for name, array in arrays.items()}
    source_path.with_suffix(_SUFFIX).write_bytes(save(halved))


def load_movements(source_path: Path = _SHIPPED) -> KnownMovements:
    halved = load_file(source_path.with_suffix(_SUFFIX))
    arrays = {name: array.astype(np.float32) for name, array in halved.items()}
    names = ("of_harmonics", "of_state")
    parts = (Affine(arrays[f"{name}.weights"], arrays[f"{name}.offsets"]) for name in names)
    return KnownMovements(load_model(source_path), Embedding(*parts), arrays["points"])
