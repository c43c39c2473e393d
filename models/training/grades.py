"""Grade every window of a labelled stream from 0 to 1, by how well it matches each action."""

from collections.abc import Sequence

import numpy as np

from kinesic.models.model import Kind, Metadata
from kinesic.models.takes.labels import Doubt, true_actions
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import IGNORED, Label

# A counted action is matched by intersection over union, a sustained one by the share of the
# window that it fills. These are the values that earn a grade of 0 and of 1.
_GRADED = {"counted": (0.4, 0.85), "sustained": (0.45, 0.95)}
# By ending: how far off a window's end may be for a grade of 1 and of 0, and how long a sustained
# action must have lasted for a grade of 0 and of 1.
_LATE_S, _SHOWN_S = np.array([0.12, 0.4]), np.array([0.2, 0.45])
_IGNORED_SHARE = 0.25
# A gesture shows that it is under way from this share of it on.
_BEGUN_SHARE = 0.25
# A sustained one is under way from when the limbs set out until it can have been announced.
_ENTERING_S = (-0.8, 1.0)
GOOD_GRADE = 0.7


def grade_windows(
    labels: Sequence[Label], times_s: Floats, metadata: Metadata, by_ending: bool = False
) -> Floats:
    """`(hops * lengths, labels)`. A window that is doubtful, and matches nothing, is all NaN.

    An encoder that was taught these labels knows when one ends far better than when it began. For
    that, grade `by_ending`: a window's length then matters only enough to pick the best one.
    """
    lengths_s = np.array(metadata.window_frames) / RATE_HZ
    ends_s = times_s[:, None]

    def shared_s(label: Label) -> Floats:
        starts_s = np.maximum(ends_s - lengths_s, label.start_s)
        return np.asarray((np.minimum(ends_s, label.end_s) - starts_s).clip(0))

    def overlap(label: Label) -> Floats:
        both_s = shared_s(label)
        return np.asarray(both_s / (lengths_s + label.end_s - label.start_s - both_s))

    def grade(kind: Kind, own: list[Label]) -> Floats:
        if kind == "counted" and by_ending:
            on_time = (np.interp(abs(ends_s - x.end_s), _LATE_S, (1, 0)) for x in own)
            fitting = (np.interp(overlap(x), (0.25, 0.8), (0.45, 1)) for x in own)
            return np.asarray(np.max([*map(np.multiply, on_time, fitting)], axis=0))
        if by_ending:
            edges_s = ((*(x.start_s + _SHOWN_S), *(x.end_s + _LATE_S)) for x in own)
            return np.asarray(np.max([np.interp(ends_s, s, (0, 1, 1, 0)) for s in edges_s], axis=0))
        filled = sum(map(shared_s, own)) / lengths_s
        match = np.max([*map(overlap, own)], axis=0) if kind == "counted" else filled
        return np.asarray(np.interp(match, _GRADED[kind], (0, 1)))

    names = [gesture.name for gesture in metadata.gestures]
    grades = np.zeros((len(times_s), len(lengths_s), len(names)), np.float16)
    for index, gesture in enumerate(metadata.gestures):
        if own := [action for action in true_actions(labels) if action.name == gesture.name]:
            grades[..., index] = grade(gesture.kind, own)

    unmatched = grades.max(axis=2) < 0.5
    for label in labels:
        if label.name == IGNORED or (isinstance(label, Doubt) and label.name in names):
            enough_s = _IGNORED_SHARE * np.minimum(lengths_s, 2 * (label.end_s - label.start_s))
            grades[unmatched & (shared_s(label) > enough_s)] = np.nan
    return grades.reshape(-1, len(names))


def grade_beginnings(labels: Sequence[Label], times_s: Floats, metadata: Metadata) -> Floats:
    """`(hops * lengths,)`: how well each window matches what has been done of any action so far."""
    lengths_s, ends_s = np.array(metadata.window_frames) / RATE_HZ, times_s[:, None]
    kinds = {gesture.name: gesture.kind for gesture in metadata.gestures}
    grades = np.zeros((len(times_s), len(lengths_s)), np.float16)
    for action in true_actions(labels):
        start_s, end_s = action.start_s, action.end_s
        if kinds[action.name] == "sustained":
            start_s, end_s = start_s + _ENTERING_S[0], start_s + _ENTERING_S[1]
        begun = (ends_s >= start_s + _BEGUN_SHARE * (end_s - start_s)) & (ends_s <= end_s)
        elapsed_s = np.maximum(ends_s - start_s, lengths_s[0])
        match = np.minimum(elapsed_s, lengths_s) / np.maximum(elapsed_s, lengths_s)
        np.maximum(
            grades,
            begun * np.interp(match, _GRADED["counted"], (0, 1)),
            out=grades,
            casting="unsafe",
        )
    return grades.ravel()
