"""Announce a stroke, such as a punch or a jump, at the hop when its score passes the threshold."""

from math import inf

from kinesic.models.events.detection import Change, Detection
from kinesic.models.events.repeats import RepeatThresholds
from kinesic.models.heads.head import Head, Scores
from kinesic.models.tracking.pose import RATE_HZ

# A label can be announced again once its score has fallen to this share of the threshold.
_REARM_SHARE = 0.6
# For this long after a stroke, the other labels of its group would name the same movement.
_SAME_MOVEMENT_S = 0.7
# For this long after a swipe, the opposite one only brings the hand back.
_RETURN_S = 2.2
# For this long after a swipe, a repeat is accepted more readily.
_REPEAT_S = 4.0


class StrokeDecoder:
    """Turns scores into events, for the actions that are announced at their peak.

    One movement gives only one of the labels in `group`.
    """

    def __init__(
        self, head: Head, thresholds: list[float], labels: list[int], group: list[int]
    ) -> None:
        self._head, self.labels = head, labels
        self._last: Detection | None = None
        # The labels whose scores have not fallen since they passed their thresholds.
        self._spent: set[int] = set()
        self._thresholds = RepeatThresholds(thresholds, _REPEAT_S)

    @property
    def is_busy(self) -> bool:
        return bool(self._spent or self._thresholds.expected)

    def update(self, time_s: float, scores: Scores) -> list[Change]:
        best, thresholds = scores.best, self._thresholds.at(time_s)
        self._spent = {x for x in self._spent if best[x] >= _REARM_SHARE * thresholds[x]}
        risen = [x for x in self.labels if best[x] >= thresholds[x] and x not in self._spent]
        self._spent.update(risen)
        changes = []
        if new := [label for label in risen if self._is_new(label, time_s)]:
            label = max(new, key=best.__getitem__)
            start_s = time_s - self._head.gestures[label].longest / RATE_HZ
            changes = self.finish()
            self._last = Detection(self._head, label, start_s, time_s, best[label], time_s)
            self._thresholds.follow(self._last)
            changes.append(Change(self._last, ended=False))
        elif self._last and self._last.label not in self._spent:
            changes = self.finish()
        return changes

    def finish(self) -> list[Change]:
        return [self._last.end()] if self._last and not self._last.ended else []

    def _is_new(self, label: int, time_s: float) -> bool:
        """Whether a label is a new action, rather than the last one again or its return stroke."""
        last = self._last
        elapsed_s = time_s - last.end_s if last else inf
        if last and label == last.label:
            return elapsed_s >= last.gesture.least_gap_s
        if last and self._head.labels[label] == last.gesture.returns_as:
            return elapsed_s >= _RETURN_S
        # A jump counts even if its crouch was deep enough to be a squat.
        return elapsed_s >= _SAME_MOVEMENT_S or self._head.gestures[label].stroke == "leap"
