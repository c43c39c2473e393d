"""A matrix product plus an offset, which every layer of a model is built from."""

from dataclasses import dataclass

from kinesic.sensors.arrays import Floats


def product(rows: Floats, weights: Floats) -> Floats:
    """`rows @ weights` as one matrix product. NumPy would make one for each leading index."""
    flat: Floats = rows.reshape(-1, rows.shape[-1]) @ weights
    return flat.reshape(*rows.shape[:-1], flat.shape[1])


@dataclass(frozen=True, eq=False)
class Affine:
    weights: Floats
    offsets: Floats

    def __call__(self, rows: Floats) -> Floats:
        result = product(rows, self.weights)
        result += self.offsets
        return result
