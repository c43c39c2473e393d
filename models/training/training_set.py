"""The streams that a head learns from, as a front end's signals and as windows over them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.features.front_end import FrontEnd, Signal, Signals
from kinesic.models.features.windows import RunningWindows, WindowLayout
from kinesic.models.takes.spans import at_hops
from kinesic.models.tracking.skeleton import REST, measure, or_else, unit
from kinesic.models.tracking.slots import Slots
from kinesic.models.training.grades import WindowPlan
from kinesic.sensors.arrays import Bools, Floats, Ints
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import Progress, reporting, silent


def training_streams(motions: Iterable[Motion], seed: int) -> Iterator[Motion]:
    """Resample each motion to the hop rate.

    A random half of them get a floor, whose normal is tilted slightly from the spine.
    """
    rng = np.random.default_rng(seed)
    for motion in map(at_hops, motions):
        floor = None
        if rng.random() >= 0.5:
            torso = or_else(measure(motion.joints[::5])[0][:, 0], 0).sum(axis=0)
            x, y, z = unit(unit(torso + 1e-6 * REST[0]) + rng.normal(0, 0.1, 3)).tolist()
            floor = x, y, z, 0.0
        yield replace(motion, floor=floor)


class StoredWindows:
    """Random access to the means of every window of some whole sequences.

    They are numbered `hop * len(lengths) + length`, with hops counted through all the sequences.
    """

    def __init__(
        self, sequences: Sequence[Floats], lengths: Sequence[int], layout: WindowLayout
    ) -> None:
        slots = Slots(max(map(len, sequences)))
        self._windows = RunningWindows(slots, lengths, layout, sequences[0].shape[1])
        steps = []
        for number, rows in enumerate(sequences):
            steps.append(slots.step([number], len(rows)))
            self._windows.add(steps[-1], rows[None])
        self._slots = np.concatenate([step.slots.repeat(step.hops.size) for step in steps])
        self._hops, self._lengths = np.concatenate([step.hops[0] for step in steps]), len(lengths)

    def means(self, numbers: Ints) -> Floats:
        hops, lengths = np.divmod(numbers, self._lengths)
        return self._windows.means(self._slots[hops], self._hops[hops], lengths)


class TrainingSet:
    """A head's training streams, with the front end's `signals` for each and the window plan."""

    def __init__(
        self,
        streams: list[Motion],
        front_end: FrontEnd,
        plan: WindowPlan,
        progress: Progress = silent,
    ) -> None:
        self.streams, self.front_end, self.plan = streams, front_end, plan
        # In half precision, because the recipes hold a million hops.
        self.signals: list[Signals] = [
            {name: rows.astype(np.float16) for name, rows in front_end.signals(stream).items()}
            for stream in reporting(streams, "Measuring the movements", progress)
        ]

    def means(self, signal: Signal, layout: WindowLayout, numbers: Ints) -> Iterator[Floats]:
        """The means of some windows, a stream at a time, since all would not fit in memory.

        Windows are numbered as by `StoredWindows`, and the numbers must be in order.
        """
        first, lengths = 0, self.plan.lengths
        for signals in self.signals:
            after = first + len(signals[signal]) * len(lengths)
            inside = numbers[slice(*np.searchsorted(numbers, (first, after)))]
            if len(inside):
                yield StoredWindows([signals[signal]], lengths, layout).means(inside - first)
            first = after

    def for_each_window(self, by_stream: Sequence[bool]) -> Bools:
        sizes = [len(stream.times_s) * len(self.plan.lengths) for stream in self.streams]
        return np.repeat(by_stream, sizes)
