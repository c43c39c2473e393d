"""The progress gauge, which fills while a counted action is under way.

It shows one label at a time, and never falls during an action.
"""

from collections.abc import Sequence

from kinesic.models.events.precedence import newest_claim
from kinesic.models.heads.head import Head, Scores
from kinesic.models.heads.phases import Phases

_CHANCE_TO_SHOW, _CHANCE_TO_KEEP_SHOWING = 0.7, 0.15
_UNDER_WAY_SCORE_TO_SHOW_GAUGE = 0.2
_FALL_TO_RESTART_GAUGE = 0.5
# A pose can look like the middle of an action. So a gauge that has not risen for this many hops is
# hidden: soon if it has hardly risen at all, and later if someone pauses halfway.
_LEAST_REAL_RISE, _HIDE_IF_STUCK_HOPS, _HIDE_IF_PAUSED_HOPS = 0.2, 4, 45
_RISE_THAT_ENDS_PAUSE = 0.04


class Gauge:
    """One person's progress through an action: a label and a share from 0 to 1, or `None`.

    It keeps to its first label until an action is announced, or until nothing is under way.
    """

    def __init__(self, heads: Sequence[Head]) -> None:
        self._heads = heads
        self._label: str | None = None
        self._finished = ""
        self._first = self._highest = self._value = 0.0
        self._still_hops = 0

    def update(self, scores: Sequence[Scores]) -> tuple[str, float] | None:
        claims = [self._phases_under_way(*pair) for pair in zip(self._heads, scores, strict=True)]
        if not any(claims):
            self._label, self._finished = None, ""
        if self._label is None:
            return self._begin(newest_claim(map(_sure_phase, claims)))
        label = self._label
        phase = newest_claim(claim.get(label) for claim in claims)
        if phase is None or phase.chance < _CHANCE_TO_KEEP_SHOWING:
            return None
        if phase.share < self._value - _FALL_TO_RESTART_GAUGE:
            return self._begin((label, phase.share))
        self._value, self._still_hops = max(self._value, phase.share), self._still_hops + 1
        if phase.share > self._highest + _RISE_THAT_ENDS_PAUSE:
            self._highest, self._still_hops = phase.share, 0
        has_risen = self._highest > self._first + _LEAST_REAL_RISE
        patience = _HIDE_IF_PAUSED_HOPS if has_risen else _HIDE_IF_STUCK_HOPS
        return (label, self._value) if self._still_hops < patience else None

    def finish(self, label: str) -> tuple[str, float]:
        """Fill the gauge, since this label's action has been announced."""
        self._label, self._finished = None, label
        return label, 1.0

    def _begin(self, shown: tuple[str, float] | None) -> tuple[str, float] | None:
        if shown is None or (shown[0] == self._finished and shown[1] > _FALL_TO_RESTART_GAUGE):
            return None
        self._label, self._still_hops = shown[0], 0
        self._first = self._highest = self._value = shown[1]
        return shown

    def _phases_under_way(self, head: Head, scores: Scores) -> Phases:
        """A head's phases, if it finds any action under way."""
        if head.role == "taught" and scores.under_way < _UNDER_WAY_SCORE_TO_SHOW_GAUGE:
            return {}
        chance = sum(phase.chance for phase in scores.phases.values())
        return scores.phases if chance >= _CHANCE_TO_KEEP_SHOWING else {}


def _sure_phase(phases: Phases) -> tuple[str, float] | None:
    """The label and progress of the first action that is likely enough to be shown."""
    sure = ((name, x.share) for name, x in phases.items() if x.chance >= _CHANCE_TO_SHOW)
    return next(sure, None)
