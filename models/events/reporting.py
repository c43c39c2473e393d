"""Turn one track's scores into the messages that report them."""

import uuid
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress, count
from operator import ge

from kinesic.models.classifiers.phases import Phase
from kinesic.models.events.decoder import Change, Detection
from kinesic.models.events.limbs import RecentPoses
from kinesic.models.events.precedence import decoder_for
from kinesic.models.events.progress import Gauge
from kinesic.models.messages import Action, ActionEnd, ActionProgress, Presence, Recognition, Window
from kinesic.models.model import Model
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.track import Track
from kinesic.models.tracking.tracker import Hop
from kinesic.sensors.arrays import Floats


class Reporter:
    """A hop's `scores` are `(lengths, outputs)`, and `best` is their maximum for each output.

    With `only`, the other labels still compete, but no message tells of them.
    """

    def __init__(
        self,
        model: Model,
        thresholds: list[float],
        stream: str,
        track: Track,
        only: Collection[str] = (),
    ) -> None:
        self._model = model
        self._thresholds = thresholds
        self._stream = stream
        self._track = track
        self._decoder = decoder_for(model, thresholds)
        self._shown = {i: name for i, name in enumerate(model.labels) if name in only or not only}
        self._base_labels = len(model.base.labels) if model.base else 0
        self._poses = RecentPoses()
        self._gauge = Gauge(model)
        self._just_done = ""
        self._open: dict[Detection, Action] = {}

    def is_idle(self, ceilings: list[float]) -> bool:
        """Whether no scores up to these could make any difference to its actions."""
        return not (self._decoder.is_busy or any(map(ge, ceilings, self._thresholds)))

    def actions(self, hop: Hop, scores: Floats, best: list[float]) -> list[Recognition]:
        self._poses.see(hop.time_s, hop.joints[self._track])
        if not (changes := self._decoder.update(hop.time_s, scores, best)):
            return []
        for found, ended in changes:
            if not ended and self._model.gestures[found.label].kind == "counted":
                self._just_done = self._model.labels[found.label]
        return self._told(hop.frame_s, changes)

    def end_actions(self, frame_s: float) -> list[Recognition]:
        return self._told(frame_s, self._decoder.finish())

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
        hop: Hop,
        phases: Sequence[Phase | None],
        scores: Floats,
        best: list[float],
        confidences: list[float],
    ) -> Window:
        frame_s, hop_s = hop.frame_s, hop.time_s
        passing = list(compress(count(), map(ge, best, self._thresholds)))
        taught = [label for label in passing if label >= self._base_labels]
        top = max(taught or passing or range(len(confidences)), key=best.__getitem__)
        label = self._shown.get(top) if passing else None
        shown = {name: confidences[index] for index, name in self._shown.items()}
        length_s = self._model.window_frames[scores[:, top].argmax()] / RATE_HZ
        return Window(
            stream=self._stream,
            body=self._track.body,
            player=self._track.player,
            t=frame_s,
            start=self._bound(hop_s - length_s, frame_s),
            end=self._bound(hop_s, frame_s),
            label=label,
            confidence=confidences[top] if label else round(1 - max(shown.values(), default=0), 3),
            scores=shown,
            progress=self._progress(phases, best),
        )

    def _progress(self, phases: Sequence[Phase | None], best: list[float]) -> ActionProgress | None:
        """The gauge is full for the one hop after an action is announced."""
        done, self._just_done = self._just_done, ""
        shown = self._gauge.finish(done) if done else self._gauge.update(phases, best)
        if shown is None or shown[0] not in self._shown.values():
            return None
        return ActionProgress(label=shown[0], value=round(shown[1], 2))

    def _told(self, frame_s: float, changes: list[Change]) -> list[Recognition]:
        return [self._action(frame_s, c) for c in changes if c.detection.label in self._shown]

    def _action(self, frame_s: float, change: Change) -> Action | ActionEnd:
        found, gesture = change.detection, self._model.gestures[change.detection.label]
        start_s, end_s = self._bound(found.start_s, frame_s), self._bound(found.end_s, frame_s)
        side, peak_s = self._poses.side_and_peak(self._model, gesture, start_s, end_s)
        peak_s = min(max(round(peak_s, 3), start_s), end_s)
        if change.ended:
            return replace(self._open.pop(found), peak_t=peak_s).ended(frame_s, start_s, end_s)
        action = self._open[found] = Action(
            id=uuid.uuid4().hex,
            stream=self._stream,
            body=self._track.body,
            player=self._track.player,
            t=frame_s,
            start=start_s,
            label=gesture.name,
            confidence=self._model.confidence(found.label, found.score),
            side=side,
            peak_t=peak_s,
        )
        return action

    def _bound(self, time_s: float, frame_s: float) -> float:
        """To the millisecond, and within the time that the person has been followed."""
        return min(max(round(time_s, 3), self._track.since_s), frame_s)
