"""Try a head on takes that it never saw."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kinesic.models.evaluation.events import Labelled
from kinesic.models.evaluation.splits import folds
from kinesic.models.evaluation.streams import Scored, score_once
from kinesic.models.heads.head import Head
from kinesic.models.model import Model
from kinesic.models.takes.joining import join
from kinesic.models.takes.spans import actions_in, at_hops
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import Progress, equal_portion, reporting

_STILL_AFTER_TAKE_S = 0.5


class Trial(NamedTuple):
    """A take as scored by a head that never saw it, and the labels which that head had learned."""

    scored: Scored
    learned: set[str]


def left_out_trials(
    takes: Sequence[Motion],
    whole: Head,
    fit_without: Callable[[Collection[str]], Head],
    settings: TrainingSettings,
    progress: Progress,
    beneath: Sequence[Head] = (),
) -> list[Trial]:
    """Leave out each fold of subjects in turn, and score their takes. `whole` has seen them all.

    Each head is tried on top of those `beneath`, as it is to be served.
    """
    trials, tried = [], folds(take.subject for take in takes)[: settings.tried_folds]
    for done, left_out in enumerate(tried):
        of_fold = equal_portion(progress, done, len(tried))
        seen = [take for take in takes if take.subject not in left_out]
        learned = {action.name for take in seen for action in actions_in(take)}
        unseen = [take for take in takes if take.subject in left_out]
        # A gesture's only take cannot be left out, but can still show what it is mistaken for.
        lone = [t for t in unseen if actions_in(t) and learned.isdisjoint(x.name for x in t.labels)]
        scored = []
        if learned and (others := [take for take in unseen if take not in lone]):
            model = Model("", (*beneath, fit_without(left_out)))
            scored = scored_takes(model, reporting(others, "Checking how well it learned", of_fold))
        scored += scored_takes(Model("", (*beneath, whole)), lone)
        trials += [Trial(take, learned) for take in scored]
    return trials


def scored_takes(model: Model, takes: Iterable[Motion]) -> list[Scored]:
    """Score takes, each with a moment of stillness added, in which a late event can come."""
    padded = (replace(join([take], [0, _STILL_AFTER_TAKE_S]), name=take.name) for take in takes)
    return score_once(model, map(Labelled.of, map(at_hops, padded)))
