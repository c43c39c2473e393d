"""Turn one head's scores for one person, hop after hop, into one event for each action."""

from collections import defaultdict
from functools import partial
from itertools import compress
from operator import ge

from kinesic.models.events.bounds import RecentPoses
from kinesic.models.events.detection import Change, Detection
from kinesic.models.heads.head import Head, Scores
from kinesic.models.tracking.pose import RATE_HZ

_LEAST_OVERLAP_OF_SAME_ACTION = 0.4
_REFINE_BOUNDS_FOR_S = 0.3
# A stroke can be announced again once its score has fallen below this share of its threshold.
_REARM_SHARE = 0.6
# After a swipe another is expected, and after sitting down a rise.
_EXPECT_SEQUEL_FOR_S = 4.0
_REPEATED_SWIPE_FROM_S, _SHARE_OF_THRESHOLD_FOR_REPEAT = 1.0, 0.65
_SHARE_OF_THRESHOLD_TO_GO_ON, _LOW_SCORE_UNTIL_END_S = 0.65, 0.8
# A sustained action's start and end are set this share of a window's length inside the window.
_SUSTAINED_INSET_SHARE = 0.25
_EPSILON_S = 1e-6


class EventDecoder:
    """Decides when actions begin and end. `thresholds` are the least scores for an event.

    An action's confidence must not depend on them. So above a label's default threshold, it
    is detected as by default, and is then withheld until its score reaches the higher one.
    """

    def __init__(self, head: Head, thresholds: list[float], poses: RecentPoses) -> None:
        self._thresholds = thresholds
        self._lowest = list(map(min, thresholds, (gesture.threshold for gesture in head.gestures)))
        groups: dict[str, list[int]] = defaultdict(list)
        for label, gesture in enumerate(head.gestures):
            groups[gesture.group].append(label)
        counted = partial(_CountedDecoder, poses)
        self._decoders: list[_CountedDecoder | _SustainedDecoder] = [
            decoder(head, self._lowest, labels, group)
            for kind, decoder in (("counted", counted), ("sustained", _SustainedDecoder))
            for group in groups.values()
            if (labels := [label for label in group if head.gestures[label].kind == kind])
        ]
        by_label = {label: decoder for decoder in self._decoders for label in decoder.labels}
        self._decoder_of = [by_label[label] for label in range(len(head.gestures))]
        self._withheld: list[Detection] = []
        # The decoders that are deciding on an action, or have one that has not ended.
        self.busy: list[_CountedDecoder | _SustainedDecoder] = []

    def update(self, time_s: float, scores: Scores) -> list[Change]:
        due = [*self.busy, *compress(self._decoder_of, map(ge, scores.best, self._lowest))]
        if not due:
            return []
        running = [decoder for decoder in self._decoders if decoder in due]
        changes = [change for decoder in running for change in decoder.update(time_s, scores)]
        self.busy = [decoder for decoder in running if decoder.is_busy]
        changes = self._without_weak(changes)
        for found in self._withheld.copy():
            if scores.best[found.label] >= self._thresholds[found.label]:
                self._withheld.remove(found)
                changes.append(Change(found, ended=False))
        return changes

    def finish(self) -> list[Change]:
        """Announce any pending counted action and end all open ones, because the track is over."""
        return self._without_weak([x for decoder in self._decoders for x in decoder.finish()])

    def _without_weak(self, changes: list[Change]) -> list[Change]:
        """Withhold the new detections that are under their thresholds, and drop those that end."""
        kept = []
        for found, ended in changes:
            threshold = self._thresholds[found.label]
            is_strict = threshold > found.gesture.threshold
            if found in self._withheld:
                self._withheld.remove(found)
            elif not ended and is_strict and found.score < threshold:
                self._withheld.append(found)
            else:
                kept.append(Change(found, ended))
        return kept


