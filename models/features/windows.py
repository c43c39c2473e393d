"""Temporal pyramids over sliding windows, from running sums.

A cell's mean is the difference of two running sums, so a window costs the same at any length.
"""

from collections.abc import Sequence
from dataclasses import dataclass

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

    `older` and `newer` are `(lengths, cells)`: how many frames back each cell starts and ends.
    """

    older: Ints
    newer: Ints

    @classmethod
    def of(cls, lengths: Sequence[int], cells: Sequence[Cell]) -> "Windows":
        lags = np.floor(np.multiply.outer(lengths, 1 - np.array(cells)) + 0.5).astype(int)
        return cls(np.maximum(lags[..., 0], lags[..., 1] + 1), lags[..., 1])

    @property
    def reach(self) -> int:
        return int(self.older.max())


def cell_means(sums: Floats, older_rows: Ints, newer_rows: Ints, frames: Ints) -> Floats:
    """Means `(..., cells * width)` of the cells that lie between rows `(..., cells)` of `sums`."""
    totals = sums.take(newer_rows, axis=0)
    totals -= sums.take(older_rows, axis=0)
    means = totals.astype(np.float32)
    means *= (1 / frames).astype(np.float32)[..., None]
    return means.reshape(*means.shape[:-2], -1)


class WindowBuffer:
    """The recent past of `slots` live bodies: a ring of running sums for each.

    Before a body's first frame, it is taken to have held that frame.
    """

    def __init__(self, slots: int, width: int, windows: Windows) -> None:
        self._windows = windows
        self._capacity = windows.reach + 1
        self._sums = np.zeros((slots, self._capacity, width))
        self._heads = np.full(slots, -1)

    def restart(self, slot: int | Ints) -> None:
        self._heads[slot] = -1

    def push(self, slots: Ints, rows: Floats) -> None:
        """Add one frame's features `(len(slots), width)`."""
        heads = self._heads[slots]
        for index in np.flatnonzero((heads < 0) | (heads == self._capacity - 1)):
            ring = self._sums[slots[index]]
            if heads[index] < 0:
                ring[:] = np.arange(self._capacity)[:, None] * rows[index]
            ring -= ring[-1].copy()  # Once a lap, so that the sums never grow and lose precision.
        following = self._heads[slots] = (heads + 1) % self._capacity
        self._sums[slots, following] = self._sums[slots, heads] + rows

    def means(self, slots: Ints) -> Floats:
        """`(len(slots), lengths, cells * width)`."""
        heads, bases = self._heads[slots, None, None], (slots * self._capacity)[:, None, None]
        older, newer = self._windows.older, self._windows.newer
        return cell_means(
            self._sums.reshape(-1, self._sums.shape[-1]),
            bases + (heads - older) % self._capacity,
            bases + (heads - newer) % self._capacity,
            older - newer,
        )


class WindowHistory:
    """Whole sequences at once, so that training can take any window of them in any order."""

    def __init__(self, sequences: Sequence[Floats], windows: Windows) -> None:
        self._windows = windows
        held = windows.reach
        sizes = [len(sequence) for sequence in sequences]
        self._rows = np.arange(sum(sizes)) + held * (np.repeat(np.arange(len(sizes)), sizes) + 1)
        self._sums = np.concatenate(
            [np.pad(rows, ((held, 0), (0, 0)), "edge").cumsum(0, float) for rows in sequences]
        )

    def means(self, frames: Ints, lengths: Ints) -> Floats:
        """`(*frames.shape, cells * width)`. `frames` counts through all the sequences."""
        ends = self._rows[frames][..., None]
        older, newer = self._windows.older[lengths], self._windows.newer[lengths]
        return cell_means(self._sums, ends - older, ends - newer, older - newer)


def whole_window(rows: Floats, cells: Sequence[Cell]) -> Floats:
    """Means `(cells, ...)` in the one window that covers a clip's rows `(frames, ...)`."""
    windows = Windows.of([len(rows)], cells)
    sums = np.concatenate([np.zeros_like(rows[:1]), rows]).cumsum(axis=0).reshape(len(rows) + 1, -1)
    older, newer = windows.older[0], windows.newer[0]
    means = cell_means(sums, len(rows) - older, len(rows) - newer, older - newer)
    return means.reshape(len(cells), *rows.shape[1:])
