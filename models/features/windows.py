"""The means of a signal in sliding windows, each divided into cells.

A cell's mean is the difference of two running sums, so a window costs the same at any length.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from kinesic.models.tracking.slots import Ring, Slots, Step
from kinesic.sensors.arrays import Floats, Ints

_Share = Annotated[float, Meta(ge=-2, le=1)]
# A part of a window, from one share of its length to another. Below 0, it lies before the window.
Cell = tuple[_Share, _Share]


def level(parts: int, overlapping: bool = False) -> tuple[Cell, ...]:
    """The cells that divide a window into equal parts. `overlapping` adds one on each boundary."""
    step = 0.5 if overlapping else 1.0
    starts = np.arange(0, parts - 1 + step / 2, step).tolist()
    return tuple((start / parts, (start + 1) / parts) for start in starts)


def pyramid(levels: int, overlapping: bool = False) -> tuple[Cell, ...]:
    """The cells of a temporal pyramid: 1 + 2 + 4 + ..., or 1 + 3 + 7 + ... if they overlap."""
    return tuple(cell for depth in range(levels) for cell in level(2**depth, overlapping))


@dataclass(frozen=True)
class WindowLayout:
    """What is measured in a window: the mean of each cell, and then their spread.

    The spread is how much the last `spread_cells` means differ: a wave's size, whatever its phase.
    """

    cells: Annotated[tuple[Cell, ...], Meta(min_length=1, max_length=32)]
    spread_cells: int = 0

    def __post_init__(self) -> None:
        backwards = any(start >= end for start, end in self.cells)
        if backwards or not 0 <= self.spread_cells <= len(self.cells):
            raise ValueError("the cells do not fit together")


def cell_edges(lengths: Sequence[int], cells: Sequence[Cell]) -> tuple[Ints, Ints]:
    """The edges `(lengths, edges)` in hops before a window's end, and each cell's edge indices."""
    shares, places = np.unique(cells, return_inverse=True)
    edges = np.floor(np.multiply.outer(lengths, 1 - shares) + 0.5).astype(int)
    for edge in reversed(range(len(shares) - 1)):  # No cell is empty, however short the window.
        edges[:, edge] = np.maximum(edges[:, edge], edges[:, edge + 1] + 1)
    return edges, places.reshape(-1, 2).T


class RunningWindows:
    """Windows of several lengths over one signal of tracked people, as running sums."""

    def __init__(
        self, slots: Slots, lengths: Sequence[int], layout: WindowLayout, width: int
    ) -> None:
        self._edges, (starts, ends) = cell_edges(lengths, layout.cells)
        # One product of these with the sums at a window's edges gives the means of its cells.
        signs = np.eye(self._edges.shape[1])
        sizes = self._edges[:, starts] - self._edges[:, ends]
        self._weights = (signs[ends] - signs[starts]) / sizes[..., None]
        self._spread_cells = layout.spread_cells
        self._averaging = np.ones((1, layout.spread_cells), np.float32) / layout.spread_cells
        self._reach = int(self._edges.max())
        self._sums = Ring(slots, self._reach, width)

    def add(self, step: Step, rows: Floats) -> None:
        """Add the rows of a step's hops to the running sums."""
        ring, slots = self._sums, step.slots[:, None]
        for person in step.newcomers:  # They are taken to have held their first row before.
            before = np.arange(-self._reach, 0)
            ring.write(ring.places(slots[person], before), np.outer(before + 1, rows[person, 0]))
        earlier = ring.read(ring.places(slots, step.hops[:, :1] - 1))
        added = rows.cumsum(axis=1, dtype=float) if rows.shape[1] > 1 else rows
        ring.write(ring.places(slots, step.hops), earlier + added)

    def means(self, slots: Ints, hops: Ints, lengths: Ints | slice = slice(None)) -> Floats:
        """The cell means and spread of the windows with these slots, last hops and length indices.

        The three are broadcast together. By default the last axis runs through all the lengths.
        """
        ring, edges = self._sums, self._edges[lengths]
        sums = ring.read(ring.places(slots[..., None], hops[..., None] - edges))
        means: Floats = (self._weights[lengths] @ sums).astype(np.float32)
        if self._spread_cells:
            last = means[..., -self._spread_cells :, :]
            deviations = np.abs(last - self._averaging @ last)
            means = np.concatenate([means, 4 * self._averaging @ deviations], axis=-2)
        return means.reshape(*means.shape[:-2], -1)


def whole_window(rows: Floats, cells: Sequence[Cell]) -> Floats:
    """The cell means `(cells, ...)` of one window over all of a clip's rows `(frames, ...)`."""
    (edges,), places = cell_edges([len(rows)], cells)
    starts, ends = len(rows) - edges[places]
    return np.array([rows[a:b].mean(axis=0) for a, b in zip(starts, ends, strict=True)], np.float32)