class _CountedDecoder:
    """Decodes counted actions, which give an event each time that they are done.

    It announces the best window of a run of overlapping ones, once no better one has come for the
    gesture's `hold_s`. A stroke, such as a punch, is announced at once, and not again until its
    score has fallen. `labels` are the counted ones of a `group`, whose members exclude each other.
    """

    def __init__(
        self,
        poses: RecentPoses,
        head: Head,
        thresholds: list[float],
        labels: list[int],
        group: list[int],
    ) -> None:
        self._head, self._thresholds, self.labels = head, thresholds, labels
        self._poses = poses
        self._sustained = [label for label in group if label not in labels]
        self._ascent = next((x for x in labels if head.gestures[x].stroke == "ascent"), None)
        # The detection that waits for a better window, and the one that was announced last.
        self._pending: Detection | None = None
        self._last: Detection | None = None
        # The strokes whose scores have not fallen since they passed their thresholds.
        self._awaiting_fall: set[int] = set()
        self.is_busy = False

    def update(self, time_s: float, scores: Scores) -> list[Change]:
        best, thresholds = scores.best, self._thresholds_at(time_s)
        changes = self._end_punch_if_followed(time_s, best, thresholds)
        self._awaiting_fall = {
            x for x in self._awaiting_fall if best[x] >= _REARM_SHARE * thresholds[x]
        }
        passing = [
            x for x in self.labels if best[x] >= thresholds[x] and x not in self._awaiting_fall
        ]
        # A counted label gives way to a sustained one of its group: a step of a walk is no kick.
        rival = max([best[label] for label in self._sustained], default=0)
        labels = [label for label in passing if best[label] >= rival]
        found = self._best_new(time_s, scores, labels, thresholds) or self._quick_stand_up(time_s)
        if found:
            if self._pending and not _is_same(self._pending, found.label, found.start_s, time_s):
                changes += self._announce(self._pending, time_s)
            if not self._pending or found.score > self._pending.score:
                self._pending = found
        if self._pending and self._pending.has_held(time_s):
            changes += self._announce(self._pending, time_s)
        if not self._pending:
            self._awaiting_fall.update(
                label for label in passing if self._head.gestures[label].stroke
            )
        last = self._last
        is_refined = last and time_s - last.seen_s >= _REFINE_BOUNDS_FOR_S - _EPSILON_S
        if last and is_refined and last.label not in self._awaiting_fall:
            changes += self._end_last()
        is_open = last and (not last.ended or self._expects_sequel(last, time_s))
        self.is_busy = bool(self._pending or self._awaiting_fall or is_open)
        return changes

    def finish(self) -> list[Change]:
        changes = self._announce(self._pending, self._pending.end_s) if self._pending else []
        return changes + self._end_last()

    def _end_punch_if_followed(
        self, time_s: float, best: list[float], thresholds: list[float]
    ) -> list[Change]:
        """End and forget the last punch if the other hand throws one while the score stays high."""
        last = self._last
        is_high = last and best[last.label] >= thresholds[last.label]
        if not (last and is_high and self._poses.other_hand_follows(last, time_s)):
            return []
        changes, self._last = self._end_last(), None
        self._awaiting_fall.discard(last.label)
        return changes

    def _expects_sequel(self, last: Detection, time_s: float) -> bool:
        has_sequel = bool(last.gesture.returns_as) or last.gesture.stroke == "descent"
        return has_sequel and time_s - last.end_s < _EXPECT_SEQUEL_FOR_S

    def _quick_stand_up(self, time_s: float) -> Detection | None:
        """Detect from the hips' height that someone who has only just sat down stands up again.

        The model mistakes that for the end of a squat, so it gets the score of the sitting down.
        """
        last = self._last
        if not last or last.gesture.stroke != "descent" or self._ascent is None:
            return None
        if not (self._expects_sequel(last, time_s) and self._poses.has_risen_since(last)):
            return None
        return Detection(self._head, self._ascent, last.end_s, time_s, last.score, time_s)

    def _thresholds_at(self, time_s: float) -> list[float]:
        """The thresholds, with a lower one for the same swipe again, as when paging slides."""
        thresholds, last = self._thresholds.copy(), self._last
        since_swipe_s = time_s - last.end_s if last and last.gesture.returns_as else 0
        if last and _REPEATED_SWIPE_FROM_S < since_swipe_s < _EXPECT_SEQUEL_FOR_S:
            thresholds[last.label] *= _SHARE_OF_THRESHOLD_FOR_REPEAT
        return thresholds

    def _best_new(
        self, time_s: float, scores: Scores, labels: list[int], thresholds: list[float]
    ) -> Detection | None:
        """The best new detection. A better window of the last action updates its bounds instead."""
        found, last = None, self._last
        for label in labels:
            values = scores.by_length[:, label].tolist()
            for frames, value in zip(self._head.window_frames, values, strict=True):
                if value < thresholds[label]:
                    continue
                start_s = time_s - frames / RATE_HZ
                if not (last and _is_same(last, label, start_s, time_s)):
                    new = Detection(self._head, label, start_s, time_s, value, time_s)
                    is_best = not found or value > found.score
                    if is_best and not (last and self._poses.comes_back_as(last, new)):
                        found = new
                elif not last.ended and label == last.label and value > last.score:
                    last.start_s, last.score = start_s, value
                    last.end_s = last.seen_s = time_s
        return found

    def _announce(self, detection: Detection, time_s: float) -> list[Change]:
        changes = [*self._end_last(), detection.announce(time_s)]
        self._pending, self._last = None, detection
        return changes

    def _end_last(self) -> list[Change]:
        return [self._last.end()] if self._last and not self._last.ended else []


