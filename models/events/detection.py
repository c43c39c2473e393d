"""The decoders' data types: a detected action, and its announcement or end."""

from dataclasses import dataclass
from typing import NamedTuple

from kinesic.models.heads.head import Gesture, Head
from kinesic.models.tracking.pose import RATE_HZ

_LONGEST_RETURN_OF_SWIPE_S = 2.4


@dataclass(eq=False)
class Detection:
    """A detected action, as known so far.

    `start_s` and `end_s` span a counted action's best window, or all of a sustained one's. Its
    hold, refine and release times run from `seen_s`.
    """

    head: Head
    label: int
    start_s: float
    end_s: float
    score: float
    seen_s: float
    announced: bool = False
    # The chance that it is real, as judged when it was announced.
    confidence: float = 0.0
    ended: bool = False

    @property
    def gesture(self) -> Gesture:
        return self.head.gestures[self.label]

    @property
    def is_weak(self) -> bool:
        """Whether its score is under the default threshold."""
        return self.score < self.gesture.threshold

    def has_held(self, time_s: float) -> bool:
        """Whether it has stood for its gesture's hold time.

        A weak one waits at least a hop, so that it is not rated while its score is still rising.
        """
        hold_s = max(self.gesture.hold_s, 1 / RATE_HZ if self.is_weak else 0)
        return time_s - self.seen_s >= hold_s - 1e-6

    def may_come_back_as(self, later: "Detection") -> bool:
        """Whether a later detection has the label and the time of this one's return stroke."""
        since_s = later.end_s - (self.start_s + self.end_s) / 2
        is_soon = 0 < since_s < _LONGEST_RETURN_OF_SWIPE_S
        return is_soon and later.gesture.name == self.gesture.returns_as

    def announce(self, time_s: float) -> "Change":
        self.announced, self.seen_s = True, time_s
        self.confidence = self.head.action_confidence(self.label, self.score)
        return Change(self, ended=False)

    def end(self) -> "Change":
        self.ended = True
        return Change(self, ended=True)


class Change(NamedTuple):
    """The announcement of a detection, or its end."""

    detection: Detection
    ended: bool
