"""A 1-NN DTW recogniser of streams, to compare with. It gets our poses, grades and decoder."""

from collections import defaultdict

import numpy as np
from peers import dtw_distances

from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.streams import score_once
from kinesic.models.heads.head import Scores
from kinesic.models.model import Model
from kinesic.models.tracking.pose import RunningPose
from kinesic.models.tracking.slots import Slots
from kinesic.models.training.grades import WindowPlan, grade_windows
from kinesic.models.training.training_set import training_streams

FRAMES = 16
# The hip centre, head, elbows, wrists, knees and ankles.
JOINTS = [0, 3, 5, 6, 9, 10, 13, 14, 17, 18]
# As for our windows, each starts with a little of what came before.
CONTEXT = 0.3
UNKNOWN = (np.nan,) * 3


def pose_rows(joints, verticals):
    """Our standard poses, with the hips' velocity in place of the hips: `(hops, 30)`."""
    slots, verticals = Slots(len(joints)), np.full((len(joints), 3), verticals)
    pose = RunningPose(slots).step(slots.step([0], len(joints)), joints[None], verticals[None])
    rows = pose.joints[0][:, JOINTS].astype(np.float32)
    rows[:, 0] = 0.3 * pose.velocities[0, :, 0]
    return rows.reshape(len(rows), -1)


def windows_of(rows, lengths, numbers=slice(None)):
    """`(windows, channels, FRAMES)`, numbered as ours are."""
    lags = np.outer(lengths, np.linspace(1 + CONTEXT, 0, FRAMES)).round().astype(int)
    hops = (np.arange(len(rows))[:, None, None] - lags).clip(0).reshape(-1, FRAMES)
    return np.ascontiguousarray(rows[hops[numbers]].swapaxes(1, 2))


class Peer:
    """`model` gives the labels and the window lengths, and nothing that it learned."""

    def __init__(self, model, motions):
        self._model, self._rng = model, np.random.default_rng(0)
        self._plan = WindowPlan(model.heads[0].window_frames, model.gestures)
        self._rows, grades = [], []
        for stream in training_streams(motions, seed=0):
            self._rows.append(pose_rows(stream.joints, (stream.floor or UNKNOWN)[:3]))
            grades.append(grade_windows(stream.labels, stream.times_s, self._plan))
        self._ends, self._grades = np.cumsum([len(part) for part in grades]), np.concatenate(grades)
        self._best, self._labels = self._grades.max(axis=1), self._grades.argmax(axis=1)

    def _draw(self, among, count):
        return self._rng.permutation(np.flatnonzero(among))[: int(count)]

    def _windows(self, numbers):
        """In the order of their numbers."""
        numbers, lengths = np.sort(numbers), self._plan.lengths
        parts = np.split(numbers, np.searchsorted(numbers, self._ends))
        by_stream = zip(self._rows, parts, [0, *self._ends], strict=False)
        return np.concatenate(
            [windows_of(rows, lengths, part - first) for rows, part, first in by_stream]
        )

    def score(self, recordings):
        """Our tracks of the recordings, with the peer's scores in place of ours."""
        lengths, gestures = self._plan
        suited = np.array([[g.shortest <= n <= g.longest for g in gestures] for n in lengths])
        scored = score_once(self._model, recordings)
        for recording in scored:
            tracks = defaultdict(list)
            for frame in recording.frames:
                for hop in frame.hops:
                    tracks[hop.track].append((hop, hop.up or UNKNOWN))
            for hops, ups in (zip(*pairs, strict=True) for pairs in tracks.values()):
                rows = pose_rows(np.array([hop.joints for hop in hops]), ups)
                scores = self._scores(windows_of(rows, lengths)).reshape(-1, *suited.shape) * suited
                for hop, by_length in zip(hops, scores, strict=True):
                    best = by_length.max(axis=0).tolist()
                    recording.scores[hop] = (Scores(by_length, best, 0, [], {}),)
        return scored


class DtwPeer(Peer):
    """Nearness to a label's best template, against that to the nearest one of anything else."""

    def __init__(self, model, streams, per_label=12, of_background=150):
        super().__init__(model, streams)
        good = [(self._labels == label) & (self._best > 0.9) for label in range(len(model.labels))]
        parts = [
            *(self._draw(among, per_label) for among in good),
            self._draw(self._best == 0, of_background),
        ]
        self._splits = np.cumsum([len(part) for part in parts])[:-1]
        self._templates = np.concatenate([self._windows(part) for part in parts])

    def _scores(self, windows):
        series = (
            part.swapaxes(1, 2).astype(float, order="C") for part in (windows, self._templates)
        )
        parts = np.split(dtw_distances(*series), self._splits, axis=1)
        nearest = np.column_stack([part.min(axis=1, initial=1e9) for part in parts])
        first, second = np.sort(nearest, axis=1)[:, :2].T[..., None]
        return (1 - nearest / np.where(nearest == first, second, first))[:, :-1].clip(0)


def best_f1(model, peer, streams, min_ious):
    """For each IoU, the best F1 that any one threshold gives, which flatters the peer."""
    scored = peer.score([Labelled.of(stream) for stream in streams])
    thresholds = ([t / 20] * len(model.labels) for t in range(1, 14))
    tried = [Model.of(model.heads[0].with_calibration("threshold", each)) for each in thresholds]
    outcomes = [[recording.outcome(model) for recording in scored] for model in tried]
    return [
        max(Tally.pooled(o.tally(iou) for o in trial).f1 for trial in outcomes) for iou in min_ious
    ]
