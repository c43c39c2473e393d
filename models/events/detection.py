"""The decoders' data types: a detected action, and its announcement or end."""

from dataclasses import dataclass
from typing import NamedTuple

from kinesic.models.heads.head import Gesture, Head


@dataclass(eq=False)
class Detection:
    """A detected action, as known so far. `start_s` and `end_s` are those of its best window.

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
    """The announcement of a detection, or its end."""

    detection: Detection
    ended: bool
