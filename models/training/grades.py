"""Grade every window of some labelled streams by how well it matches an action."""

from collections.abc import Sequence

import numpy as np

from kinesic.models.model import Gesture
from kinesic.models.takes.spans import hop_times
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion

# A counted action is matched by intersection over union, a sustained one by the share of the
# window that it fills. These are the values that earn a grade of 0 and of 1.
_GRADED = {"counted": (0.4, 0.85), "sustained": (0.45, 0.95)}
_IGNORED_SHARE = 0.25
GOOD_GRADE = 0.7


def grade_windows(
    streams: Sequence[Motion], lengths: Sequence[int], gestures: Sequence[Gesture]
) -> tuple[Ints, Floats]:
    """Each window's best label, −1 for none, and its grade from 0 to 1, NaN if it is ignored."""
    graded = [
        _grade_stream(stream, hop_times(stream), np.array(lengths) / RATE_HZ, gestures)
        for stream in streams
    ]
    labels, grades = zip(*graded, strict=True)
    return np.concatenate(labels).ravel(), np.concatenate(grades).ravel()


def _grade_stream(
    stream: Motion, times_s: Floats, lengths_s: Floats, gestures: Sequence[Gesture]
) -> tuple[Ints, Floats]:
    ends_s = times_s[:, None]
    starts_s = ends_s - lengths_s
    labels, grades = np.full(starts_s.shape, -1), np.zeros(starts_s.shape)
    shared: dict[str, list[tuple[Floats, float]]] = {}
    for label in stream.labels:
        shared_s = np.minimum(ends_s, label.end_s) - np.maximum(starts_s, label.start_s)
        shared.setdefault(label.name, []).append((shared_s.clip(0), label.end_s - label.start_s))

    for index, gesture in enumerate(gestures):
        if not (spans := shared.get(gesture.name)):
            continue
        if gesture.kind == "counted":
            match = np.max([s / (lengths_s + duration_s - s) for s, duration_s in spans], axis=0)
        else:
            match = np.sum([s for s, _ in spans], axis=0) / lengths_s
        grade = np.interp(match, _GRADED[gesture.kind], (0, 1))
        labels[grade > grades] = index
        grades = np.maximum(grades, grade)
    for shared_s, duration_s in shared.get(IGNORED, ()):
        unsure = shared_s > _IGNORED_SHARE * np.minimum(lengths_s, 2 * duration_s)
        grades[unsure & (grades < 0.5)] = np.nan
    return labels, grades
