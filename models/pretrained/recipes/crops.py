"""Make batches of short training streams, or crops, each a new variation of a clip or two.

A crop plays one clip at some pace. A second clip may come before it, or lend it limbs, so that a
gesture holds whatever the rest of the body does. Labels go wherever their limbs go.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kinesic.models.features.front_end import FrontEnd, RunningFrontEnd, Signals
from kinesic.models.heads.phases import PHASES
from kinesic.models.pretrained.recipes import filming
from kinesic.models.pretrained.recipes.classes import LABELS, LIMB_OF, STROKES
from kinesic.models.pretrained.recipes.clip_bank import (
    DOUBTFUL,
    FRAME_RATE_HZ,
    PEAK,
    PHASE,
    SHOWN,
    ClipBank,
    Played,
)
from kinesic.models.pretrained.recipes.clip_chances import clip_chances
from kinesic.models.pretrained.recipes.clip_labels import ToPeak
from kinesic.models.pretrained.recipes.filming import ARMS, LEGS, drifting
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import OTHER_SIDE, REST, norms
from kinesic.models.tracking.slots import Slots
from kinesic.sensors.arrays import Bools, Floats, Ints

HOPS = 64
# An action is to be announced at one of these hops, counted from its peak.
DUE_HOPS = np.arange(-2, 4)
# It is no mistake from this many hops before the peak, until this many after it.
_EARLY_HOPS, _LATE_HOPS = 4, 5
# A sustained action takes this long to show, and as long to be seen to have stopped.
_SETTLING_HOPS = 10
# A stroke that peaks this soon after a crop begins has not been seen whole.
_UNSEEN_HOPS = 10

# Speed tells some labels apart, as it does a punch from a push.
_SPEEDS = {"push": (0.6, 1.15), "punch": (0.7, 1.5), "jump": (0.8, 1.25), None: (0.65, 1.35)}
_USUAL_SPEEDS, _SLOW_SPEEDS = (0.6, 1.55), (0.2, 0.6)
_SLOW_SHARES = {"stand_up": 0.35, "sit_down": 0.35, "squat": 0.35, None: 0.06}
_PAUSING = ("squat", "push", "punch")

_ON_LEGS = np.array([LIMB_OF[name] == "legs" for name in LABELS])
_COUNTED = np.array([name in STROKES for name in LABELS])
_RAISE_HAND, _WALK = LABELS.index("raise_hand"), LABELS.index("walk")
_HOP_NUMBERS = np.arange(HOPS)


class Crops(NamedTuple):
    """A batch of crops, with their training targets. All arrays begin `(crops, hops)`."""

    joints: Floats
    verticals: Floats
    # For each label: a stroke peaks, a sustained action is due, or the label would be wrong.
    peaks: Bools
    due: Bools
    wrong: Bools
    # The phase network's class, and the class in the clip's own data set. −1 is unknown.
    phases: Ints
    classes: Ints

    def mirrored(self) -> "Crops":
        """A copy with the movement mirrored. The targets are not mirrored."""
        return self._replace(joints=self.joints[:, :, OTHER_SIDE] * (-1, 1, 1))

    def signals(self, front_end: FrontEnd) -> Signals:
        """The front end's signals for each crop, as of someone who has just come into view."""
        slots = Slots(HOPS)
        running = RunningFrontEnd(front_end, slots)
        return running.step(slots.step(range(len(self.joints)), HOPS), self.joints, self.verticals)


@dataclass
class _Part:
    """How one clip is played in a crop.

    Its `frame` is shown at `hop`, and it holds still at each end.
    """

    clip: int
    first: float
    last: float
    frame: float
    hop: float
    speed: float
    mirrored: bool
    pause_hops: int = 0


