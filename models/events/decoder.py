"""From one body's window scores, hop after hop, to one event for each action."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import ge
from typing import NamedTuple

import numpy as np

from kinesic.models.model import Gesture, Kind
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.sensors.arrays import Floats

# Two windows show the same action if they share more than this of the shorter one.
_SAME_ACTION_OVERLAP = 0.4
# After it is announced, a counted action's bounds may still improve for this long.
_REFINE_S = 0.3
# For this long after a stroke, the opposite one only brings the hand back.
_RETURN_S = 1.6
# Such a stroke is often done again, and then looks like its return's return. So for this while
# after it, the same stroke needs only this share of its threshold.
_AGAIN_S, _AGAIN_SHARE = (1.0, 3.5), 0.65
# A sustained action ends when its score has been under this share of the threshold for this long.
_RELEASE_SHARE = 0.65
_RELEASE_S = 0.8
# A sustained action is first and last seen in windows that it fills all but this share of.
_SUSTAINED_MARGIN = 0.25
_EPSILON_S = 1e-6


@dataclass(eq=False)
class Detection:
    """An action as it is known so far. `seen_s` is when the evidence for it last improved."""

    label: int
    start_s: float
    end_s: float
    score: float
    seen_s: float
    announced: bool = False


class Change(NamedTuple):
    """A detection was announced, or has ended."""

    detection: Detection
    ended: bool


class EventDecoder:
    """Decodes some of the `gestures`: `labels`. `thresholds` are the least scores for an event."""

    def __init__(
        self,
        gestures: Sequence[Gesture],
        window_frames: Sequence[int],
        thresholds: list[float],
        labels: Sequence[int],
    ) -> None:
        self._thresholds = thresholds
        self._is_busy = False
        groups: dict[str, list[int]] = {}
        for label in labels:
            groups.setdefault(gestures[label].group, []).append(label)
        self._decoders = [
            kind(gestures, window_frames, thresholds, members)
            for kind in (_Counted, _Sustained)
            for members in groups.values()
            if any(gestures[label].kind == kind.kind for label in members)
        ]

    @property
    def is_busy(self) -> bool:
        """Whether an action is being decided on, or has not ended."""
        return self._is_busy

    def update(self, time_s: float, scores: Floats, best: list[float]) -> list[Change]:
        """`scores` is `(lengths, outputs)`, and `best` is its maximum for each output."""
        passing = any(map(ge, best, self._thresholds))
        if not (passing or self._is_busy):
            return []
        busy = [decoder for decoder in self._decoders if passing or decoder.is_busy]
        changes = [change for decoder in busy for change in decoder.update(time_s, scores, best)]
        self._is_busy = any(decoder.is_busy for decoder in busy)
        return changes

    def finish(self) -> list[Change]:
        """No more will come: announce what was only being held, and end all that is open."""
        return [change for decoder in self._decoders for change in decoder.finish()]


class _Group:
    """The labels of one kind that exclude each other."""

    kind: Kind

    def __init__(
        self,
        gestures: Sequence[Gesture],
        window_frames: Sequence[int],
        thresholds: list[float],
        members: list[int],
    ) -> None:
        self._gestures, self._thresholds, self._members = gestures, thresholds, members
        self._lengths_s = [frames / RATE_HZ for frames in window_frames]
        self._labels = [i for i in self._members if self._gestures[i].kind == self.kind]


class _Counted(_Group):
    """Announces the best window of a run of overlapping ones, once no better one has come."""

    kind = "counted"
    _pending: Detection | None = None
    _last: Detection | None = None
    _last_is_open = _may_repeat = False

    @property
    def is_busy(self) -> bool:
        return self._last_is_open or self._pending is not None or self._may_repeat

    def update(self, time_s: float, scores: Floats, best: list[float]) -> list[Change]:
        changes, thresholds = [], self._thresholds_at(time_s)
        if labels := [label for label in self._labels if best[label] >= thresholds[label]]:
            # A step of a walk is no kick, and a beat of a wave no swipe.
            rival = max(
                [best[label] for label in self._members if label not in self._labels], default=0
            )
            labels = [label for label in labels if best[label] >= rival]
        if labels and (found := self._best_new(time_s, scores, labels, thresholds)):
            if self._pending and not self._same(self._pending, found.label, found.start_s, time_s):
                changes += self._announce(self._pending, time_s)
            if not self._pending or found.score > self._pending.score:
                self._pending = found
        if pending := self._pending:
            hold_s = self._gestures[pending.label].hold_s
            if time_s - pending.seen_s >= hold_s - _EPSILON_S:
                changes += self._announce(pending, time_s)
        if self._last and time_s - self._last.seen_s >= _REFINE_S - _EPSILON_S:
            changes += self._close()
        return changes

    def finish(self) -> list[Change]:
        changes = self._announce(self._pending, self._pending.end_s) if self._pending else []
        changes += self._close()
        self._last = None
        return changes

    def _thresholds_at(self, time_s: float) -> list[float]:
        if not (self._may_repeat and (last := self._last)):
            return self._thresholds
        self._may_repeat = time_s - last.end_s < _AGAIN_S[1]
        thresholds = self._thresholds.copy()
        if self._may_repeat and time_s - last.end_s > _AGAIN_S[0]:
            thresholds[last.label] *= _AGAIN_SHARE
        return thresholds

    def _best_new(
        self, time_s: float, scores: Floats, labels: list[int], thresholds: list[float]
    ) -> Detection | None:
        """The best window that is not the last action again. Better ones of that refine it."""
        found, last = None, self._last
        for label in labels:
            # A model on top of this one adds its own lengths after ours.
            for length_s, value in zip(self._lengths_s, scores[:, label].tolist(), strict=False):
                if value < thresholds[label]:
                    continue
                start_s = time_s - length_s
                if last and self._only_returns(last, label, time_s):
                    continue
                if not (last and self._same(last, label, start_s, time_s)):
                    if not found or value > found.score:
                        found = Detection(label, start_s, time_s, value, time_s)
                elif self._last_is_open and label == last.label and value > last.score:
                    last.start_s, last.score = start_s, value
                    last.end_s = last.seen_s = time_s
        return found

    def _same(self, earlier: Detection, label: int, start_s: float, end_s: float) -> bool:
        """Whether a window shows the earlier action again."""
        if label == earlier.label and end_s - earlier.end_s < self._gestures[label].least_gap_s:
            return True
        shared_s = earlier.end_s - max(start_s, earlier.start_s)
        shorter_s = min(end_s - start_s, earlier.end_s - earlier.start_s)
        return shared_s > _SAME_ACTION_OVERLAP * shorter_s + _EPSILON_S

    def _only_returns(self, last: Detection, label: int, time_s: float) -> bool:
        is_its_return = self._gestures[last.label].returns_as == self._gestures[label].name
        return is_its_return and time_s - last.end_s < _RETURN_S

    def _announce(self, detection: Detection, time_s: float) -> list[Change]:
        changes = [*self._close(), Change(detection, ended=False)]
        detection.seen_s = time_s
        self._pending, self._last, self._last_is_open = None, detection, True
        self._may_repeat = self._gestures[detection.label].returns_as is not None
        return changes

    def _close(self) -> list[Change]:
        was_open, self._last_is_open = self._last_is_open, False
        return [Change(self._last, ended=True)] if self._last and was_open else []


class _Sustained(_Group):
    """Switches each label on when it has stood a moment, and off when it has been gone a while."""

    kind = "sustained"

    @cached_property
    def _active(self) -> dict[int, Detection]:
        return {}

    @property
    def is_busy(self) -> bool:
        return bool(self._active)

    def update(self, time_s: float, scores: Floats, best: list[float]) -> list[Change]:
        changes = []
        for label in self._labels:
            value, active = best[label], self._active.get(label)
            if not active and value < self._thresholds[label]:
                continue
            needed = _RELEASE_SHARE * self._thresholds[label]
            if not (active and active.announced):
                needed = max(self._thresholds[label], *(best[rival] for rival in self._members))
            if value >= needed:
                length_s = self._lengths_s[int(np.argmax(scores[:, label]))]
                changes += self._support(label, time_s, length_s, value)
            elif active and not active.announced:
                del self._active[label]
            elif active and time_s - active.seen_s >= _RELEASE_S - _EPSILON_S:
                changes.append(Change(self._active.pop(label), ended=True))
        return changes

    def finish(self) -> list[Change]:
        ends = [Change(found, ended=True) for found in self._active.values() if found.announced]
        self._active.clear()
        return ends

    def _support(self, label: int, time_s: float, length_s: float, value: float) -> list[Change]:
        margin_s = _SUSTAINED_MARGIN * length_s
        first = Detection(label, time_s - length_s + margin_s, time_s, value, time_s)
        active = self._active.setdefault(label, first)
        active.end_s = max(time_s - margin_s, active.start_s)
        active.score = max(active.score, value)
        if active.announced:
            active.seen_s = time_s
        elif time_s - active.seen_s >= self._gestures[label].hold_s - _EPSILON_S:
            active.announced, active.seen_s = True, time_s
            return [Change(active, ended=False)]
        return []
