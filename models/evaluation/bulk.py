"""Score recordings once, in one batch, so that many calibrations can be tried on them quickly.

The tracker, the features and the decoder are the recogniser's own, and a test shows that the
events are the same.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from kinesic.models.evaluation.events import Labelled, Outcome
from kinesic.models.events.reporting import Reporter
from kinesic.models.features.frames import frame_features
from kinesic.models.messages import Recognition
from kinesic.models.model import DEFAULT_SENSITIVITY, Model
from kinesic.models.scoring.batch import sequence_scores
from kinesic.models.tracking.track import Track
from kinesic.models.tracking.tracker import Hop, Tracker
from kinesic.sensors.arrays import Floats

_NO_FLOOR = np.full(3, np.nan)


@dataclass(eq=False)
class ScoredTrack:
    """`scores` is `(hops, lengths, outputs)`."""

    track: Track
    hops: list[Hop] = field(default_factory=list)
    end_s: float = 0.0
    scores: Floats = field(init=False)

    def joints(self) -> Floats:
        return np.array([hop.joints[self.track] for hop in self.hops])

    def floors_up(self) -> Floats:
        return np.array([_NO_FLOOR if hop.floor_up is None else hop.floor_up for hop in self.hops])

    def messages(self, model: Model, sensitivity: float) -> Iterator[Recognition]:
        reporter = Reporter(model, model.thresholds(sensitivity), "default", self.track)
        best = self.scores.max(axis=1).tolist()
        for hop, scores, own_best in zip(self.hops, self.scores, best, strict=True):
            yield from reporter.actions(hop, scores, own_best)
        yield from reporter.end_actions(self.end_s)


@dataclass(frozen=True, eq=False)
class Scored:
    labelled: Labelled
    tracks: list[ScoredTrack]

    def outcome(self, model: Model, sensitivity: float = DEFAULT_SENSITIVITY) -> Outcome:
        """What a recogniser with the calibration of `model` would announce."""
        messages = (m for track in self.tracks for m in track.messages(model, sensitivity))
        return Outcome.of(self.labelled, messages, model)

    def best_scores(self, start_s: float = -np.inf, end_s: float = np.inf) -> Floats:
        """`(hops, outputs)`: each output's best score in anyone's hops between two times."""
        scores = np.concatenate([track.scores.max(axis=1) for track in self.tracks])
        times_s = np.array([hop.time_s for track in self.tracks for hop in track.hops])
        best: Floats = scores[(times_s >= start_s) & (times_s <= end_s)]
        return best


def score_in_bulk(model: Model, recordings: Sequence[Labelled]) -> list[Scored]:
    scored = [Scored(labelled, tracks_in(labelled)) for labelled in recordings]
    tracks = [track for recording in scored for track in recording.tracks]
    joints = [track.joints() for track in tracks]
    harmonics, terms = frame_features(joints, [track.floors_up() for track in tracks])
    for track, own in zip(tracks, sequence_scores(model, harmonics, terms), strict=True):
        track.scores = own
    return scored


def tracks_in(labelled: Labelled) -> list[ScoredTrack]:
    tracks: dict[Track, ScoredTrack] = {}
    for step in Tracker().run(labelled.entries):
        if isinstance(step, Hop):
            for track in step.joints:
                tracks[track].hops.append(step)
        else:
            tracks.setdefault(step.track, ScoredTrack(step.track)).end_s = step.time_s
    return [track for track in tracks.values() if track.hops]
