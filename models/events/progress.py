"""A gauge that fills while a counted action is under way, and never falls back within it."""

from collections.abc import Sequence

from kinesic.models.events.precedence import winner
from kinesic.models.heads.head import Head, Scores
from kinesic.models.heads.phases import Phase

# Show the gauge when an action's probability reaches 0.85, and hide it below 0.15.
_SHOWN, _KEPT = 0.85, 0.15
# A taught head has seen little background, so its `under_way` score must also reach this.
_UNDER_WAY = 0.2
# A fall by this much is the next action of the same kind.
_AGAIN = 0.5
# A pose can look like the middle of an action. So a gauge that has not risen for this many hops is
# hidden: soon if it has hardly risen at all, and later if someone pauses halfway.
_RISEN, _STUCK_HOPS, _PAUSED_HOPS = 0.2, 4, 45
_STEP = 0.04


class Gauge:
    """One person's progress: a label and a share from 0 to 1, or `None`."""

    def __init__(self, heads: Sequence[Head]) -> None:
        self._heads = heads
        self._shown: tuple[str, float] | None = None
        self._finished = ""
        self._first = self._highest = 0.0
        self._still_hops = 0

    def update(self, scores: Sequence[Scores]) -> tuple[str, float] | None:
        before, phase = self._shown, winner(map(self._claim, self._heads, scores))
        if phase is None:
            self._shown, self._finished = None, ""
            return None
        _, label, share = phase
        if label == self._finished and share > _AGAIN:
            self._shown = None
        elif before and before[0] == label and share > before[1] - _AGAIN:
            self._shown, self._still_hops = (label, max(share, before[1])), self._still_hops + 1
            if share > self._highest + _STEP:
                self._highest, self._still_hops = share, 0
        else:
            self._shown, self._still_hops = (label, share), 0
            self._first = self._highest = share
        patience = _PAUSED_HOPS if self._highest > self._first + _RISEN else _STUCK_HOPS
        return self._shown if self._still_hops < patience else None

    def finish(self, label: str) -> tuple[str, float]:
        """Fill the gauge, since this label's action has been announced."""
        self._shown, self._finished = None, label
        return label, 1.0

    def _claim(self, head: Head, scores: Scores) -> Phase | None:
        if scores.phase is None or (head.taught and scores.under_way < _UNDER_WAY):
            return None
        return scores.phase if scores.phase.chance >= (_KEPT if self._shown else _SHOWN) else None
