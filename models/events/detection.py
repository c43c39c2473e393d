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

    def comes_back_as(self, label: str, time_s: float) -> bool:
        """Whether a detection of `label` at this time would be this action's return stroke."""
        since_s = time_s - (self.start_s + self.end_s) / 2
        return label == self.gesture.returns_as and 0 < since_s < _LONGEST_RETURN_OF_SWIPE_S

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
