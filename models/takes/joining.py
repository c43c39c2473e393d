"""Join clips into one continuous stream, with the hips aligned and a blend between each two."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.takes.transforms import LEGS
from kinesic.models.tracking.skeleton import hip_centre, norms
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import IGNORED, Label
from kinesic.sensors.motion import Motion

_BLEND_RATE_HZ = 30
_MOST_CLIPS_PER_STREAM = 12


def join(clips: Sequence[Motion], pauses_s: Sequence[float]) -> Motion:
    """Join clips into one motion, blending from each to the next during a pause.

    `pauses_s` has one more entry than `clips`: before the first, between, and after the last.
    """
    times_s, joints = [np.zeros(1)], [clips[0].joints[:1]]
    labels: list[Label] = []
    rest = replace(clips[-1], times_s=np.zeros(1), joints=clips[-1].joints[-1:], labels=())
    for clip, pause_s in zip([*clips, rest], pauses_s, strict=True):
        last_s, last = times_s[-1][-1], joints[-1][-1]
        poses = clip.joints + np.nan_to_num(hip_centre(last) - hip_centre(clip.joints[0]))
        steps = max(1, round(pause_s * _BLEND_RATE_HZ))
        share = np.arange(1, steps) / steps
        shift_s = last_s + steps / _BLEND_RATE_HZ - clip.times_s[0]
        if _changes_stance(last, poses[0]):
            labels.append(Label(IGNORED, last_s, last_s + pause_s))
        times_s += [last_s + share * steps / _BLEND_RATE_HZ, clip.times_s + shift_s]
        joints += [last + share[:, None, None] * (poses[0] - last), poses]
        labels += [
            replace(label, start_s=label.start_s + shift_s, end_s=label.end_s + shift_s)
            for label in clip.labels
        ]
    subject = clips[0].subject
    arrays = np.concatenate(times_s), np.concatenate(joints)
    return Motion(*arrays, tuple(labels), subject, subject, clips[0].floor)


def pose_change_m(before: Motion, after: Motion) -> float:
    """The furthest that a joint must move, around the hips, from one take to the next."""
    last, first = before.joints[-1], after.joints[0]
    return float(np.nan_to_num(norms(first - hip_centre(first) - last + hip_centre(last))).max())


def _changes_stance(before: Floats, after: Floats) -> bool:
    """Whether the legs differ much between two poses, as between standing and sitting.

    A blend between such poses is too like the real action to be background.
    """
    return bool(np.nan_to_num(norms(after[LEGS] - before[LEGS])).max() > 0.3)


def joined_clips(clips: Sequence[Motion], rng: np.random.Generator) -> Motion:
    """Join clips for scoring: in a random order, with blends of 0.8 to 2 s and 2 mm of noise."""
    ordered = [clips[index] for index in rng.permutation(len(clips))]
    stream = join(ordered, rng.uniform(0.8, 2, len(clips) + 1).tolist())
    return replace(stream, joints=stream.joints + rng.normal(0, 0.002, stream.joints.shape))


def trial_streams(takes: Sequence[Motion], seed: int = 0) -> list[Motion]:
    """Join each person's takes into streams for scoring, up to a dozen takes in each."""
    rng = np.random.default_rng(seed)
    streams = []
    for subject in sorted({take.subject for take in takes}):
        subject_takes = [take for take in takes if take.subject == subject]
        stream_count = len(subject_takes) // _MOST_CLIPS_PER_STREAM + 1
        for batch in np.array_split(rng.permutation(len(subject_takes)), stream_count):
            streams.append(joined_clips([subject_takes[index] for index in batch], rng))
    return streams
