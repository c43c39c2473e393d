"""All of `everyday`'s training clips in a few arrays, so that a whole batch is played at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kinesic.models.heads.phases import PHASES
from kinesic.models.pretrained.recipes.classes import ORDINARY, source_of
from kinesic.models.pretrained.recipes.clip_labels import arm_excursions
from kinesic.models.pretrained.recipes.definitions import DEFINITIONS, LABELS, STROKES
from kinesic.models.takes.spans import actions_in
from kinesic.models.takes.transforms import levelled, opposite
from kinesic.models.tracking.pose import UPRIGHT_COSINE
from kinesic.models.tracking.skeleton import (
    BONE,
    BONES,
    REST,
    body_axes,
    body_size,
    hip_centre,
    measure,
    or_else,
)
from kinesic.sensors.arrays import Bools, Floats, Ints
from kinesic.sensors.motion import Motion

FRAME_RATE_HZ = 30
# The indices of the four marks that each label has at each frame: a sustained action is shown,
# the label is neither right nor wrong, a stroke's phase from 1, and a stroke peaks.
SHOWN, DOUBTFUL, PHASE, PEAK = range(4)
# An event is no mistake from 55% of the way to a peak until a little after it.
_DOUBTFUL_PART_OF_STROKE = np.array([0.55, 1.2])
_MOST_IDLE_TO_BUSY_ARM_TRAVEL = 0.45
_CROP_SHARE_OF_EACH_LABEL, _CROP_SHARE_OF_DAILY_LIFE, _CROP_SHARE_OF_UNKNOWN = 0.036, 0.25, 0.21
_SHARE_OF_SYNTHETIC_CLIPS = 0.35
_MIRRORED_LABELS = [LABELS.index(opposite(name)) for name in LABELS]
_MIRRORED_BONES = [BONE[opposite(name)] for name in BONES]
# A mirror negates x. The shoulders and the hips also point the other way, from left to right.
_MIRROR_SIGNS = np.where(REST[:, :1] == 1, (1, -1, -1), (-1, 1, 1)).astype(np.float32)


class Played(NamedTuple):
    """A batch of clips sampled at each hop. Each array's first two axes are `(clips, hops)`."""

    # Each bone's direction, and how far the hips have moved since the hop before.
    bones: Floats
    steps: Floats
    marks: Ints


class ClipBank:
    """The training clips as arrays: bone directions, hip positions and label marks per frame.

    Each clip is in its own body axes.
    """

    def __init__(self, clips: Sequence[Motion]) -> None:
        self.clips = clips
        times_s = [np.arange(c.times_s[0], c.times_s[-1], 1 / FRAME_RATE_HZ) for c in clips]
        bones, hips = zip(*map(_bones_and_hips, clips, times_s), strict=True)
        self._bones, self._hips = np.concatenate(bones), np.concatenate(hips)
        self._marks = np.concatenate([*map(_marks, clips, times_s)])
        self._peaks_so_far = self._marks[:, PEAK].cumsum(axis=0, dtype=np.int16)
        # The numbers of each clip's first and last frames.
        sizes = np.array([len(times) for times in times_s])
        self.lasts = sizes.cumsum() - 1
        self.firsts = self.lasts - sizes + 1
        self.kinds = np.array([*map(_kind_of, clips)])
        # The names of the data sets' classes, and each clip's index among them.
        self.class_names, self.classes = np.unique([*map(_class_of, clips)], return_inverse=True)
        self.idle_arms = np.array([*map(_idle_arm, clips)])

    def chances(self) -> Floats:
        """The probability of sampling each clip.

        Each kind gets its share. A label's data sets count about equally, whatever their size. In
        the background, each data set or unknown class counts by the root of its length.
        """
        sources = np.array([*map(source_of, self.clips)])
        groups = np.where(self.kinds == "unknown", self.class_names[self.classes], sources)
        numbers = np.unique(np.strings.add(self.kinds, groups), return_inverse=True)[1]
        lengths = self.lasts - self.firsts + 2 * FRAME_RATE_HZ
        powers = np.where(np.isin(self.kinds, LABELS), 0.8, 0.5)
        chances = lengths / np.bincount(numbers, lengths)[numbers] ** powers
        shares = {
            name: _CROP_SHARE_OF_EACH_LABEL * label.weight for name, label in DEFINITIONS.items()
        }
        shares |= {"ordinary": _CROP_SHARE_OF_DAILY_LIFE, "unknown": _CROP_SHARE_OF_UNKNOWN}
        parts = {True: _SHARE_OF_SYNTHETIC_CLIPS, False: 1 - _SHARE_OF_SYNTHETIC_CLIPS}
        for kind, share in shares.items():
            for is_drawn, part in parts.items():
                among = (self.kinds == kind) & ((sources == "drawn") == is_drawn)
                chances[among] *= part / (chances[among].sum() or 1)
            chances[self.kinds == kind] *= share / (chances[self.kinds == kind].sum() or 1)
        return np.asarray(chances / chances.sum())

    def frame_at(self, clip: int, time_s: float) -> float:
        """The bank's frame number, which may be a fraction, for a time in one clip."""
        return float(self.firsts[clip] + (time_s - self.clips[clip].times_s[0]) * FRAME_RATE_HZ)

    def played(self, frames: Floats, mirrored: Bools) -> Played:
        """Sample the bank at these frame numbers `(clips, hops)`, which may be fractions."""
        before, after = np.floor(frames).astype(int), np.ceil(frames).astype(int)
        shares = (frames - before).astype(np.float32)[..., None]
        bones = self._bones[before]
        bones += shares[..., None] * (self._bones[after] - bones)
        hips = self._hips[before] + shares * (self._hips[after] - self._hips[before])
        steps = np.diff(hips, axis=1, prepend=hips[:, :1])
        marks, peaks = self._marks[before], self._peaks_so_far[before]
        marks[:, :, PEAK] = np.diff(peaks, axis=1, prepend=peaks[:, :1]) > 0
        bones[mirrored] = bones[mirrored][:, :, _MIRRORED_BONES] * _MIRROR_SIGNS
        steps[mirrored] *= (-1, 1, 1)
        marks[mirrored] = marks[mirrored][..., _MIRRORED_LABELS]
        return Played(bones, steps, marks)