def _is_same(earlier: Detection, label: int, start_s: float, end_s: float) -> bool:
    """Whether a window shows the earlier action again."""
    if label == earlier.label and end_s - earlier.end_s < earlier.gesture.least_gap_s:
        return True
    shared_s = earlier.end_s - max(start_s, earlier.start_s)
    shorter_s = min(end_s - start_s, earlier.end_s - earlier.start_s)
    return shared_s > _LEAST_OVERLAP_OF_SAME_ACTION * shorter_s + _EPSILON_S


class _SustainedDecoder:
    """Decodes sustained actions.

    A label starts when its score has stayed high for its hold time, and ends when the score has
    stayed low for `_LOW_SCORE_UNTIL_END_S`.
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
                needed = _SHARE_OF_THRESHOLD_TO_GO_ON * self._thresholds[label]
            else:
                needed = max(self._thresholds[label], *(best[rival] for rival in self._group))
            if best[label] >= needed:
                changes += self._extend(label, time_s, scores)
            elif active and not active.announced:
                del self._active[label]
            elif active and time_s - active.seen_s >= _LOW_SCORE_UNTIL_END_S - _EPSILON_S:
                changes.append(self._active.pop(label).end())
        return changes

    def finish(self) -> list[Change]:
        return [found.end() for found in self._active.values() if found.announced]

    def _extend(self, label: int, time_s: float, scores: Scores) -> list[Change]:
        """Start or extend a label's detection, and announce it once its hold time has passed."""
        value = scores.best[label]
        length_s = self._head.window_frames[scores.by_length[:, label].argmax()] / RATE_HZ
        margin_s = _SUSTAINED_INSET_SHARE * length_s
        first = Detection(self._head, label, time_s - length_s + margin_s, time_s, value, time_s)
        active = self._active.setdefault(label, first)
        active.end_s = max(time_s - margin_s, active.start_s)
        # A weak action's hold time starts again for as long as its score rises.
        if active.announced or (active.is_weak and value > active.score):
            active.seen_s = time_s
        active.score = max(active.score, value)
        return [active.announce(time_s)] if not active.announced and active.has_held(time_s) else []
