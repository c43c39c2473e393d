"""Resolve conflicts between heads: a taught label wins over those of earlier heads."""

from collections import deque
from collections.abc import Iterable
from math import inf
from typing import TypeVar

from kinesic.models.events.bounds import RecentPoses
from kinesic.models.events.decoder import EventDecoder
from kinesic.models.events.detection import Change, Detection
from kinesic.models.heads.head import Head, Scores
from kinesic.models.tracking.pose import RATE_HZ

# Earlier heads' labels are delayed while a taught head's `Scores.under_way` is at least this.
_UNDER_WAY_SCORE_TO_DELAY = 0.25
# The score dips where a gesture turns round, and before its end is recognised.
_LONGEST_DIP_IN_SCORE_S = 0.35
_MARGIN_AROUND_GESTURE_S = {"counted": 0.4, "sustained": 1.0}

Claim = TypeVar("Claim")


def newest_claim(claims: Iterable[Claim | None]) -> Claim | None:
    """The last value that is not `None`. Given one for each head, the newest head wins."""
    return next(filter(None, reversed(list(claims))), None)


class HeadEvents:
    """One head's events for one person, merged with those of the heads before it.

    An earlier head's label is often due in the middle of a taught gesture, as a punch is in a
    push. So a label that the head `delays` waits while such a gesture may be under way, and is
    dropped if one accounts for it. No other label gives way.

    Where both heads give the same label for one movement, only the first is announced.
    """

    def __init__(self, head: Head, thresholds: list[float], poses: RecentPoses) -> None:
        self._decoder = EventDecoder(head, thresholds, poses)
        self._poses = poses
        self._longest_wait_s = max(head.window_frames) / RATE_HZ
        self._recent: deque[Detection] = deque(maxlen=4)
        self._delays = head.delays
        self._under_way_s = -inf
        # Earlier heads' latest announcements, and this head's open detections that duplicate one.
        self._passed_on: deque[Detection] = deque(maxlen=8)
        self._duplicates: set[Detection] = set()
        # Each earlier head's detection that waits, and since when. Some have ended already.
        self._waiting: dict[Detection, float] = {}

    def update(self, time_s: float, scores: Scores, earlier: list[Change]) -> list[Change]:
        changes = self._decoder.update(time_s, scores)
        if scores.under_way >= _UNDER_WAY_SCORE_TO_DELAY or self._decoder.busy:
            self._under_way_s = time_s
        if not (changes or earlier or self._waiting):
            return changes
        may_come = time_s - self._under_way_s < _LONGEST_DIP_IN_SCORE_S
        due_s = time_s - self._longest_wait_s if may_come else inf
        return self._without_duplicates(changes) + self._pass_on(earlier, time_s, due_s)

    def finish(self, earlier: list[Change]) -> list[Change]:
        return self._without_duplicates(self._decoder.finish()) + self._pass_on(earlier, 0, inf)

    def _without_duplicates(self, changes: list[Change]) -> list[Change]:
        """This head's changes, without duplicates or return strokes of earlier heads' actions."""
        for found in (found for found, ended in changes if not ended):
            is_return = any(
                self._poses.comes_back_as(announced, found) for announced in self._passed_on
            )
            if not is_return:
                self._recent.append(found)
            if is_return or any(_is_duplicate(found, announced) for announced in self._passed_on):
                self._duplicates.add(found)
        kept = [change for change in changes if change.detection not in self._duplicates]
        self._duplicates = {x for x in self._duplicates if not x.ended or x in self._recent}
        return kept

    def _pass_on(self, earlier: list[Change], time_s: float, due_s: float) -> list[Change]:
        """The earlier heads' changes to report now. Their new detections join a queue first.

        A queued detection is dropped if this head replaces it. It is announced if it has waited
        since `due_s` or before, or if this head does not delay its label.
        """
        self._waiting |= {found: time_s for found, ended in earlier if not ended}
        changes = [change for change in earlier if change.detection not in self._waiting]
        for found, since_s in list(self._waiting.items()):
            if any(self._replaces(taught, found) for taught in self._recent):
                if found.ended:
                    del self._waiting[found]
            elif since_s <= due_s or not self._is_delayed(found):
                del self._waiting[found]
                self._passed_on.append(found)
                changes.append(Change(found, ended=False))
                if found.ended:
                    changes.append(Change(found, ended=True))
        return changes

    def _is_delayed(self, found: Detection) -> bool:
        return self._delays is None or found.gesture.name in self._delays

    def _replaces(self, taught: Detection, found: Detection) -> bool:
        """Whether one of this head's detections takes the place of an earlier head's."""
        if taught.gesture.name == found.gesture.name:
            is_too_soon = abs(found.end_s - taught.end_s) < found.gesture.least_gap_s
            # A duplicate was not announced, so it cannot stand in for another of its label.
            return taught not in self._duplicates and (is_too_soon or _accounts_for(taught, found))
        is_mistaken = self._is_delayed(found) and _accounts_for(taught, found)
        return is_mistaken or self._poses.comes_back_as(taught, found)


def _is_duplicate(taught: Detection, announced: Detection) -> bool:
    """Whether a taught detection is of an action that an earlier head has announced already."""
    overlaps = announced.end_s >= taught.start_s or not announced.ended
    return overlaps and taught.gesture.name == announced.gesture.name


def _accounts_for(taught: Detection, found: Detection) -> bool:
    """Whether the second half of `found` lies within a taught gesture, or nearly."""
    margin_s = _MARGIN_AROUND_GESTURE_S[taught.gesture.kind]
    middle_s = (found.start_s + found.end_s) / 2
    return taught.start_s - margin_s <= middle_s and found.end_s <= taught.end_s + margin_s
