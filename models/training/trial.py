"""Score streams once, in bulk, so that many calibrations can be tried on them quickly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kinesic.models.decoder import Change, EventDecoder
from kinesic.models.evaluation.events import Event, Tally, match_events
from kinesic.models.model import DEFAULT_SENSITIVITY, Model
from kinesic.models.training.examples import AllWindows, StreamFeatures
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion


@dataclass(frozen=True, eq=False)
class ScoredStream:
    """`scores` is `(hops, lengths, labels)`."""

    stream: Motion
    times_s: Floats
    scores: Floats

    def events(self, model: Model, sensitivity: float = DEFAULT_SENSITIVITY) -> list[Event]:
        """What a recogniser with the calibration of `model` would announce."""
        decoder = EventDecoder(model.metadata, model.thresholds(sensitivity))
        announced: dict[int, tuple[float, float]] = {}
        events = []

        def note(changes: list[Change], time_s: float) -> None:
            for found, ended in changes:
                if ended:
                    label = model.labels[found.label]
                    events.append(Event(label, found.start_s, found.end_s, *announced[id(found)]))
                else:
                    announced[id(found)] = time_s, model.confidence(found.label, found.score)

        best = self.scores.max(axis=1).tolist()
        for hop, time_s in enumerate(self.times_s.tolist()):
            note(decoder.update(time_s, self.scores[hop], best[hop]), time_s)
        note(decoder.finish(), float(self.times_s[-1]))
        return sorted(events, key=lambda event: event.announced_s)

    def tally(
        self, model: Model, min_iou: float, sensitivity: float = DEFAULT_SENSITIVITY
    ) -> Tally:
        events = self.events(model, sensitivity)
        return match_events(events, self.stream.labels, self.stream.duration_s, min_iou)


def score_streams(model: Model, streams: Sequence[Motion]) -> list[ScoredStream]:
    """Each stream must be unbroken."""
    features, lengths = StreamFeatures(streams), model.metadata.window_frames
    windows = AllWindows(features, lengths, model.postures)
    numbers = np.arange(windows.count).reshape(-1, len(lengths))
    batches = np.array_split(numbers, len(numbers) // 64 + 1)
    scores = np.concatenate([model.scores(windows.features(batch)) for batch in batches])
    ends = np.cumsum([len(times_s) for times_s in features.times_s])
    parts = np.split(scores, ends[:-1])
    return [ScoredStream(*row) for row in zip(streams, features.times_s, parts, strict=True)]
