"""Turn one track's scores into `window`, `action` and `action_end` messages."""

import uuid
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress, count, repeat
from math import inf
from operator import ge

from kinesic.models.events.bounds import Bounds, RecentPoses
from kinesic.models.events.detection import Change, Detection
from kinesic.models.events.precedence import HeadEvents, newest_claim
from kinesic.models.events.progress import Gauge
from kinesic.models.heads.head import Head, Scores
from kinesic.models.messages import Action, ActionEnd, ActionProgress, Recognition, Window
from kinesic.models.model import Model
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.track import Hop, Track

_NO_THRESHOLDS = repeat(-inf)
_HOPS_BETWEEN_CHECKS_FOR_END = 6


class Reporter:
    """Makes one track's messages. With `only`, other labels still compete but give no message."""

    def __init__(
        self, model: Model, sensitivities: Mapping[str, float], only: Collection[str], track: Track
    ) -> None:
        self._heads, self.track = model.announcers, track
        self._thresholds = [head.thresholds(sensitivities) for head in self._heads]
        self._shown = set(only or model.labels)
        self._poses = RecentPoses()
        self._events = [
            HeadEvents(head, thresholds, self._poses)
            for head, thresholds in zip(self._heads, self._thresholds, strict=True)
        ]
        self._gauge = Gauge(self._heads)
        self._just_announced = ""
        self._open: dict[Detection, Action] = {}
        # The open actions that the decoder has ended, but whose movement is not yet over.
        self._still_moving: list[Detection] = []
        self._hops_seen = 0

    def actions(self, frame_s: float, hop: Hop, scores: Sequence[Scores]) -> list[Recognition]:
        self._poses.see(hop)
        changes: list[Change] = []
        for events, head_scores in zip(self._events, scores, strict=True):
            changes = events.update(hop.time_s, head_scores, changes)
        self._just_announced = ""
        self._hops_seen += 1
        messages = self._messages(frame_s, changes) if changes else []
        if self._still_moving and self._hops_seen % _HOPS_BETWEEN_CHECKS_FOR_END == 0:
            moving, self._still_moving = self._still_moving, []
            messages += [end for found in moving for end in self._end_if_over(frame_s, found)]
        return messages

    def finish(self, frame_s: float) -> list[Recognition]:
        """End all open actions, because the track is over."""
        changes: list[Change] = []
        for events in self._events:
            changes = events.finish(changes)
        return self._messages(frame_s, changes) + self._end_early(frame_s, self._still_moving)

    def window(self, frame_s: float, hop: Hop, scores: Sequence[Scores]) -> Window:
        confidences: dict[str, float] = {}
        for head, head_scores in zip(self._heads, scores, strict=True):
            for label, confidence in zip(head.labels, head_scores.confidences, strict=True):
                if label in self._shown and confidence >= confidences.get(label, 0):
                    confidences[label] = confidence
        passing = newest_claim(map(_best_label, self._heads, scores, self._thresholds))
        best = passing or max(filter(None, map(_best_label, self._heads, scores)))
        _, label, length_s = best
        is_idle = passing is None or label not in self._shown
        idle_confidence = round(1 - max(confidences.values(), default=0), 3)
        return Window(
            **self.track.origin(frame_s),
            start=self._clamped(hop.time_s - length_s, frame_s),
            end=self._clamped(hop.time_s, frame_s),
            label=None if is_idle else label,
            confidence=idle_confidence if is_idle else confidences[label],
            scores=confidences,
            progress=self._progress(scores),
        )

    def _progress(self, scores: Sequence[Scores]) -> ActionProgress | None:
        """The gauge's reading, which is full for the one hop after an action is announced."""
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
            if found.gesture.name not in self._shown:
                continue
            if ended:
                messages += self._end_if_over(frame_s, found)
            else:
                rivals = [x for x in self._still_moving if x.gesture.group == found.gesture.group]
                messages += [*self._end_early(frame_s, rivals), self._action(frame_s, found)]
        return messages

    def _action(self, frame_s: float, found: Detection) -> Action:
        bounds = self._poses.bounds(found)
        start_s, peak_s, _ = self._ordered_times(bounds, frame_s)
        self._open[found] = Action(
            **self.track.origin(frame_s),
            id=uuid.uuid4().hex,
            start=start_s,
            label=found.gesture.name,
            confidence=found.confidence,
            side=bounds.side,
            peak_t=peak_s,
        )
        return self._open[found]

    def _end_if_over(self, frame_s: float, found: Detection) -> list[Recognition]:
        bounds = self._poses.bounds(found)
        if bounds.is_over:
            return [self._end(frame_s, found, bounds)]
        self._still_moving.append(found)
        return []

    def _end_early(self, frame_s: float, moving: list[Detection]) -> list[Recognition]:
        self._still_moving = [found for found in self._still_moving if found not in moving]
        return [self._end(frame_s, found, self._poses.bounds(found)) for found in moving]

    def _end(self, frame_s: float, found: Detection, bounds: Bounds) -> ActionEnd:
        action = self._open.pop(found)
        if found.gesture.kind == "sustained":  # It may have begun before the kept poses.
            bounds = bounds._replace(start_s=action.start)
        start_s, peak_s, end_s = self._ordered_times(bounds, frame_s)
        return action.ended(frame_s, start_s, end_s, peak_s)

    def _ordered_times(self, bounds: Bounds, frame_s: float) -> tuple[float, float, float]:
        """An action's start, peak and end times, clamped so that they are in that order."""
        start_s, peak_s, end_s = (self._clamped(time_s, frame_s) for time_s in bounds[:3])
        end_s = max(start_s, end_s)
        return start_s, min(max(peak_s, start_s), end_s), end_s

    def _clamped(self, time_s: float, frame_s: float) -> float:
        """Round a time to the millisecond, and clamp it to the time for which the track exists."""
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
