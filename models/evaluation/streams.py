"""Run a model on labelled recordings, through the recogniser itself."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from math import inf

import numpy as np

from kinesic.models.engine import Engine, ScoredHops
from kinesic.models.evaluation.events import Labelled, Outcome
from kinesic.models.heads.head import DEFAULT_SENSITIVITY
from kinesic.models.model import Model
from kinesic.models.recognizer import Recognizer
from kinesic.models.tracking.track import TrackedFrame
from kinesic.models.tracking.tracker import Tracker
from kinesic.sensors.arrays import Floats


@dataclass(frozen=True, eq=False)
class Scored:
    """A recording that has been tracked and scored, so that many calibrations can be tried."""

    labelled: Labelled
    frames: list[TrackedFrame]
    scores: ScoredHops
    engine: Engine

    def outcome(self, model: Model, sensitivity: float = DEFAULT_SENSITIVITY) -> Outcome:
        """What a recogniser would announce, with the thresholds and confidences of `model`."""
        recognizer = Recognizer(model, sensitivity=sensitivity, engine=self.engine)
        reports = (recognizer.report(frame, self.scores, windows=False) for frame in self.frames)
        return Outcome.of(self.labelled, chain.from_iterable(reports), model)

    def best_scores(self, start_s: float = -inf, end_s: float = inf) -> Floats:
        """`(hops, labels)`: the newest head's best score for each label, between two times."""
        best = np.array([scores[-1].best for scores in self.scores.values()])
        return best[[start_s <= hop.time_s <= end_s for hop in self.scores]]


def score_once(model: Model, recordings: Iterable[Labelled]) -> list[Scored]:
    engine, scored = Engine(model), []
    for labelled in recordings:
        frames = [frame for frame in Tracker().run(labelled.entries) if frame.hops or frame.changes]
        scored.append(Scored(labelled, frames, engine.score(frames), engine))
    return scored


def run_model(
    model: Model,
    labelled: Labelled,
    sensitivity: float = DEFAULT_SENSITIVITY,
    sensitivities: Mapping[str, float] | None = None,
) -> Outcome:
    recognizer = Recognizer(model, sensitivity=sensitivity, sensitivities=sensitivities)
    return Outcome.of(labelled, recognizer.run(labelled.entries, windows=False), model)
