"""Turn one track's scores into `window`, `action` and `action_end` messages."""

import uuid
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress, count, repeat
from math import inf
from operator import ge

from kinesic.models.events.decoder import Change, Detection
from kinesic.models.events.limbs import RecentPoses
from kinesic.models.events.precedence import HeadEvents, winner
from kinesic.models.events.progress import Gauge
from kinesic.models.heads.head import Head, Scores
from kinesic.models.messages import Action, ActionEnd, ActionProgress, Recognition, Window
from kinesic.models.model import Model
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.track import Hop, Track

_NO_THRESHOLDS = repeat(-inf)


class Reporter:
    """Makes one track's messages. With `only`, other labels still compete but give no message."""

    def __init__(
        self, model: Model, sensitivities: Mapping[str, float], only: Collection[str], track: Track
    ) -> None:
        self._model, self.track = model, track
        self._thresholds = [head.thresholds(sensitivities) for head in model.heads]
        self._events = list(map(HeadEvents, model.heads, self._thresholds))
        self._shown = set(only or model.labels)
        self._poses = RecentPoses()
        self._gauge = Gauge(model.heads)
        self._just_announced = ""
        self._open: dict[Detection, Action] = {}

    def actions(self, frame_s: float, hop: Hop, scores: Sequence[Scores]) -> list[Recognition]:
        self._poses.see(hop)
        changes: list[Change] = []
        for events, head_scores in zip(self._events, scores, strict=True):
            changes = events.update(hop.time_s, head_scores, changes)
        self._just_announced = ""
        return self._messages(frame_s, changes) if changes else []

    def finish(self, frame_s: float) -> list[Recognition]:
        changes: list[Change] = []
        for events in self._events:
            changes = events.finish(changes)
        return self._messages(frame_s, changes)

    def window(self, frame_s: float, hop: Hop, scores: Sequence[Scores]) -> Window:
        confidences = {
            label: confidence
            for head, head_scores in zip(self._model.heads, scores, strict=True)
            for label, confidence in zip(head.labels, head_scores.confidences, strict=True)
            if label in self._shown
        }
        passing = winner(map(_best_label, self._model.heads, scores, self._thresholds))
        best = passing or max(filter(None, map(_best_label, self._model.heads, scores)))
        _, label, length_s = best
        is_idle = passing is None or label not in self._shown
        idle_confidence = round(1 - max(confidences.values(), default=0), 3)
        return Window(
            **self.track.origin(frame_s),
            start=self._bound(hop.time_s - length_s, frame_s),
            end=self._bound(hop.time_s, frame_s),
            label=None if is_idle else label,
            confidence=idle_confidence if is_idle else confidences[label],
            scores=confidences,
            progress=self._progress(scores),
        )

    def _progress(self, scores: Sequence[Scores]) -> ActionProgress | None:
        """The gauge is full for the one hop after an action is announced."""
        done = self._just_announced
        shown = self._gauge.finish(done) if done else self._gauge.update(scores)
        if shown is None or shown[0] not in self._shown:
            return None
        return ActionProgress(label=shown[0], value=round(shown[1], 2))

    def _messages(self, frame_s: float, changes: list[Change]) -> list[Recognition]:
        messages: list[Recognition] = []
        for found, ended in changes:
            if found.gesture.kind == "counted" and not ended:
                self._just_announced = found.gesture.name
            if found.gesture.name in self._shown:
                messages.append(self._message(frame_s, found, ended))
        return messages

    def _message(self, frame_s: float, found: Detection, ended: bool) -> Action | ActionEnd:
        start_s, end_s = self._bound(found.start_s, frame_s), self._bound(found.end_s, frame_s)
        side, peak_s = self._poses.side_and_peak(found.head, found.gesture, start_s, end_s)
        peak_s = min(max(round(peak_s, 3), start_s), end_s)
        if ended:
            return self._open.pop(found).ended(frame_s, start_s, end_s, peak_s)
        self._open[found] = Action(
            **self.track.origin(frame_s),
            id=uuid.uuid4().hex,
            start=start_s,
            label=found.gesture.name,
            confidence=float(found.head.confidences(found.score)[found.label]),
            side=side,
            peak_t=peak_s,
        )
        return self._open[found]

    def _bound(self, time_s: float, frame_s: float) -> float:
        """A time to the millisecond, and within the time that the person has been followed."""
        return min(max(round(time_s, 3), self.track.since_s), frame_s)


def _best_label(
    head: Head, scores: Scores, thresholds: Iterable[float] = _NO_THRESHOLDS
) -> tuple[float, str, float] | None:
    """The score, name and best window length of a head's best label that reaches its threshold."""
    passing = compress(count(), map(ge, scores.best, thresholds))
    if (label := max(passing, key=scores.best.__getitem__, default=None)) is None:
        return None
    frames = head.window_frames[scores.by_length[:, label].argmax()]
    return scores.best[label], head.labels[label], frames / RATE_HZ
