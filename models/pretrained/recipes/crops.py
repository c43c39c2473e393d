"""Make batches of short training streams, or crops, each a new variation of a clip or two.

A crop plays one clip at some pace. A second clip may come before it, or lend it limbs, so that a
gesture is recognised whatever the rest of the body does. Labels go wherever their limbs go.
"""

from typing import NamedTuple

import numpy as np

from kinesic.models.heads.phases import PHASES
from kinesic.models.pretrained.recipes.clip_bank import (
    DOUBTFUL,
    FRAME_RATE_HZ,
    PEAK,
    PHASE,
    SHOWN,
    ClipBank,
    Played,
)
from kinesic.models.pretrained.recipes.definitions import DEFINITIONS, LABELS, ON_LEGS, STROKES
from kinesic.models.pretrained.recipes.filming import ARMS, LEGS, drifting, filmed, restyled
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import REST, norms
from kinesic.sensors.arrays import Bools, Floats, Ints

HOPS = 64
# The hops around a stroke's peak at which an event counts as prompt.
PROMPT_HOPS_FROM_PEAK = np.arange(-2, 4)
# At its peak a short swipe looks like the start of a wave, so a later answer counts too. It must
# come before the same stroke could be made again.
ANSWER_HOPS_FROM_PEAK = np.arange(-2, 11)
_MOST_HOPS_AFTER_PEAK = [round(label.least_gap_s * RATE_HZ) + 1 for label in DEFINITIONS.values()]
_MOST_HOPS_BEFORE_PEAK = 4
_HOPS_UNTIL_SUSTAINED_IS_DUE, _HOPS_ALLOWED_AFTER_SUSTAINED = 7, 10
_WARM_UP_HOPS = 10

_USUAL_SPEEDS, _SLOW_SPEEDS = (0.65, 1.45), (0.2, 0.65)
# Only its speed tells a punch from a push.
_THRUST_SPEEDS = {"punch": (0.8, 1.45), "push": (0.65, 1.3)}
_SLOW_LABELS = [name for name, label in DEFINITIONS.items() if label.ways[0].seconds[1] > 2]
_SHARE_PLAYED_SLOWLY = 0.35
_SHARE_AFTER_ANOTHER_CLIP, _SHARE_WITH_BORROWED_LIMBS = 0.4, 0.5
_SHARE_OF_EARLIER_CLIPS_BROKEN_OFF = 0.6
# How often the idle arm, when it is borrowed, does the same a little earlier, as in boxing.
_SHARE_ECHOED = {"punch": 0.4, "wave": 0.3}
# How often a sustained action stops dead, to show that hands which are held together are no clap.
_SHARE_THAT_STOP_DEAD = 0.22

_IS_LEG_LABEL = np.array([name in ON_LEGS for name in LABELS])
_IS_COUNTED = np.array([name in STROKES for name in LABELS])
_RAISE_HAND_INDEX = LABELS.index("raise_hand")
_HOP_NUMBERS = np.arange(HOPS)


class Targets(NamedTuple):
    """What is to be learned from a batch of crops. The arrays begin `(crops, hops)`."""

    # For each label: a stroke peaks, a sustained action is due, or the label would be wrong.
    peaks: Bools
    due: Bools
    wrong: Bools
    # The phase network's class, and the class in the clip's own data set. −1 is unknown.
    phases: Ints
    classes: Ints


class Crops(NamedTuple):
    """A batch of crops. `clips` has the numbers of each one's main clip and second clip."""

    joints: Floats
    verticals: Floats
    targets: Targets
    clips: Ints


class _Part(NamedTuple):
    """How one clip is played in a crop: its `frame` is shown at `hop`.

    It holds still before its `first` frame and after its `last`.
    """

    first: float
    last: float
    frame: float
    hop: float
    speed: float
    mirrored: bool


