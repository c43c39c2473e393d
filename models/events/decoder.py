"""Turn one head's scores for one person, hop after hop, into one event for each action."""

from collections import defaultdict
from itertools import compress
from operator import ge

from kinesic.models.events.detection import Change, Detection
from kinesic.models.events.repeats import RepeatThresholds
from kinesic.models.events.stroke_decoder import StrokeDecoder
from kinesic.models.heads.head import Gesture, Head, Scores
from kinesic.models.tracking.pose import RATE_HZ

# Two windows show the same action if they share more than this of the shorter one.
_SAME_ACTION_OVERLAP = 0.4
# After it is announced, a counted action's bounds may still improve for this long.
_REFINE_S = 0.3
# For this long after a swipe, the opposite one only brings the hand back.
_RETURN_S = 1.6
# For this long after a swipe, a repeat is accepted more readily.
_REPEAT_S = 3.5
# A sustained action ends when its score has been under this share of the threshold for this long.
_RELEASE_SHARE, _RELEASE_S = 0.65, 0.8
# Trim this share of a window's length from each end of a sustained action.
_SUSTAINED_MARGIN = 0.25
_EPSILON_S = 1e-6


class EventDecoder:
    """Decides when actions begin and end. `thresholds` are the least scores for an event."""

    def __init__(self, head: Head, thresholds: list[float]) -> None:
        self._thresholds = thresholds
        groups: dict[str, list[int]] = defaultdict(list)
        for label, gesture in enumerate(head.gestures):
            groups[gesture.group].append(label)
        self._decoders = [
            decoder(head, thresholds, labels, group)
            for decoder in (StrokeDecoder, _Counted, _Sustained)
            for group in groups.values()
            if (labels := [x for x in group if _decoder_for(head.gestures[x]) is decoder])
        ]
        by_label = {label: decoder for decoder in self._decoders for label in decoder.labels}
        self._decoder_of = [by_label[label] for label in range(len(head.gestures))]
        # The decoders that are deciding on an action, or have one that has not ended.
        self.busy: list[StrokeDecoder | _Counted | _Sustained] = []

    def update(self, time_s: float, scores: Scores) -> list[Change]:
        due = [*self.busy, *compress(self._decoder_of, map(ge, scores.best, self._thresholds))]
        changes: list[Change] = []
        if due:
            self.busy = []
            for decoder in self._decoders:
                if decoder in due:
                    changes += decoder.update(time_s, scores)
                    if decoder.is_busy:
                        self.busy.append(decoder)
        return changes

    def finish(self) -> list[Change]:
        """Announce any pending counted action and end all open ones, because the track is over."""
        return [change for decoder in self._decoders for change in decoder.finish()]


def _decoder_for(gesture: Gesture) -> type:
    if gesture.kind == "sustained":
        return _Sustained
    return StrokeDecoder if gesture.stroke else _Counted