class CropMaker:
    """Makes random batches of crops from a bank of clips."""

    def __init__(self, bank: ClipBank, seed: int) -> None:
        self._bank, self._rng = bank, np.random.default_rng(seed)
        self._chances = clip_chances(bank)
        self._uses_legs = np.array([LIMB_OF.get(label or "") == "legs" for label in bank.labels])
        self._punches = np.flatnonzero([label == "punch" for label in bank.labels])
        self.class_count = len(bank.class_names)

    def batch(self, count: int) -> Crops:
        rng, bank = self._rng, self._bank
        clips, others = rng.choice(len(self._chances), (2, count), p=self._chances)
        mains = [self._part(clip) for clip in clips.tolist()]
        pairs = [self._companion(*pair) for pair in zip(mains, others.tolist(), strict=True)]
        shares = np.array([share for _, share in pairs], np.float32)
        main, frames = self._played(mains)
        companion, _ = self._played([part for part, _ in pairs])
        bones, steps, marks = _mixed(main, companion, shares)

        # Some who walk on the spot are made to travel.
        travels = (marks[:, :, SHOWN, _WALK] > 0) & (rng.random((count, 1)) < 0.3)
        travels &= norms(steps.sum(axis=1)) < 0.5
        strides = rng.normal((0, 0, -0.03), (0.03, 0, 0.03), (count, 1, 3))
        steps += np.where(travels[..., None], strides, 0)
        joints, verticals, legs_lost = filming.filmed(*filming.restyled(bones, steps, rng), rng)
        # Without the legs, nobody can tell one of their actions from another.
        is_unclear = np.any(marks[..., _ON_LEGS], axis=(2, 3), keepdims=True)[..., 0]
        is_unclear = is_unclear & legs_lost[:, None, None] & _ON_LEGS
        np.copyto(marks, 0, where=is_unclear[:, :, None])
        marks[:, :, DOUBTFUL] |= is_unclear

        # By its second half, a clip has shown what it is.
        firsts, lasts = bank.firsts[clips, None], bank.lasts[clips, None]
        is_known = (frames > (firsts + lasts) / 2) & (frames < lasts)
        is_known &= (_HOP_NUMBERS > _UNSEEN_HOPS) & ~shares[..., ARMS].all(axis=(2, 3))
        classes = np.where(is_known, bank.classes[clips, None], -1)
        return Crops(joints, verticals, *_targets(marks), classes)

    def _part(self, clip: int) -> _Part:
        """Choose how to play a clip, mostly so as to show its action and what leads up to it."""
        rng, bank = self._rng, self._bank
        name = bank.labels[clip]
        is_slow = rng.random() < _SLOW_SHARES.get(name, 0)
        speeds = _SLOW_SPEEDS if is_slow else _SPEEDS.get(name, _USUAL_SPEEDS)
        first, last = float(bank.firsts[clip]), float(bank.lasts[clip])
        speed, mirrored = float(np.exp(rng.uniform(*np.log(speeds)))), rng.random() < 0.5
        frame = rng.uniform(first, last)
        # A later frame comes later in the crop, so that most of the crop has movement in it.
        hop = min(max(HOPS * (frame - first) / (last - first), 8), HOPS - 8)
        part = _Part(clip, first, last, frame, hop, speed, mirrored)
        strokes = [label for label in bank.clips[clip].labels if isinstance(label, ToPeak)]
        if strokes and rng.random() < 0.85:
            stroke = strokes[rng.integers(len(strokes))]
            part.frame = bank.frame_at(clip, stroke.end_s)
            part.hop = rng.uniform(44 if is_slow else 24, HOPS - 4)
            if rng.random() < 0.25:  # With the limb up already.
                part.first = max(first, bank.frame_at(clip, stroke.start_s - rng.uniform(0, 0.3)))
            if name in _PAUSING and rng.random() < 0.2:
                part.pause_hops = int(rng.integers(2, 20))
        elif not strokes and rng.random() < 0.08:  # Hands that are held together are no clap.
            part.last = part.frame
            part.first = part.frame if rng.random() < 0.5 else first
        return part

    def _companion(self, main: _Part, clip: int) -> tuple[_Part, Floats]:
        """Choose a second part to mix into a crop, and its share `(hops, bones)` of each bone."""
        rng, bank, shares = self._rng, self._bank, np.zeros((HOPS, len(REST)))
        chance, idle_arm = rng.random(), int(bank.idle_arms[main.clip])
        part = self._part(clip)
        if bank.sources[main.clip] == "drawn":
            # The rest of a drawn body is too still to be real, so it is replaced more often.
            chance = rng.choice([chance, 0.4])
        if chance < 0.3:
            if bank.labels[main.clip] in STROKES and rng.random() < 0.35:  # The same again.
                part = self._part(main.clip)
                part.mirrored = main.mirrored
            elif bank.labels[clip] is None and rng.random() < 0.6:  # From any pose at all.
                part.last = part.frame
            blend_hops = rng.uniform(5, 14)
            begins = main.hop - (main.frame - main.first) * RATE_HZ / FRAME_RATE_HZ / main.speed
            part.frame, part.hop, part.pause_hops = part.last, begins - blend_hops / 2, 0
            before = np.interp(_HOP_NUMBERS, (begins - blend_hops, begins), (1, 0))
            shares[:] = (before**2 * (3 - 2 * before))[:, None]
            return part, shares
        if rng.random() < 0.7:  # Busy limbs hide a gesture most when they move at the same moment.
            part.hop = main.hop + rng.normal(0, 5)
        if self._uses_legs[main.clip]:
            if chance < 0.75 and not self._uses_legs[clip]:
                shares[:, ARMS] = 1
        elif chance < 0.46:
            shares[:] = 1
            shares[:, ARMS] = 0
        elif chance < 0.9 and idle_arm >= 0:
            shares[:, ARMS[idle_arm ^ main.mirrored]] = 1
            # Or else any stroke would be taken for a punch while the other hand is at the guard.
            if bank.labels[main.clip] != "punch" and rng.random() < 0.55:
                part = self._part(rng.choice(self._punches))
                part.first = part.last = part.frame = rng.uniform(part.first, part.last)
            elif bank.idle_arms[clip] < 0 or rng.random() < 0.4:
                part.first = part.last = part.frame
            else:
                part.mirrored = bool(bank.idle_arms[clip] == idle_arm ^ main.mirrored)
        return part, shares

    def _played(self, parts: list[_Part]) -> tuple[Played, Floats]:
        """Sample the parts at each hop. Also returns the numbers of the frames that they show."""
        columns = np.array([[*vars(part).values()] for part in parts]).T[..., None]
        _, firsts, lasts, frames, hops, speeds, mirrored, pauses = columns
        rates = speeds * np.exp(0.17 * drifting(self._rng, (len(parts), HOPS), 8))
        rates[(hops < _HOP_NUMBERS) & (hops + pauses >= _HOP_NUMBERS)] = 0
        gone = rates.cumsum(axis=1) * FRAME_RATE_HZ / RATE_HZ
        gone -= np.take_along_axis(gone, hops.clip(0, HOPS - 1).astype(int), axis=1)
        frames = (frames + gone).clip(firsts, lasts)
        played = self._bank.played(frames, mirrored[:, 0] > 0)

        # Only a raised hand is shown by holding still, and any hand that is held high may be one.
        is_held = np.diff(frames, axis=1, append=frames[:, -1:] + 1) == 0
        is_high = played.bones[..., ARMS, 1].sum(axis=-1).max(axis=-1) > 0.3
        was_raised = played.marks[:, :, SHOWN, _RAISE_HAND].copy()
        played.marks[is_held, SHOWN] = played.marks[is_held, PHASE] = 0
        played.marks[:, :, SHOWN, _RAISE_HAND] = was_raised
        played.marks[is_held & is_high, DOUBTFUL, _RAISE_HAND] = 1
        return played, frames


