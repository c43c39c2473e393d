"""A pool of crops that are played once, and then learned from many times and by many models."""

from collections.abc import Sequence
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import NamedTuple

import numpy as np

from kinesic.models.features.front_end import FrontEnd, RunningFeatures, RunningFrontEnd
from kinesic.models.features.srpsfa import fit_key_postures, fit_projection
from kinesic.models.pretrained.recipes.clip_bank import ClipBank
from kinesic.models.pretrained.recipes.crops import HOPS, CropMaker, Crops, Targets
from kinesic.models.tracking.slots import Slots, Step
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.motion import Motion

CROPS_A_BATCH = 100
_KEY_POSTURES = 24


class Batch(NamedTuple):
    """Some crops' inputs to the encoder, their targets, and what their main clips show."""

    inputs: Floats
    targets: Targets
    kinds: Floats


@dataclass(frozen=True, eq=False)
class Pool:
    """Crops as the encoder sees them: each hop's harmonics and votes, in half precision."""

    bank: ClipBank
    front_end: FrontEnd
    inputs: Floats
    targets: Targets
    clips: Ints

    def made_of(self, clips: Sequence[Motion]) -> Ints:
        """The numbers of the crops that have no other clips in them than these."""
        allowed = set(clips)
        is_allowed = np.array([clip in allowed for clip in self.bank.clips])
        return np.flatnonzero(is_allowed[self.clips].all(axis=1))

    def batch(self, crops: Ints) -> Batch:
        targets = Targets._make(array[crops] for array in self.targets)
        return Batch(self.inputs[crops], targets, self.bank.kinds[self.clips[crops, 0]])


def played_pool(clips: Sequence[Motion], common: Sequence[Motion], size: int, seed: int) -> Pool:
    """Play `size` crops of the clips, which must be a multiple of 100.

    The key postures are learned from `common`, the clips that no fold leaves out.
    """
    sample = CropMaker(ClipBank(common), seed).batch(CROPS_A_BATCH)
    slots = Slots(HOPS)
    terms = RunningFeatures(slots).step(*_as_newcomers(sample, slots))[1]
    projection = fit_projection([*terms])
    postures = fit_key_postures(np.concatenate(terms), projection, _KEY_POSTURES, 1.0)
    front_end = FrontEnd(postures, None)

    bank = ClipBank(clips)
    maker, targets, numbers = CropMaker(bank, seed), [], []
    shape = size, HOPS, sum(front_end.widths.values())
    with TemporaryFile() as file:  # At 29 KB a crop, the pool may not fit in memory.
        inputs = np.memmap(file, np.float16, "w+", shape=shape)
    for rows in np.split(inputs, size // CROPS_A_BATCH):
        crops, slots = maker.batch(CROPS_A_BATCH), Slots(HOPS)
        signals = RunningFrontEnd(front_end, slots).step(*_as_newcomers(crops, slots))
        rows[:] = np.concatenate([signals["harmonics"], signals["votes"]], axis=-1)
        targets.append(crops.targets)
        numbers.append(crops.clips)
    joined = Targets(*map(np.concatenate, zip(*targets, strict=True)))
    return Pool(bank, front_end, inputs, joined, np.concatenate(numbers))


def _as_newcomers(crops: Crops, slots: Slots) -> tuple[Step, Floats, Floats]:
    """The arguments of a front end's `step` that play each crop as a person who just entered."""
    return slots.step(range(len(crops.joints)), HOPS), crops.joints, crops.verticals
