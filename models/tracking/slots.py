"""Arrays that hold everyone's state, so that one NumPy call serves many people.

Each tracked person has a slot, which is their row in every such array. A step moves some slots on
by the same number of hops. The arrays that pass through a step are `(people, hops, ...)`.
"""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from kinesic.models.tracking.skeleton import or_else
from kinesic.sensors.arrays import Floats, Ints


class Step(NamedTuple):
    """One batch of work: each person's slot, and the numbers of the hops to score for them.

    `hops` has a row for each person, whose very first hop has the number 0.
    `newcomers` are the indices of the people for whom this is the first step.
    """

    slots: Ints
    hops: Ints
    newcomers: list[int]


class Slots:
    """Gives each person a slot, and grows the state arrays to fit. A step has up to `most_hops`."""

    def __init__(self, most_hops: int) -> None:
        self.most_hops = most_hops
        self.states: list[State] = []
        self._taken: dict[Hashable, int] = {}
        self._free: list[int] = []
        self._hops_done = State(self, (), int, initial=0)

    def step(self, people: Sequence[Hashable], hops: int) -> Step:
        """Start a step. Anyone who is new gets a slot."""
        newcomers = [index for index, person in enumerate(people) if person not in self._taken]
        for index in newcomers:
            self._taken[people[index]] = self._empty_slot()
        slots = np.array([self._taken[person] for person in people])
        hops_done = self._hops_done.rows.take(slots)
        self._hops_done.rows[slots] = hops_done + hops
        return Step(slots, hops_done[:, None] + np.arange(hops), newcomers)

    def release(self, person: Hashable) -> None:
        if person in self._taken:
            self._free.append(self._taken.pop(person))
            if not self._taken:
                self._resize(0)

    def _resize(self, count: int) -> None:
        """Give each state array `count` rows. All slots must be taken, or else none."""
        self._free = list(range(len(self._taken), count))[::-1]
        for state in self.states:
            kept = state.rows[: len(self._taken)]
            state.rows = np.empty((count, *kept.shape[1:]), kept.dtype)
            state.rows[: len(kept)] = kept

    def _empty_slot(self) -> int:
        if not self._free:
            self._resize(2 * len(self._taken) + 1)
        slot = self._free.pop()
        for state in self.states:
            if state.initial is not None:
                state.rows[slot] = state.initial
        return slot


class State:
    """An array with a row of some shape for each slot. A new person's row starts as `initial`."""

    def __init__(
        self,
        slots: Slots,
        shape: tuple[int, ...],
        dtype: DTypeLike = float,
        initial: Floats | float | None = None,
    ) -> None:
        self.rows: NDArray[Any] = np.empty((0, *shape), dtype)
        self.initial = initial
        slots.states.append(self)

    def delay(self, step: Step, values: Floats) -> Floats:
        """For each hop, the value of the hop before it."""
        before_step = self.rows.take(step.slots, axis=0)[:, None]
        earlier: Floats = np.concatenate([before_step, values[:, :-1]], axis=1)
        self.rows[step.slots] = values[:, -1]
        return earlier

    def smooth(self, step: Step, targets: Floats, shares: Floats | float) -> Floats:
        """Exponential smoothing: at each hop, move a share of the way to its target.

        Gives the value after each hop. A target of NaN leaves the value as it is.
        """
        start = self.rows.take(step.slots, axis=0)[:, None]
        moved = or_else(shares * (targets - start), 0)
        if (hops := targets.shape[1]) > 1:
            # A prefix scan. Each pass doubles the number of earlier hops that a value includes.
            kept = np.where(np.isnan(targets), 1.0, 1 - shares)
            for span in 2 ** np.arange((hops - 1).bit_length()):
                moved[:, span:] += kept[:, span:] * moved[:, :-span]
                kept[:, span:] *= kept[:, :-span]
        moved += start
        self.rows[step.slots] = moved[:, -1]
        return moved


class Ring(State):
    """A ring buffer for each person, with a row for each hop of a step and `reach` more."""

    def __init__(self, slots: Slots, reach: int, width: int, dtype: DTypeLike = float) -> None:
        self._size, self._width = reach + slots.most_hops, width
        super().__init__(slots, (self._size, width), dtype)

    def places(self, slots: Ints, hops: Ints) -> Ints:
        """The row indices of these hops, for `read` and `write` of any ring of the same reach."""
        return slots * self._size + hops % self._size

    def read(self, places: Ints) -> Floats:
        return self.rows.reshape(-1, self._width).take(places, axis=0)

    def write(self, places: Ints, rows: Floats) -> None:
        self.rows.reshape(-1, self._width)[places] = rows
