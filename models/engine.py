"""The engine: scores the hops of any tracked people, one at a time or hundreds at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from kinesic.models.features.front_end import FrontEnd, RunningFrontEnd, Signals
from kinesic.models.heads.head import RunningHead, Scores
from kinesic.models.model import Model
from kinesic.models.tracking.slots import Slots, Step
from kinesic.models.tracking.track import Hop, Track, TrackedFrame
from kinesic.sensors.arrays import Floats

# A step with more hops than this, over all its people, would outgrow the processor's cache.
HOPS_A_STEP = 128
_UNKNOWN_VERTICAL = (np.nan, np.nan, np.nan)

# For each hop, the scores of each head that gives events.
ScoredHops = dict[Hop, tuple[Scores, ...]]
# One person's consecutive hops.
_Run = list[Hop]


class RunningHeads:
    """Runs all of a model's heads for tracked people, on the signals of each front end."""

    def __init__(self, model: Model, slots: Slots) -> None:
        self._heads = [(head, RunningHead(head, slots)) for head in model.heads]

    def step(
        self, step: Step, signals: Mapping[FrontEnd, Signals], detailed: bool
    ) -> list[list[Scores]]:
        """The scores of each head that gives events, with the vetoes of later heads applied."""
        by_head, vetoes = [], dict[str, Floats]()
        for head, running in reversed(self._heads):
            if head.role == "veto":
                for label, factor in running.veto(step, signals[head.front_end]).items():
                    vetoes[label] = vetoes.get(label, 1) * factor
            else:
                by_head.append(running.step(step, signals[head.front_end], detailed, vetoes))
        return by_head[::-1]


class Engine:
    """Runs a model for the people of any number of streams.

    `most_hops` is how many of one person's hops a step may take. Each costs memory for everyone.
    """

    def __init__(self, model: Model, most_hops: int = HOPS_A_STEP) -> None:
        self.model = model
        self._slots = Slots(most_hops)
        distinct = {head.front_end for head in model.heads}
        self._front_ends = {
            front_end: RunningFrontEnd(front_end, self._slots) for front_end in distinct
        }
        self._heads = RunningHeads(model, self._slots)

    def score(self, frames: Sequence[TrackedFrame], detailed: bool = False) -> ScoredHops:
        """Score the frames' hops. `detailed` adds what only `window` messages need."""
        runs: dict[Track, _Run] = defaultdict(list)
        for frame in frames:
            for hop in frame.hops:
                runs[hop.track].append(hop)
        scored: ScoredHops = {}
        for block in self._blocks(list(runs.values())):
            scored.update(self._step(block, detailed))
        for frame in frames:
            for change in frame.changes:
                if change.is_an_end:
                    self._slots.release(change.track)
        return scored

    def _blocks(self, runs: list[_Run]) -> Iterator[list[_Run]]:
        """Cut the runs into blocks in which everyone has the same number of hops."""
        while runs:
            count = min(self._slots.most_hops, HOPS_A_STEP // len(runs) or 1, *map(len, runs))
            yield [run[:count] for run in runs]
            runs = [run[count:] for run in runs if len(run) > count]

    def _step(self, block: list[_Run], detailed: bool) -> Iterator[tuple[Hop, tuple[Scores, ...]]]:
        hops = [hop for run in block for hop in run]
        step = self._slots.step([run[0].track for run in block], len(block[0]))
        joints = np.array([hop.joints for hop in hops]).reshape(*step.hops.shape, 20, 3)
        verticals = np.array([[hop.up or _UNKNOWN_VERTICAL for hop in run] for run in block], float)
        signals = {
            front_end: running.step(step, joints, verticals)
            for front_end, running in self._front_ends.items()
        }
        return zip(hops, zip(*self._heads.step(step, signals, detailed), strict=True), strict=True)
