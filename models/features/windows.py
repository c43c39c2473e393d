"""Temporal pyramids over sliding windows, from running sums.

A cell's mean is the difference of two running sums, so a window costs the same at any length.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kinesic.sensors.arrays import Floats, Ints

Cell = tuple[float, float]


def level(parts: int, overlapping: bool = False) -> tuple[Cell, ...]:
    """A window's equal parts, as shares of its length. Overlapping ones also straddle each seam."""
    step = 0.5 if overlapping else 1.0
    starts = np.arange(0, parts - 1 + step / 2, step).tolist()
    return tuple((start / parts, (start + 1) / parts) for start in starts)


def pyramid(levels: int, overlapping: bool = False) -> tuple[Cell, ...]:
    """1 + 2 + 4 + ... cells, or 1 + 3 + 7 + ... overlapping ones."""
    return tuple(cell for depth in range(levels) for cell in level(2**depth, overlapping))


@dataclass(frozen=True, eq=False)
class Windows:
    """The same cells in windows of several lengths, all ending at the newest frame.

    `edges` is `(lengths, edges)`: how many frames back each cell boundary lies. `weights` is
    `(lengths, cells, edges)`, and turns the running sums at the edges into the cells' means.
    """

    edges: Ints
    weights: Floats

    @classmethod
    def of(cls, lengths: Sequence[int], cells: Sequence[Cell]) -> "Windows":
        shares, places = np.unique(cells, return_inverse=True)
        edges = np.floor(np.multiply.outer(lengths, 1 - shares) + 0.5).astype(int)
        for edge in reversed(range(len(shares) - 1)):  # No cell is empty, however short the window.
            edges[:, edge] = np.maximum(edges[:, edge], edges[:, edge + 1] + 1)
        starts, ends = places.reshape(-1, 2).T
        signs = np.eye(len(shares))[ends] - np.eye(len(shares))[starts]
        return cls(edges, signs / (edges[:, starts] - edges[:, ends])[..., None])

    @property
    def reach(self) -> int:
        return int(self.edges.max())

    @cached_property
    def ring_rows(self) -> list[Ints]:
        """For each place of the newest frame in a ring of `reach + 1`, the rows at the edges."""
        return [(head - self.edges) % (self.reach + 1) for head in range(self.reach + 1)]


def cell_means(edge_sums: Floats, weights: Floats) -> Floats:
    """Means `(..., cells * width)`, from the running sums `(..., edges, width)`."""
    means = (weights @ edge_sums).astype(np.float32)
    return means.reshape(*means.shape[:-2], -1)


class WindowRing:
    """One live body's recent past, as running sums. Before its first frame, it held that frame."""

    def __init__(self, windows: Windows, width: int) -> None:
        self._rows = windows.ring_rows
        self._sums = np.empty((len(self._rows), width))
        self._head = -1

    def push(self, row: Floats) -> None:
        sums, head = self._sums, self._head
        if head < 0:
            sums[:] = np.arange(len(sums))[:, None] * row
        self._head = (head + 1) % len(sums)
        if self._head == 0:  # Once a lap, so that the sums never grow and lose precision.
            sums -= sums[-1].copy()
        np.add(sums[head], row, out=sums[self._head])

    def edge_sums(self) -> Floats:
        """`(lengths, edges, width)`."""
        return self._sums.take(self._rows[self._head], axis=0)


class WindowHistory:
    """Whole sequences at once, so that training can take any window of them in any order."""

    def __init__(self, sequences: Sequence[Floats], windows: Windows) -> None:
        self._windows = windows
        held = windows.reach
        sizes = [len(sequence) for sequence in sequences]
        self._rows = np.arange(sum(sizes)) + held * (np.repeat(np.arange(len(sizes)), sizes) + 1)
        self._sums = np.empty((sum(sizes) + held * len(sizes), sequences[0].shape[1]))
        ends = np.cumsum(np.add(sizes, held))
        for rows, sums in zip(sequences, np.split(self._sums, ends), strict=False):
            sums[:held], sums[held:] = rows[0], rows
            sums.cumsum(axis=0, out=sums)

    def means(self, frames: Ints, lengths: Ints) -> Floats:
        """`(*frames.shape, cells * width)`. `frames` counts through all the sequences."""
        rows = self._rows[frames][..., None] - self._windows.edges[lengths]
        return cell_means(self._sums.take(rows, axis=0), self._windows.weights[lengths])


def whole_window(rows: Floats, cells: Sequence[Cell]) -> Floats:
    """Means `(cells, ...)` in the one window that covers a clip's rows `(frames, ...)`."""
    windows = Windows.of([len(rows)], cells)
    sums = np.concatenate([np.zeros_like(rows[:1]), rows]).cumsum(axis=0).reshape(len(rows) + 1, -1)
    means = cell_means(sums[len(rows) - windows.edges[0]], windows.weights[0])
    return means.reshape(len(cells), *rows.shape[1:])
