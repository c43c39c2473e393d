"""Turn one track's scores into the messages that report them."""

import uuid

from kinesic.models.events.decoder import Change, EventDecoder
from kinesic.models.messages import Action, ActionEnd, Presence, Recognition, Window
from kinesic.models.model import Model
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.track import Track
from kinesic.sensors.arrays import Floats


class Reporter:
    """A hop's `scores` are `(lengths, labels)`, and `best` is their maximum for each label."""

    def __init__(self, model: Model, thresholds: list[float], stream: str, track: Track) -> None:
        self._model = model
        self._thresholds = thresholds
        self._stream = stream
        self._track = track
        self._decoder = EventDecoder(model.metadata, thresholds)
        self._open: dict[int, Action] = {}

    def actions(
        self, frame_s: float, hop_s: float, scores: Floats, best: list[float]
    ) -> list[Recognition]:
        changes = self._decoder.update(hop_s, scores, best)
        return [self._action(frame_s, change) for change in changes]

    def end_actions(self, frame_s: float) -> list[Recognition]:
        return [self._action(frame_s, change) for change in self._decoder.finish()]

    def presence(self, frame_s: float, entered: bool) -> Presence:
        return Presence(
            stream=self._stream,
            body=self._track.body,
            player=self._track.player,
            t=frame_s,
            state="entered" if entered else "left",
        )

    def window(
        self,
        frame_s: float,
        hop_s: float,
        scores: Floats,
        best: list[float],
        confidences: list[float],
    ) -> Window:
        model = self._model
        passing = [label for label, score in enumerate(best) if score >= self._thresholds[label]]
        top = max(passing or range(len(best)), key=best.__getitem__)
        length_s = model.metadata.window_frames[scores[:, top].argmax()] / RATE_HZ
        return Window(
            stream=self._stream,
            body=self._track.body,
            player=self._track.player,
            t=frame_s,
            start=self._bound(hop_s - length_s, frame_s),
            end=self._bound(hop_s, frame_s),
            label=model.labels[top] if passing else None,
            confidence=confidences[top] if passing else round(1 - max(confidences), 3),
            scores=dict(zip(model.labels, confidences, strict=True)),
        )

    def _action(self, frame_s: float, change: Change) -> Action | ActionEnd:
        found = change.detection
        if not change.ended:
            action = self._open[found.label] = Action(
                id=uuid.uuid4().hex,
                stream=self._stream,
                body=self._track.body,
                player=self._track.player,
                t=frame_s,
                start=self._bound(found.start_s, frame_s),
                label=self._model.labels[found.label],
                confidence=self._model.confidence(found.label, found.score),
            )
            return action
        start_s, end_s = self._bound(found.start_s, frame_s), self._bound(found.end_s, frame_s)
        return self._open.pop(found.label).ended(frame_s, start_s, end_s)

    def _bound(self, time_s: float, frame_s: float) -> float:
        """To the millisecond, and within the time that the person has been followed."""
        return min(max(round(time_s, 3), self._track.since_s), frame_s)
