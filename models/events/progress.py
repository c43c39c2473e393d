"""A gauge that fills while a counted action is under way, and never falls back within it."""

from collections.abc import Sequence

from kinesic.models.classifiers.phases import Phase
from kinesic.models.model import Model

# The chance of an action from which it is shown, and under which it is no longer.
_SHOWN, _KEPT = 0.85, 0.15
# A taught network has seen little to ignore, so its ELM must also find a gesture under way.
_UNDER_WAY = 0.2
# A fall by this much is the next action of the same kind.
_AGAIN = 0.5
# A pose can look like the middle of an action. So a gauge that has not risen for this many hops is
# hidden: soon if it has hardly risen at all, and later if someone pauses halfway.
_RISEN, _STUCK_HOPS, _PAUSED_HOPS = 0.2, 4, 45
_STEP = 0.04


class Gauge:
    """For one track. It gives a label and a share from 0 to 1, or `None`."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._shown: tuple[str, float] | None = None
        self._finished = ""
        self._first = self._highest = 0.0
        self._still_hops = 0

    def update(self, phases: Sequence[Phase | None], best: list[float]) -> tuple[str, float] | None:
        """`phases` has one for each part, and `best` are the ELMs' scores."""
        before, self._shown = self._shown, self._likeliest(phases, best)
        if self._shown is None:
            self._finished = ""
            return None
        label, share = self._shown
        if label == self._finished and share > _AGAIN:
            self._shown = None
        elif before and before[0] == label and share > before[1] - _AGAIN:
            self._shown, self._still_hops = (label, max(share, before[1])), self._still_hops + 1
            if share > self._highest + _STEP:
                self._highest, self._still_hops = share, 0
        else:
            self._first, self._highest, self._still_hops = share, share, 0
        patience = _PAUSED_HOPS if self._highest > self._first + _RISEN else _STUCK_HOPS
        return self._shown if self._still_hops < patience else None

    def finish(self, label: str) -> tuple[str, float]:
        """Its action has been announced."""
        self._shown, self._finished = None, label
        return label, 1.0

    def _likeliest(
        self, phases: Sequence[Phase | None], best: list[float]
    ) -> tuple[str, float] | None:
        """As with actions, a taught label wins over one of its base."""
        column, least = len(best), _KEPT if self._shown else _SHOWN
        for part, own in zip(self._model.parts[::-1], phases[::-1], strict=True):
            column -= part.metadata.embedded
            if own is None or (part.metadata.embedded and best[column] < _UNDER_WAY):
                continue
            if own.chance >= least:
                return part.metadata.phase_labels[own.label], own.share
        return None
