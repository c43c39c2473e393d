"""Cross-validation of `everyday`: models that each lack some data sets, scored on those sets.

These calibrate the shipped model, and give its published figures.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kinesic.models.evaluation.events import Event, Labelled, Tally, match_events
from kinesic.models.evaluation.splits import folds
from kinesic.models.evaluation.streams import Scored, score_once
from kinesic.models.heads.head import Head
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.calibration import Tallier, with_confidences, with_thresholds
from kinesic.models.pretrained.recipes.classes import EITHER_SWIPE, SWIPES
from kinesic.models.pretrained.recipes.everyday_takes import scoring_clips
from kinesic.models.takes.public_sets import as_published
from kinesic.models.takes.spans import Doubt
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

VISITORS = "kinder-gator"
QUIET = ("seated-talk", "cad60", "wmft")
# Near an F1 of 0.75, a false event lowers it by this share of what a miss does.
_FALSE_COST = 0.6
# An event while nobody gestures is worse than one for a gesture that looks alike.
_QUIET_WEIGHT = 4


@dataclass(frozen=True)
class Fold:
    """What one model leaves out: whole data sets, and perhaps a third of Kinder-Gator's people."""

    name: str
    sources: tuple[str, ...] = ()
    third: int | None = None

    def leaves_out(self, data: Path, take: Motion) -> bool:
        source = take.subject.partition("/")[0]
        if source != VISITORS or self.third is None:
            return source in self.sources
        people = (clip.subject for clip in as_published(data, VISITORS))
        return take.subject in folds(people)[self.third]

    def clips(self, data: Path) -> dict[str, list[Motion]]:
        """The scoring clips that this fold leaves out, by data set."""
        sources = self.sources if self.third is None else (*self.sources, VISITORS)
        return {
            source: [clip for clip in scoring_clips(data, source) if self.leaves_out(data, clip)]
            for source in sources
        }


# Several sets at a time, to keep the rebuild short.
FOLDS = (
    Fold("a", (VISITORS, "seated-talk", "intellirehab")),
    Fold("b", ("utd-mhad",), third=0),
    Fold("c", ("msr-action3d", "florence3d"), third=1),
    Fold("d", ("g3d", "cad60"), third=2),
    Fold("e", ("machete", "utkinect", "wmft")),
)


def clip_tally(events: Iterable[Event], truth: Sequence[Label], duration_s: float) -> Tally:
    """Tally the events of one clip.

    A clip is a hit if its label is among its events. Each other label is one false event.
    """
    surest = {e.label: e for e in sorted(events, key=lambda event: event.confidence)}
    if truth and truth[0].name == EITHER_SWIPE:
        name, other = sorted(SWIPES, key=lambda swipe: swipe not in surest)
        truth = [replace(truth[0], name=name), Doubt(other, 0, duration_s)]
    return match_events(list(surest.values()), truth, duration_s, min_iou=0)


class LeftOut:
    """One fold's model, and its scores on each data set that it left out."""

    def __init__(self, model: Model, scored: Mapping[str, Sequence[Scored]]) -> None:
        self.model, self.scored = model, scored
        self._tallies: dict[object, Tally] = {}

    @classmethod
    def of(cls, model: Model, clips: Mapping[str, Sequence[Motion]]) -> "LeftOut":
        return cls(
            model, {name: score_once(model, map(Labelled.of, clips[name])) for name in clips}
        )

    def tally(self, source: str, calibration: Head) -> Tally:
        """The outcome on one data set, with another head's thresholds."""
        key = source, calibration.gestures
        if key not in self._tallies:
            head = replace(self.model.heads[0], gestures=calibration.gestures, steepness_above=None)
            outcomes = [(s.outcome(Model.of(head)), s.labelled) for s in self.scored[source]]
            self._tallies[key] = Tally.pooled(
                clip_tally(outcome.events, clip.truth, clip.duration_s)
                for outcome, clip in outcomes
            )
        return self._tallies[key]


def calibrated_on(
    model: Model,
    left_out: Sequence[LeftOut],
    limits: tuple[float, float],
    without: Iterable[str] = (),
) -> Model:
    """Calibrate a model on the left-out data sets, except those in `without`.

    Those are the sets that it is to be scored on.
    """
    parts = [(fold, source) for fold in left_out for source in fold.scored if source not in without]
    quiet = [part for part in parts if part[1] in QUIET] * (_QUIET_WEIGHT - 1)

    def tallier(among: Sequence[tuple[LeftOut, str]]) -> Tallier:
        return lambda tried: Tally.pooled(fold.tally(source, tried) for fold, source in among)

    head = with_thresholds(model.heads[0], tallier(parts + quiet), limits, _FALSE_COST)
    return replace(model, heads=(with_confidences(head, tallier(parts)),))
