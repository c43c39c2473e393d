"""The steps that follow fitting, whether a head has learned from thousands of takes or three."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from kinesic.models.evaluation.events import Labelled
from kinesic.models.evaluation.splits import folds
from kinesic.models.evaluation.streams import Scored, score_once
from kinesic.models.heads.head import Head
from kinesic.models.model import Model
from kinesic.models.progress import Progress
from kinesic.models.takes.joining import join
from kinesic.models.takes.spans import actions_in
from kinesic.models.training.phase_fitter import fit_phases
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.training_set import TrainingSet
from kinesic.sensors.motion import Motion

_IDLE_S = 0.5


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
) -> list[Trial]:
    """Leave out each fold of subjects in turn, and score their takes. `whole` has seen them all."""
    trials = []
    for done, left_out in enumerate(folds(take.subject for take in takes)[: settings.tried_folds]):
        progress("Checking on left-out takes", done / settings.tried_folds)
        seen = [take for take in takes if take.subject not in left_out]
        learned = {action.name for take in seen for action in actions_in(take)}
        unseen = [take for take in takes if take.subject in left_out]
        # A gesture's only take cannot be left out, but can still show what it is mistaken for.
        lone = [t for t in unseen if actions_in(t) and learned.isdisjoint(x.name for x in t.labels)]
        if learned and (others := [take for take in unseen if take not in lone]):
            trials += _trials(fit_without(left_out), others, learned)
        trials += _trials(whole, lone, learned)
    return trials


def _trials(head: Head, takes: Sequence[Motion], learned: set[str]) -> list[Trial]:
    padded = [Labelled.of(replace(join([take], [_IDLE_S] * 2), name=take.name)) for take in takes]
    return [Trial(scored, learned) for scored in score_once(Model.of(head), padded)]


def completed(
    head: Head, data: TrainingSet, takes: Sequence[Motion], settings: TrainingSettings
) -> Head:
    """A calibrated head with its network for `progress`, and with prototypes from these takes."""
    shown = prototypes(takes, Model.of(head), settings.prototype_margin_s)
    return replace(head, phases=fit_phases(data, settings.phase_steps), prototypes=shown)