class CropMaker:
    """Makes random batches of crops from a bank of clips."""

    def __init__(self, bank: ClipBank, seed: int) -> None:
        self._bank, self._rng, self._chances = bank, np.random.default_rng(seed), bank.chances()

    def batch(self, count: int) -> Crops:
        rng, bank = self._rng, self._bank
        clips = rng.choice(len(self._chances), (count, 2), p=self._chances)
        mains = [self._choose_part(clip) for clip, _ in clips]
        pairs = [self._choose_second(part, *pair) for part, pair in zip(mains, clips, strict=True)]
        shares = np.array([share for _, share in pairs], np.float32)
        main, frames = self._played(mains)
        second, _ = self._played([part for part, _ in pairs])
        bones, steps, marks = _blended(main, second, shares)
        joints, verticals, legs_lost = filmed(*restyled(bones, steps, rng), rng)
        # Without the legs, nobody can tell one of their actions from another.
        is_unclear = np.any(marks[..., _IS_LEG_LABEL], axis=(2, 3), keepdims=True)[..., 0]
        is_unclear = is_unclear & legs_lost[:, None, None] & _IS_LEG_LABEL
        np.copyto(marks, 0, where=is_unclear[:, :, None])
        marks[:, :, DOUBTFUL] |= is_unclear

        # By its second half, a clip has shown what it is.
        firsts, lasts = bank.firsts[clips[:, :1]], bank.lasts[clips[:, :1]]
        is_known = (frames > (firsts + lasts) / 2) & (frames < lasts)
        is_known &= (_HOP_NUMBERS > _WARM_UP_HOPS) & ~shares[..., ARMS].all(axis=(2, 3))
        classes = np.where(is_known, bank.classes[clips[:, :1]], -1)
        return Crops(joints, verticals, Targets(*_label_targets(marks), classes), clips)

    def _choose_part(self, clip: int) -> _Part:
        """Choose how to play a clip, mostly so as to show its action and what leads up to it."""
        rng, bank = self._rng, self._bank
        is_slow = bank.kinds[clip] in _SLOW_LABELS and rng.random() < _SHARE_PLAYED_SLOWLY
        speeds = _SLOW_SPEEDS if is_slow else _THRUST_SPEEDS.get(bank.kinds[clip], _USUAL_SPEEDS)
        speed = np.exp(rng.uniform(*np.log(speeds)))
        first, last = float(bank.firsts[clip]), float(bank.lasts[clip])
        frame = rng.uniform(first, last)
        # A later frame comes later in the crop, so that most of the crop has movement in it.
        hop = min(max(HOPS * (frame - first) / (last - first), 8), HOPS - 8)
        strokes = [label for label in bank.clips[clip].labels if label.role == "to_peak"]
        if strokes and rng.random() < 0.85:
            stroke = strokes[rng.integers(len(strokes))]
            frame = bank.frame_at(clip, stroke.end_s)
            hop = rng.uniform(44 if is_slow else 24, HOPS - 8)
            if rng.random() < 0.25:  # With the limb up already.
                first = max(first, bank.frame_at(clip, stroke.start_s - rng.uniform(0, 0.3)))
        elif not strokes and bank.kinds[clip] in LABELS and rng.random() < _SHARE_THAT_STOP_DEAD:
            last = frame
        return _Part(first, last, frame, hop, speed, rng.random() < 0.5)

    def _choose_second(self, main: _Part, main_clip: int, clip: int) -> tuple[_Part, Floats]:
        """Choose how to mix a second clip in, and its share `(hops, bones)` of each bone."""
        rng, bank, shares = self._rng, self._bank, np.zeros((HOPS, len(REST)))
        chance, part, idle_arm = rng.random(), self._choose_part(clip), bank.idle_arms[main_clip]
        if chance < _SHARE_AFTER_ANOTHER_CLIP:
            blend_hops = rng.uniform(5, 14)
            begins = main.hop - (main.frame - main.first) * RATE_HZ / FRAME_RATE_HZ / main.speed
            before = np.interp(_HOP_NUMBERS, (begins - blend_hops, begins), (1, 0))
            shares[:] = (before**2 * (3 - 2 * before))[:, None]
            # Broken off, it puts any pose or movement before the main clip.
            is_broken_off = rng.random() < _SHARE_OF_EARLIER_CLIPS_BROKEN_OFF
            frame = rng.uniform(part.first, part.last) if is_broken_off else part.last
            return part._replace(frame=frame, hop=begins - blend_hops / 2), shares
        if chance > _SHARE_AFTER_ANOTHER_CLIP + _SHARE_WITH_BORROWED_LIMBS:
            return part, shares
        # Busy limbs hide a gesture most when they move at the same moment.
        part = part._replace(hop=main.hop + rng.normal(0, 8))
        if bank.kinds[main_clip] in ON_LEGS:
            shares[:, ARMS] = 1
        elif idle_arm >= 0 and rng.random() < _SHARE_ECHOED.get(bank.kinds[main_clip], 0):
            shares[:, ARMS[idle_arm ^ main.mirrored]] = 1
            part = main._replace(hop=main.hop - rng.uniform(4, 12), mirrored=not main.mirrored)
        elif idle_arm >= 0 and rng.random() < 0.5:
            lent = idle_arm ^ main.mirrored
            shares[:, ARMS[lent]] = 1
            part = part._replace(mirrored=bank.idle_arms[clip] == lent)
            if bank.idle_arms[clip] < 0 or rng.random() < 0.5:
                part = part._replace(first=part.frame, last=part.frame)
        else:
            shares[:] = 1
            shares[:, ARMS] = 0
        return part, shares

    def _played(self, parts: list[_Part]) -> tuple[Played, Floats]:
        """Sample the parts at each hop. Also returns the numbers of the frames that they show."""
        firsts, lasts, frames, hops, speeds, mirrored = np.array(parts).T[..., None]
        rates = speeds * np.exp(0.17 * drifting(self._rng, (len(parts), HOPS), 8))
        gone = rates.cumsum(axis=1) * FRAME_RATE_HZ / RATE_HZ
        gone -= np.take_along_axis(gone, hops.clip(0, HOPS - 1).astype(int), axis=1)
        frames = (frames + gone).clip(firsts, lasts)
        played = self._bank.played(frames, mirrored[:, 0] > 0)

        # A frozen frame shows no action but `raise_hand`, which is in doubt if a hand is high.
        is_held = np.diff(frames, axis=1, append=frames[:, -1:] + 1) == 0
        is_high = played.bones[..., ARMS, 1].sum(axis=-1).max(axis=-1) > 0.3
        was_raised = played.marks[:, :, SHOWN, _RAISE_HAND_INDEX].copy()
        played.marks[is_held, SHOWN] = played.marks[is_held, PHASE] = 0
        played.marks[:, :, SHOWN, _RAISE_HAND_INDEX] = was_raised
        played.marks[is_held & is_high, DOUBTFUL, _RAISE_HAND_INDEX] = 1
        return played, frames


