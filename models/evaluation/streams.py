"""Run a model on labelled recordings, through the recogniser itself."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path

import numpy as np

from kinesic.models.engine import Engine, ScoredHops
from kinesic.models.evaluation.events import Labelled, Outcome
from kinesic.models.heads.head import DEFAULT_SENSITIVITY
from kinesic.models.model import Model
from kinesic.models.progress import Progress, silent
from kinesic.models.recognizer import Recognizer
from kinesic.models.takes.folder import TakeFile, performance_in, take_files
from kinesic.models.takes.folder_layout import BACKGROUND_FOLDER
from kinesic.models.takes.joining import trial_streams
from kinesic.models.takes.public_sets import PUBLIC_SETS
from kinesic.models.takes.reading import parts_of
from kinesic.models.takes.spans import trimmed
from kinesic.models.tracking.track import TrackedFrame
from kinesic.models.tracking.tracker import Tracker
from kinesic.sensors.arrays import Floats
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.formats.summary import summarise
from kinesic.sensors.frames import Recording
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions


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
        messages = (
            m for frame in self.frames for m in recognizer.report(frame, self.scores, False)
        )
        return Outcome.of(self.labelled, messages, model)

    def best_scores(self, start_s: float = -inf, end_s: float = inf) -> Floats:
        """`(hops, labels)`: the first head's best score for each label, between two times."""
        best = np.array([scores[0].best for scores in self.scores.values()])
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


def labelled_recordings(
    root: Path, options: ReadOptions = NO_OPTIONS, progress: Progress = silent
) -> Iterator[Labelled]:
    """Read a folder of takes, UTKinect, or Machete or IntelliRehab as joined clips."""
    sources = _public_streams(root) or list(take_files(root))
    for done, source in enumerate(sources):
        parts = [Labelled.of(source)] if isinstance(source, Motion) else _parts(source, options)
        for labelled in parts:
            progress("Recognising", done / len(sources))
            yield labelled


def _public_streams(root: Path) -> Sequence[Motion | TakeFile]:
    if any(root.glob("actionLabel*.txt")):
        return PUBLIC_SETS["utkinect"].load(root)
    for name, sign in {"machete": "training/Sub_*", "intellirehab": "Simplified"}.items():
        if any(root.glob(sign)):
            streams = trial_streams([trimmed(clip) for clip in PUBLIC_SETS[name].load(root)])
            return [replace(stream, name=f"{stream.name}, joined clips") for stream in streams]
    return []


def _parts(file: TakeFile, options: ReadOptions) -> Iterator[Labelled]:
    """The truth is a file's own labels, or else its folder's. A file with neither is left out."""
    parts = parts_of(open_recording(file.path, options))
    has_labels = any(part.labels for part in parts)
    for part in parts:
        if file.top.name == BACKGROUND_FOLDER:
            truth = []
        elif has_labels:
            truth = part.labels
        elif file.label and (people := part.motions()):
            truth = list(trimmed(performance_in(people, file.label)).labels)
        else:
            continue
        recording = Recording(part.header, part.entries.__iter__, "part")
        yield Labelled(file.name, recording, truth, summarise(recording).duration_s)