class _Counted:
    """Decodes counted actions that are not strokes.

    It announces the best window of a run of overlapping ones, once no better one has come. `labels`
    are the counted ones of a `group`, whose members exclude each other.
    """

    def __init__(
        self, head: Head, thresholds: list[float], labels: list[int], group: list[int]
    ) -> None:
        self._head, self.labels = head, labels
        self._sustained = [label for label in group if label not in labels]
        self._pending: Detection | None = None
        self._last: Detection | None = None
        self._thresholds = RepeatThresholds(thresholds, _REPEAT_S)

    @property
    def is_busy(self) -> bool:
        is_open = self._last and not self._last.ended
        return bool(self._pending or self._thresholds.expected or is_open)

    def update(self, time_s: float, scores: Scores) -> list[Change]:
        changes, best, thresholds = [], scores.best, self._thresholds.at(time_s)
        if labels := [label for label in self.labels if best[label] >= thresholds[label]]:
            # A step of a walk is no kick, and a beat of a wave no swipe.
            rival = max([best[label] for label in self._sustained], default=0)
            labels = [label for label in labels if best[label] >= rival]
        if labels and (found := self._best_new(time_s, scores, labels, thresholds)):
            if self._pending and not _same(self._pending, found.label, found.start_s, time_s):
                changes += self._announce(self._pending, time_s)
            if not self._pending or found.score > self._pending.score:
                self._pending = found
        pending = self._pending
        if pending and time_s - pending.seen_s >= pending.gesture.hold_s - _EPSILON_S:
            changes += self._announce(pending, time_s)
        if self._last and time_s - self._last.seen_s >= _REFINE_S - _EPSILON_S:
            changes += self._close()
        return changes

    def finish(self) -> list[Change]:
        changes = self._announce(self._pending, self._pending.end_s) if self._pending else []
        return changes + self._close()

    def _best_new(
        self, time_s: float, scores: Scores, labels: list[int], thresholds: list[float]
    ) -> Detection | None:
        """The best new detection. A better window of the last action updates its bounds instead."""
        found, last = None, self._last
        for label in labels:
            only_returns = last and last.gesture.returns_as == self._head.labels[label]
            if last and only_returns and time_s - last.end_s < _RETURN_S:
                continue
            values = scores.by_length[:, label].tolist()
            for frames, value in zip(self._head.window_frames, values, strict=True):
                if value < thresholds[label]:
                    continue
                start_s = time_s - frames / RATE_HZ
                if not (last and _same(last, label, start_s, time_s)):
                    if not found or value > found.score:
                        found = Detection(self._head, label, start_s, time_s, value, time_s)
                elif not last.ended and label == last.label and value > last.score:
                    last.start_s, last.score = start_s, value
                    last.end_s = last.seen_s = time_s
        return found

    def _announce(self, detection: Detection, time_s: float) -> list[Change]:
        changes = [*self._close(), Change(detection, ended=False)]
        detection.seen_s = time_s
        self._pending, self._last = None, detection
        self._thresholds.follow(detection)
        return changes

    def _close(self) -> list[Change]:
        return [self._last.end()] if self._last and not self._last.ended else []


def _same(earlier: Detection, label: int, start_s: float, end_s: float) -> bool:
    """Whether a window shows the earlier action again."""
    if label == earlier.label and end_s - earlier.end_s < earlier.gesture.least_gap_s:
        return True
    shared_s = earlier.end_s - max(start_s, earlier.start_s)
    shorter_s = min(end_s - start_s, earlier.end_s - earlier.start_s)
    return shared_s > _SAME_ACTION_OVERLAP * shorter_s + _EPSILON_S


class _Sustained:
    """Decodes sustained actions.

    A label starts when its score has stayed high for its hold time, and ends when the score has
    stayed low for `_RELEASE_S`.
    """

    def __init__(
        self, head: Head, thresholds: list[float], labels: list[int], group: list[int]
    ) -> None:
        self._head, self._thresholds, self.labels, self._group = head, thresholds, labels, group
        self._active: dict[int, Detection] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._active)

    def update(self, time_s: float, scores: Scores) -> list[Change]:
        changes, best = [], scores.best
        for label in self.labels:
            active = self._active.get(label)
            if not active and best[label] < self._thresholds[label]:
                continue
            if active and active.announced:
                needed = _RELEASE_SHARE * self._thresholds[label]
            else:
                needed = max(self._thresholds[label], *(best[rival] for rival in self._group))
            if best[label] >= needed:
                changes += self._support(label, time_s, scores)
            elif active and not active.announced:
                del self._active[label]
            elif active and time_s - active.seen_s >= _RELEASE_S - _EPSILON_S:
                changes.append(self._active.pop(label).end())
        return changes

    def finish(self) -> list[Change]:
        return [found.end() for found in self._active.values() if found.announced]

    def _support(self, label: int, time_s: float, scores: Scores) -> list[Change]:
        """Start or extend a label's detection, and announce it once its hold time has passed."""
        value = scores.best[label]
        length_s = self._head.window_frames[scores.by_length[:, label].argmax()] / RATE_HZ
        margin_s = _SUSTAINED_MARGIN * length_s
        first = Detection(self._head, label, time_s - length_s + margin_s, time_s, value, time_s)
        active = self._active.setdefault(label, first)
        active.end_s = max(time_s - margin_s, active.start_s)
        active.score = max(active.score, value)
        if active.announced:
            active.seen_s = time_s
        elif time_s - active.seen_s >= active.gesture.hold_s - _EPSILON_S:
            active.announced, active.seen_s = True, time_s
            return [Change(active, ended=False)]
        return []
