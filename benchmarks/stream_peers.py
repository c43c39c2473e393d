"""The peers on streams: they score every window, and our own decoder makes the events.

Each is given whichever threshold suits the test streams best, which flatters it.
"""

import numpy as np
from aeon.transformations.collection.convolution_based import MiniRocket
from peers import dtw_distances
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from kinesic.models.evaluation.bulk import ScoredStream
from kinesic.models.evaluation.events import Tally
from kinesic.models.takes.spans import hop_times
from kinesic.models.tracking.pose import LivePoses
from kinesic.models.training.grades import StreamFeatures, grade_windows

FRAMES = 16
# The hip centre, head, elbows, wrists, knees and ankles.
JOINTS = [0, 3, 5, 6, 9, 10, 13, 14, 17, 18]


def windows_of(stream, lengths):
    """`(hops * lengths, FRAMES, channels)` of our standard poses, with the hips' velocity."""
    follower, slot = LivePoses(1), np.array([0])
    follower.restart(0)
    poses = [follower.push(slot, joints[None]) for joints in stream.at(hop_times(stream))]
    rows = np.array([pose.joints[0, JOINTS] for pose in poses])
    rows[:, 0] = [0.3 * pose.velocities[0, 0] for pose in poses]
    lags = np.round(np.outer(lengths, np.linspace(1, 0, FRAMES))).astype(int)
    frames = (np.arange(len(rows))[:, None, None] - lags).clip(0)
    return rows.reshape(len(rows), -1)[frames].reshape(-1, FRAMES, 3 * len(JOINTS))


def examples(model, streams):
    lengths, gestures = model.metadata.window_frames, model.metadata.gestures
    labels, grades = grade_windows(StreamFeatures(streams), lengths, gestures)
    return np.concatenate([windows_of(stream, lengths) for stream in streams]), labels, grades


def some(among, count):
    return np.random.default_rng(0).permutation(np.flatnonzero(among))[:count]


def minirocket(model, streams):
    """Its features and ridge regression, on the same graded windows as ours."""
    windows, labels, grades = examples(model, streams)
    chosen = np.concatenate([some(grades > 0, 3000), some(grades == 0, 3000)])
    targets = (labels[chosen, None] == np.arange(len(model.labels))) * grades[chosen, None]
    features = MiniRocket(random_state=0).fit(windows[chosen].swapaxes(1, 2))
    ridge = make_pipeline(StandardScaler(), Ridge(3000))
    ridge.fit(features.transform(windows[chosen].swapaxes(1, 2)), targets)
    return lambda new: ridge.predict(features.transform(new.swapaxes(1, 2)))


def nearest_dtw(model, streams, per_label=12, of_background=150):
    """Nearness to a label's best template, against that to the nearest one of anything else."""
    windows, labels, grades = examples(model, streams)
    chosen = [some((labels == own) & (grades > 0.9), per_label) for own in range(len(model.labels))]
    chosen.append(some(grades == 0, of_background))
    ends = np.cumsum([len(own) for own in chosen])[:-1]
    templates = windows[np.concatenate(chosen)]

    def score(new):
        parts = np.split(dtw_distances(new, templates), ends, axis=1)
        nearest = np.column_stack([part.min(axis=1, initial=1e9) for part in parts])
        first, second = np.sort(nearest, axis=1)[:, :2].T[..., None]
        return (1 - nearest / np.where(nearest == first, second, first))[:, :-1].clip(0)

    return score


def best_f1(model, score, streams, min_ious):
    """For each IoU, the best F1 that any one threshold gives."""
    lengths, gestures = model.metadata.window_frames, model.metadata.gestures
    suited = np.array([[g.shortest <= n <= g.longest for g in gestures] for n in lengths])
    scored = [
        ScoredStream(
            s, hop_times(s), score(windows_of(s, lengths)).reshape(-1, *suited.shape) * suited
        )
        for s in streams
    ]
    tried = [
        model.with_metadata(gestures=tuple(g.model_copy(update={"threshold": t}) for g in gestures))
        for t in np.arange(0.05, 0.7, 0.05).tolist()
    ]
    return [
        max(Tally.pooled(s.tally(m, iou) for s in scored).f1 for m in tried) for iou in min_ious
    ]
