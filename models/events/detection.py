"""A detection, which is an action as the decoder knows it, and a change in one."""

from dataclasses import dataclass
from typing import NamedTuple

from kinesic.models.heads.head import Gesture, Head


@dataclass(eq=False)
class Detection:
    """An action as it is known so far. `start_s` and `end_s` are those of its best window.

    Its hold, refine and release times run from `seen_s`.
    """

    head: Head
    label: int
    start_s: float
    end_s: float
    score: float
    seen_s: float
    # Whether a sustained action has stood long enough to be announced.
    announced: bool = False
    ended: bool = False

    @property
    def gesture(self) -> Gesture:
        return self.head.gestures[self.label]

    def end(self) -> "Change":
        self.ended = True
        return Change(self, ended=True)


class Change(NamedTuple):
    """A detection was announced, or has ended."""

    detection: Detection
    ended: bool
