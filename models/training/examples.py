"""Every window of some labelled streams, each graded by how well it matches an action."""

from collections.abc import Sequence

import numpy as np

from kinesic.models.features.engine import (
    HARMONIC_CELLS,
    HISTOGRAM_CELLS,
    WindowFeatures,
    frame_features,
    with_spread,
)
from kinesic.models.features.follower import RATE_HZ
from kinesic.models.features.postures import KeyPostures
from kinesic.models.features.windows import WindowHistory, Windows
from kinesic.models.model import Gesture
from kinesic.models.training.takes import IGNORED, hop_times
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.motion import Motion

# A counted action is matched by intersection over union, a sustained one by the share of the
# window that it fills. These are the values that earn a grade of 0 and of 1.
_GRADED = {"counted": (0.4, 0.85), "sustained": (0.45, 0.95)}
_IGNORED_SHARE = 0.25
GOOD_GRADE = 0.7


class StreamFeatures:
    """The frame features of some streams, from which any window can be taken."""

    def __init__(self, streams: Sequence[Motion], floors_up: Floats | None = None) -> None:
        self.streams = streams
        self.times_s = [hop_times(stream) for stream in streams]
        poses = [stream.at(times_s) for stream, times_s in zip(streams, self.times_s, strict=True)]
        self.harmonics, self.terms = frame_features(poses, floors_up)


class AllWindows:
    """Windows are numbered `hop * len(lengths) + length`, with hops counted through all streams."""

    def __init__(
        self, features: StreamFeatures, lengths: Sequence[int], postures: KeyPostures
    ) -> None:
        self._lengths = len(lengths)
        self._harmonics = WindowHistory(features.harmonics, Windows.of(lengths, HARMONIC_CELLS))
        votes = [postures.votes(terms) for terms in features.terms]
        self._votes = WindowHistory(votes, Windows.of(lengths, HISTOGRAM_CELLS))
        self.count = sum(map(len, votes)) * len(lengths)

    def harmonics(self, windows: Ints) -> Floats:
        return with_spread(self._harmonics.means(*np.divmod(windows, self._lengths)))

    def histograms(self, windows: Ints) -> Floats:
        return self._votes.means(*np.divmod(windows, self._lengths))

    def features(self, windows: Ints) -> WindowFeatures:
        return WindowFeatures(self.harmonics(windows), self.histograms(windows))


def grade_windows(
    features: StreamFeatures, lengths: Sequence[int], gestures: Sequence[Gesture]
) -> tuple[Ints, Floats]:
    """Each window's best label, −1 for none, and its grade from 0 to 1, NaN if it is ignored."""
    graded = [
        _grade_stream(stream, times_s, np.array(lengths) / RATE_HZ, gestures)
        for stream, times_s in zip(features.streams, features.times_s, strict=True)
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