def _blended(main: Played, second: Played, shares: Floats) -> Played:
    """Blend two batches of clips bone by bone, with each label following its limbs.

    `shares` is `(crops, hops, bones)`: how much of each bone is the second clip's.
    """
    # A blend from sitting to standing would be a stand-up, so there only the arms are blended.
    is_blend = (shares > 0) & (shares < 1)
    apart = norms(main.bones - second.bones)[..., 0]
    apart[..., ARMS] = 0
    only_arms = np.ones_like(shares[:, :1])
    only_arms[((apart > 0.6) & is_blend).any(axis=(1, 2))] = np.isin(range(len(REST)), ARMS)
    shares = shares * only_arms

    bones = main.bones + shares[..., None] * (second.bones - main.bones)
    of_legs = shares[..., LEGS[0, 0], None]
    steps = main.steps + of_legs * (second.steps - main.steps)
    of_arms = shares[..., ARMS[:, 0]]
    main_shows = np.where(_IS_LEG_LABEL, of_legs, of_arms.min(axis=-1, keepdims=True)) < 0.5
    second_shows = np.where(_IS_LEG_LABEL, of_legs, of_arms.max(axis=-1, keepdims=True)) >= 0.5
    marks = np.maximum(
        np.where(main_shows[:, :, None], main.marks, 0),
        np.where(second_shows[:, :, None], second.marks, 0),
    )
    return Played(bones, steps, marks)


def _label_targets(marks: Ints) -> tuple[Bools, Bools, Bools, Ints]:
    """Convert a batch's marks to the `peaks`, `due`, `wrong` and `phases` of its `Targets`."""
    peaks, shown, doubtful = (marks[:, :, kind] > 0 for kind in (PEAK, SHOWN, DOUBTFUL))
    allowed = _near(shown | doubtful, 0, _HOPS_ALLOWED_AFTER_SUSTAINED)
    for label in np.flatnonzero(_IS_COUNTED):
        marked = (peaks | doubtful)[..., [label]]
        allowed[..., [label]] = _near(marked, _MOST_HOPS_BEFORE_PEAK, _MOST_HOPS_AFTER_PEAK[label])
    due = ~_near(~shown, 0, _HOPS_UNTIL_SUSTAINED_IS_DUE)
    due[:, :_WARM_UP_HOPS] = peaks[:, :_WARM_UP_HOPS] = False
    peaks[:, HOPS - PROMPT_HOPS_FROM_PEAK[-1] :] = False

    phases = marks[:, :, PHASE][..., _IS_COUNTED]
    classes = phases.argmax(axis=2) * PHASES + phases.max(axis=2) - 1
    idle = np.where(allowed[..., _IS_COUNTED].any(axis=2), -1, _IS_COUNTED.sum() * PHASES)
    return peaks, due, ~allowed, np.where(phases.any(axis=2), classes, idle)


def _near(marked: Bools, before: int, after: int) -> Bools:
    """The hops from `before` hops before a marked one until `after` hops after it."""
    sums = np.pad(marked, ((0, 0), (after + 1, before), (0, 0))).cumsum(axis=1, dtype=np.int8)
    return np.asarray(sums[:, before + after + 1 :] > sums[:, :HOPS])
