"""A matrix product plus an offset, which every layer of a model is built from."""

from dataclasses import dataclass

from kinesic.sensors.arrays import Floats


def product(rows: Floats, weights: Floats) -> Floats:
    """`rows @ weights`, with the leading axes flattened so that NumPy makes one BLAS call."""
    flat: Floats = rows.reshape(-1, rows.shape[-1]) @ weights
    return flat.reshape(*rows.shape[:-1], flat.shape[1])


@dataclass(frozen=True, eq=False)
class Affine:
    """An affine map: `rows @ weights + offsets`."""

    weights: Floats
    offsets: Floats

    def __call__(self, rows: Floats) -> Floats:
        result = product(rows, self.weights)
        result += self.offsets
        return result