def _bones_and_hips(clip: Motion, times_s: Floats) -> tuple[Floats, Floats]:
    """A clip's bone directions and hip positions at these times, in its own body axes.

    Up is the torso where it is most upright. For someone who only lies, it is the sensor's.
    """
    joints = levelled(clip).at(times_s)
    directions, lengths = measure(joints)
    torsos = or_else(directions[:, BONE["torso"]], 0)
    upright = torsos[:, 1] >= max(float(np.quantile(torsos[:, 1], 0.6)), UPRIGHT_COSINE)
    up = torsos[upright].sum(axis=0) + 1e-6 * REST[BONE["torso"]]
    right = or_else(directions[:, BONE["shoulders"]], 1e-6).sum(axis=0)
    axes, size = body_axes(up, right), np.median(body_size(lengths))
    hips = or_else(np.diff(hip_centre(joints), axis=0, prepend=np.nan), 0).cumsum(axis=0)
    bones = or_else(directions @ axes, REST)
    return bones.astype(np.float32), (hips @ axes / size).astype(np.float32)


def _marks(clip: Motion, times_s: Floats) -> Ints:
    """A clip's `SHOWN`, `DOUBTFUL`, `PHASE` and `PEAK` marks, as `(times, 4, labels)`."""
    marks = np.zeros((len(times_s), 4, len(LABELS)), np.int8)
    for label in (label for label in clip.labels if label.name in LABELS):
        column = marks[..., LABELS.index(label.name)]
        shares = (times_s - label.start_s) / max(label.end_s - label.start_s, 0.1)
        during = (shares >= 0) & (shares < 1)
        if label.role == "doubt":
            column[during, DOUBTFUL] = 1
        elif label.role == "to_peak":
            first, after = np.searchsorted(shares, _DOUBTFUL_PART_OF_STROKE)
            column[first:after, DOUBTFUL] = 1
            column[during, PHASE] = 1 + shares[during] * PHASES
            column[np.abs(times_s - label.end_s).argmin(), PEAK] = 1
        elif label.role == "action" and label.name not in STROKES:
            column[during, SHOWN] = 1
    return marks


def _kind_of(clip: Motion) -> str:
    """The label that a clip shows, or else "ordinary" for daily life, or "unknown"."""
    is_ordinary = _class_of(clip).partition("/")[0] in (*ORDINARY, "ordinary")
    background = "ordinary" if is_ordinary else "unknown"
    return next((action.name for action in actions_in(clip)), background)


def _class_of(clip: Motion) -> str:
    return next(label.name for label in clip.labels if label.role == "source_class")


def _idle_arm(clip: Motion) -> int:
    """The arm that hardly moves in a clip: 0 for the left, 1 for the right, or −1 for neither."""
    excursions = arm_excursions(clip)
    if excursions.min() < _MOST_IDLE_TO_BUSY_ARM_TRAVEL * excursions.max():
        return int(excursions.argmin())
    return -1
