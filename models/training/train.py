"""Train a model from labelled motion, start to finish, whether the takes are thousands or three."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kinesic.models.evaluation.bulk import Scored, score_in_bulk
from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.splits import folds
from kinesic.models.model import Card, Model
from kinesic.models.progress import Progress, part_of, silent
from kinesic.models.takes.joining import join
from kinesic.models.takes.labels import actions_in
from kinesic.models.training.calibration import calibrated
from kinesic.models.training.fitting import Material
from kinesic.models.training.known_movements import KnownMovements
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.motion import Motion

_IDLE_S = 0.5
_MIN_IOU = 0.25


class Trial(NamedTuple):
    """A take as scored by a model without it, and the labels of which that model saw others."""

    scored: Scored
    known: set[str]


def train(
    takes: Sequence[Motion],
    name: str,
    settings: TrainingSettings,
    progress: Progress = silent,
    extra: Sequence[Motion] = (),
    known: KnownMovements | None = None,
) -> tuple[Model, list[Trial]]:
    """Takes are unbroken clips or recordings. Whatever no label covers is background.

    Some subjects are first left out, to try the model on them. `extra` motion is only learned from,
    and shows how to do a label that no take has. `known` movements make up for few takes.
    """
    subjects = {take.subject for take in takes}
    tried = folds(subjects)[: settings.tried_folds]
    steps = len(tried) + 2
    material = Material([*takes, *extra], name, settings, part_of(progress, 0, steps), known)
    model = material.fit(settings, (), part_of(progress, 1, steps))

    trials = []
    quick = replace(settings, windows=settings.windows // 3, hidden=settings.hidden // 2)
    for step, left_out in enumerate(tried, start=2):
        progress("Checking on left-out takes", step / steps)
        learned = {
            a.name for take in takes if take.subject not in left_out for a in actions_in(take)
        }
        unseen = [take for take in takes if take.subject in left_out]
        # A gesture's only take cannot be left out, but can still show what it is mistaken for.
        lone = [t for t in unseen if actions_in(t) and learned.isdisjoint(x.name for x in t.labels)]
        if learned and (others := [take for take in unseen if take not in lone]):
            trials += _trials(material.fit(quick, left_out), others, learned)
        if lone:
            trials += _trials(model, lone, learned)

    def tally(tried: Model) -> Tally:
        return Tally.pooled(trial.scored.outcome(tried).tally(_MIN_IOU) for trial in trials)

    model = calibrated(model, tally, settings.thresholds)
    model = material.with_phases(model, settings.phase_steps)
    card = Card(people=len(subjects), seed=settings.seed)
    real = {action.name for take in takes for action in actions_in(take)}
    stand_ins = [take for take in extra if any(a.name not in real for a in actions_in(take))]
    shown = prototypes([*takes, *stand_ins], model, settings.prototype_margin_s)
    return replace(model.with_metadata(card=card), prototypes=shown), trials


def _trials(model: Model, takes: Sequence[Motion], known: set[str]) -> list[Trial]:
    padded = [replace(join([take], [_IDLE_S] * 2), name=take.name) for take in takes]
    return [Trial(scored, known) for scored in score_in_bulk(model, [*map(Labelled.of, padded)])]
