"""Cross-validation of `everyday`: models that each lack some data sets, scored on those sets.

These calibrate the shipped model, and give its published figures.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kinesic.models.evaluation.events import Event, Labelled, Tally, match_events
from kinesic.models.evaluation.splits import folds
from kinesic.models.evaluation.streams import score_once
from kinesic.models.heads.head import DEFAULT_SENSITIVITY, Head
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.calibration import with_confidences, with_thresholds
from kinesic.models.pretrained.recipes.classes import (
    EITHER_SWIPE,
    ORDINARY,
    SLIDES,
    VISITORS,
    source_of,
)
from kinesic.models.pretrained.recipes.definitions import SWIPES
from kinesic.models.pretrained.recipes.everyday_takes import scoring_clips
from kinesic.models.takes.public_sets import as_published
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

SETS_LEFT_OUT_IN_THIRDS = (VISITORS, SLIDES)


@dataclass(frozen=True)
class Fold:
    """What one model leaves out: whole data sets, and perhaps a third of the people of two more."""

    name: str
    sources: tuple[str, ...] = ()
    third: int | None = None

    def leaves_out(self, data: Path, take: Motion) -> bool:
        source = source_of(take)
        if source not in SETS_LEFT_OUT_IN_THIRDS or self.third is None:
            return source in self.sources
        return team(take) in folds({*map(team, as_published(data, source))})[self.third]

    def clips(self, data: Path) -> dict[str, list[Motion]]:
        """The scoring clips that this fold leaves out, by data set."""
        sources = self.sources if self.third is None else (*self.sources, *SETS_LEFT_OUT_IN_THIRDS)
        return {
            source: [clip for clip in scoring_clips(data, source) if self.leaves_out(data, clip)]
            for source in sources
        }


def team(take: Motion) -> str:
    """A take's subject, without the `p1` or `p2` that tells a slideshow team's members apart."""
    return re.sub(r"(?<=\d)p\d$", "", take.subject)


# Several sets at a time, to keep the rebuild short.
FOLDS = (
    Fold("a", (*SETS_LEFT_OUT_IN_THIRDS, "seated-talk", "intellirehab", "storytelling")),
    Fold("b", ("utd-mhad", "taboo"), third=0),
    Fold("c", ("msr-action3d", "florence3d", "reactidle"), third=1),
    Fold("d", ("g3d", "cad60"), third=2),
    Fold("e", ("machete", "utkinect", "wmft", "imu-arm")),
)


def clip_tally(events: Iterable[Event], clip: Motion) -> Tally:
    """Tally the events of one scoring clip.

    In ordinary movement and in `slideshow`'s recordings, every event counts. Any other clip is a
    hit if its label is among its events, and each other label is one false event.
    """
    truth = clip.labels
    if source_of(clip) not in (*ORDINARY, SLIDES):
        surest = {e.label: e for e in sorted(events, key=lambda event: event.confidence)}
        events = surest.values()
        if truth and truth[0].name == EITHER_SWIPE:
            name, other = sorted(SWIPES, key=lambda swipe: swipe not in surest)
            truth = replace(truth[0], name=name), Label(other, 0, clip.duration_s, role="doubt")
    return match_events(list(events), truth, clip.duration_s, min_iou=0)


class LeftOut:
    """One fold's model, and its scores on each data set that it left out."""

    def __init__(self, model: Model, clips: Mapping[str, Sequence[Motion]]) -> None:
        self._head, self.clips = model.heads[0], clips
        self._scored = {name: score_once(model, map(Labelled.of, clips[name])) for name in clips}
        self._tallies: dict[object, Tally] = {}

    def tally(
        self, source: str, calibration: Head, sensitivity: float = DEFAULT_SENSITIVITY
    ) -> Tally:
        """The outcome on one data set, with another head's thresholds and confidences."""
        key = source, calibration.gestures, sensitivity
        if key not in self._tallies:
            model = Model.of(replace(calibration, prototypes=self._head.prototypes))
            events = (scored.outcome(model, sensitivity).events for scored in self._scored[source])
            self._tallies[key] = Tally.pooled(map(clip_tally, events, self.clips[source]))
        return self._tallies[key]


def calibrated_on(
    model: Model, left_out: Sequence[LeftOut], without: Collection[str] = ()
) -> Model:
    """Calibrate a model on the left-out data sets, except those that it is to be scored on."""
    parts = [(fold, source) for fold in left_out for source in fold.clips if source not in without]

    def in_ordinary_movement(candidate: Head) -> Tally:
        return Tally.pooled(fold.tally(name, candidate) for fold, name in parts if name in ORDINARY)

    def with_weak_events(candidate: Head) -> Tally:
        return Tally.pooled(fold.tally(name, candidate, sensitivity=1) for fold, name in parts)

    head = with_thresholds(model.heads[0], in_ordinary_movement)
    return replace(model, heads=(with_confidences(head, with_weak_events),))