def _mixed(main: Played, companion: Played, shares: Floats) -> Played:
    """Blend two batches of clips bone by bone, with each label following its limbs.

    `shares` is `(crops, hops, bones)`: how much of each bone is the companion's.
    """
    # A blend from sitting to standing would be a stand-up, so there only the arms are blended.
    is_blend = (shares > 0) & (shares < 1)
    apart = norms(main.bones - companion.bones)[..., 0]
    apart[..., ARMS] = 0
    only_arms = np.ones_like(shares[:, :1])
    only_arms[((apart > 0.6) & is_blend).any(axis=(1, 2))] = np.isin(range(len(REST)), ARMS)
    shares = shares * only_arms

    bones = main.bones + shares[..., None] * (companion.bones - main.bones)
    of_legs = shares[..., LEGS[0, 0], None]
    steps = main.steps + of_legs * (companion.steps - main.steps)
    of_arms = shares[..., ARMS[:, 0]]
    main_shows = np.where(_ON_LEGS, of_legs, of_arms.min(axis=-1, keepdims=True)) < 0.5
    companion_shows = np.where(_ON_LEGS, of_legs, of_arms.max(axis=-1, keepdims=True)) >= 0.5
    marks = np.maximum(
        np.where(main_shows[:, :, None], main.marks, 0),
        np.where(companion_shows[:, :, None], companion.marks, 0),
    )
    return Played(bones, steps, marks)


def _targets(marks: Ints) -> tuple[Bools, Bools, Bools, Ints]:
    """The `peaks`, `due`, `wrong` and `phases` of a batch."""
    peaks, shown, doubtful = (marks[:, :, kind] > 0 for kind in (PEAK, SHOWN, DOUBTFUL))
    allowed = _near(peaks | doubtful, _EARLY_HOPS, _LATE_HOPS)
    allowed = np.where(_COUNTED, allowed, _near(shown | doubtful, 0, _SETTLING_HOPS))
    due = ~_near(~shown, 0, _SETTLING_HOPS)
    due[:, :_SETTLING_HOPS] = peaks[:, :_UNSEEN_HOPS] = peaks[:, HOPS - DUE_HOPS[-1] :] = False

    phases = marks[:, :, PHASE][..., _COUNTED]
    classes = phases.argmax(axis=2) * PHASES + phases.max(axis=2) - 1
    idle = np.where(allowed[..., _COUNTED].any(axis=2), -1, _COUNTED.sum() * PHASES)
    return peaks, due, ~allowed, np.where(phases.any(axis=2), classes, idle)


def _near(marked: Bools, before: int, after: int) -> Bools:
    """The hops from `before` hops before a marked one until `after` hops after it."""
    sums = np.pad(marked, ((0, 0), (after + 1, before), (0, 0))).cumsum(axis=1, dtype=np.int8)
    return np.asarray(sums[:, before + after + 1 :] > sums[:, :HOPS])
