"""One movement gives one event: a taught label wins over those of the model beneath it."""

from collections import deque
from math import inf

from kinesic.models.events.decoder import Change, Detection, EventDecoder
from kinesic.models.model import Model
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.sensors.arrays import Floats

# From this score, a taught gesture may be under way.
_UNDER_WAY = 0.25
# The score dips where a gesture turns round, and before its end is recognised.
_DIP_S = 0.35
# Getting into a gesture and out of it is part of it. A pose's span holds neither.
_MARGINS_S = {"counted": 0.4, "sustained": 1.0}


class TaughtFirst:
    """A base label is often due in the middle of a taught gesture, as a punch is in a push.

    So it waits while one may be under way, and is dropped if one comes that accounts for it.
    """

    def __init__(self, model: Model, base: Model, thresholds: list[float], column: int) -> None:
        self._gestures, self._column = model.gestures, column
        own = range(len(base.labels), len(model.labels))
        self._taught = EventDecoder(model.gestures, model.window_frames, thresholds, own)
        self._base = decoder_for(base, thresholds)
        self._longest_wait_s = max(model.metadata.window_frames) / RATE_HZ
        self._recent: deque[Detection] = deque(maxlen=4)
        self._under_way_s = -inf
        # Each base detection that is not yet announced, and since when. Some have ended already.
        self._waiting: dict[Detection, float] = {}
        self._ended: set[Detection] = set()

    @property
    def is_busy(self) -> bool:
        return self._taught.is_busy or self._base.is_busy

    def update(self, time_s: float, scores: Floats, best: list[float]) -> list[Change]:
        changes = self._noted(self._taught.update(time_s, scores, best))
        if best[self._column] >= _UNDER_WAY or self._taught.is_busy:
            self._under_way_s = time_s
        changes += self._held_back(self._base.update(time_s, scores, best), time_s)
        may_come = time_s - self._under_way_s < _DIP_S
        return changes + self._settled(time_s - self._longest_wait_s if may_come else inf)

    def finish(self) -> list[Change]:
        changes = self._noted(self._taught.finish()) + self._held_back(self._base.finish(), 0)
        return changes + self._settled(inf)

    def _noted(self, changes: list[Change]) -> list[Change]:
        self._recent.extend(change.detection for change in changes if not change.ended)
        return changes

    def _held_back(self, changes: list[Change], time_s: float) -> list[Change]:
        """Only the ends of what has been announced pass."""
        for found, ended in changes:
            if not ended:
                self._waiting[found] = time_s
            elif found in self._waiting:
                self._ended.add(found)
        return [change for change in changes if change.detection not in self._waiting]

    def _settled(self, waiting_since_s: float) -> list[Change]:
        """Drop what a taught gesture accounts for, and announce what has waited long enough."""
        changes = []
        for found, since_s in list(self._waiting.items()):
            accounted_for = any(self._holds(taught, found) for taught in self._recent)
            has_ended = found in self._ended
            if has_ended if accounted_for else since_s <= waiting_since_s:
                del self._waiting[found]
                self._ended.discard(found)
                if not accounted_for:
                    changes.append(Change(found, ended=False))
                    changes += [Change(found, ended=True)] * has_ended
        return changes

    def _holds(self, taught: Detection, found: Detection) -> bool:
        margin_s = _MARGINS_S[self._gestures[taught.label].kind]
        middle_s = (found.start_s + found.end_s) / 2
        return taught.start_s - margin_s <= middle_s and found.end_s <= taught.end_s + margin_s


def decoder_for(model: Model, thresholds: list[float]) -> EventDecoder | TaughtFirst:
    """`thresholds` is for all the labels that are scored, of which the model's are the first."""
    if model.base is None:
        own = range(len(model.labels))
        return EventDecoder(model.gestures, model.window_frames, thresholds, own)
    column = len(thresholds) + sum(part.metadata.embedded for part in model.base.parts)
    return TaughtFirst(model, model.base, thresholds, column)
