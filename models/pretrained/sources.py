"""The public data sets as training takes, under whatever labels a model gives their actions."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.ndimage import find_objects
from scipy.ndimage import label as number_runs
from scipy.signal import find_peaks

from kinesic.models.takes.public_sets import G3D_REPETITIVE, PUBLIC_SETS, as_published
from kinesic.models.takes.spans import hop_times, standard_poses, trimmed, with_spans
from kinesic.models.takes.transforms import at_speed
from kinesic.models.tracking.skeleton import hip_centre, norms
from kinesic.sensors.frames import IGNORED, Label
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

# In place of a new name: the action is a flurry, to be labelled punch by punch.
EACH_PUNCH = "each punch"
_QUICKEST_PUNCH_S = 0.5
_WRISTS = [Joint.WRIST_LEFT, Joint.WRIST_RIGHT]


@cache
def as_takes(data: Path, source: str) -> list[Motion]:
    """With each label fitted to its movement: idle ends trimmed, and peaks widened."""
    motions = as_published(data, source)
    if PUBLIC_SETS[source].continuous:
        return [with_spans(motion, G3D_REPETITIVE) for motion in motions]
    # Florence's clips have no idle ends: they stop in the middle of the action.
    return motions if source == "florence3d" else [trimmed(clip) for clip in motions]


def relabelled(take: Motion, names: Mapping[str, str]) -> Motion:
    """Actions that `names` does not mention become background."""
    labels: list[Label] = []
    for label in take.labels:
        name = names.get(label.name)
        if name == EACH_PUNCH:
            return _punch_by_punch(take)
        if name:
            # An action that began before the recording did cannot be learned, nor fairly scored.
            cut_off = take.subject.startswith("g3d") and label.start_s <= take.times_s[0]
            cut_off = cut_off and label.name not in G3D_REPETITIVE
            labels.append(replace(label, name=IGNORED if cut_off else name))
    return replace(take, labels=tuple(labels))


def _punch_by_punch(take: Motion) -> Motion:
    """One label around each moment at which a fist is furthest forward.

    A flurry too quick for the shortest window is slowed down.
    """
    poses, times_s = standard_poses(take), hop_times(take)
    reach = poses[:, Joint.SHOULDER_CENTER, 2, None] - poses[:, _WRISTS, 2]
    lead = reach - reach[:, ::-1]
    peaks = np.concatenate([find_peaks(own, prominence=0.15, height=0.08)[0] for own in lead.T])
    peaks_s = np.sort(times_s[peaks])
    if len(peaks_s) < 2:
        return replace(take, labels=(replace(take.labels[0], name=IGNORED),))
    beat_s = float(np.median(np.diff(peaks_s)))
    half_s = min(0.6 * beat_s, 0.45)
    labels = tuple(Label("punch", peak_s - half_s, peak_s + half_s) for peak_s in peaks_s.tolist())
    return at_speed(replace(take, labels=labels), min(1, beat_s / _QUICKEST_PUNCH_S))


def while_raised(take: Motion) -> Motion:
    """Each label narrowed to the time in which a hand is in the upper half of its path."""
    labels = []
    for label in take.labels:
        action = take.clip_of(label)
        heights = standard_poses(action)[:, _WRISTS, 1].max(axis=1)
        raised_s = hop_times(action)[heights >= (heights.min() + heights.max()) / 2]
        labels.append(replace(label, start_s=float(raised_s[0]), end_s=float(raised_s[-1])))
    return replace(take, labels=tuple(labels))


def ignoring_unlabelled_walks(take: Motion) -> Motion:
    """People walk between the actions of a recording, and nobody labelled that."""
    times_s = hop_times(take)
    travel = hip_centre(take.at(times_s + 0.5) - take.at(times_s - 0.5))[:, [0, 2]]
    walking = norms(travel)[:, 0] > 0.3
    for label in take.labels:
        walking &= (times_s < label.start_s) | (times_s > label.end_s)
    runs = (times_s[run] for run in find_objects(number_runs(walking)[0]))
    walks = tuple(Label(IGNORED, run[0], run[-1]) for run in runs if np.ptp(run) > 0.3)
    return replace(take, labels=take.labels + walks)
