"""Train a front end and a head from thousands of takes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.evaluation.events import Tally
from kinesic.models.features.front_end import FrontEnd, RunningFeatures
from kinesic.models.features.srpsfa import KeyPostures, fit_key_postures, fit_projection
from kinesic.models.heads.head import Card, Head
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.calibration import calibrated
from kinesic.models.pretrained.recipes.head_fitter import HeadFitter, RecipeSettings
from kinesic.models.progress import silent
from kinesic.models.takes.public_sets import PUBLIC_SETS
from kinesic.models.takes.spans import actions_in
from kinesic.models.tracking.pose import in_one_step
from kinesic.models.tracking.slots import Slots
from kinesic.models.training.augmentation import Augmentation
from kinesic.models.training.grades import plan_windows
from kinesic.models.training.phase_fitter import fit_phases
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.report import left_out_trials
from kinesic.models.training.training_set import TrainingSet, training_streams
from kinesic.sensors.motion import Motion

_MIN_IOU = 0.25
# Key postures are learned from this many streams, and from this many hops of each.
_POSTURE_STREAMS, _POSTURE_HOPS = 75, 100


def train(
    takes: Sequence[Motion], name: str, settings: RecipeSettings, drawn: Sequence[Motion] = ()
) -> Model:
    """Train a one-head model from unbroken clips or recordings. Unlabelled time is background.

    `drawn` motion is only learned from, and shows how to do a label that no take has.
    """
    motions = Augmentation([*takes, *drawn], settings, settings.variation).streams()
    streams = list(training_streams(motions, settings.seed))
    plan = plan_windows([label for stream in streams for label in stream.labels], settings)
    front_end = FrontEnd(_key_postures(streams, settings.postures), None)
    if settings.encoder:
        from kinesic.models.pretrained.recipes.encoder_fitter import fit_encoder

        encoder = fit_encoder(
            TrainingSet(streams, front_end, plan), settings.encoder, settings.seed
        )
        front_end = replace(front_end, encoder=encoder)
    data = TrainingSet(streams, front_end, plan)
    fitter = HeadFitter(data, settings)
    head = fitter.fit((), settings.windows, settings.hidden)

    def smaller_head(left_out: Collection[str]) -> Head:
        return fitter.fit(left_out, settings.windows // 3, settings.hidden // 2)

    def tally(tried: Head) -> Tally:
        outcomes = (trial.scored.outcome(Model.of(tried)) for trial in trials)
        return Tally.pooled(outcome.tally(_MIN_IOU) for outcome in outcomes)

    trials = left_out_trials(takes, head, smaller_head, settings, silent)
    real = {action.name for take in takes for action in actions_in(take)}
    stand_ins = [take for take in drawn if any(a.name not in real for a in actions_in(take))]
    head = calibrated(head, tally, settings.thresholds)
    shown = prototypes([*takes, *stand_ins], head, settings.prototype_margin_s)
    phases = fit_phases(data, settings.phase_steps)
    return Model(
        name, (replace(head, phases=phases, prototypes=shown, card=_card(takes, settings)),)
    )


def _key_postures(streams: Sequence[Motion], count: int) -> KeyPostures:
    slots = Slots(_POSTURE_HOPS)
    features = RunningFeatures(slots)
    beginnings = (replace(s, joints=s.joints[:_POSTURE_HOPS]) for s in streams[:_POSTURE_STREAMS])
    terms = [features.step(*in_one_step(motion, slots))[1][0] for motion in beginnings]
    return fit_key_postures(np.concatenate(terms), fit_projection(terms), count, softness=1.0)


def _card(takes: Sequence[Motion], settings: RecipeSettings) -> Card:
    subjects = {take.subject for take in takes}
    used = {subject.partition("/")[0] for subject in subjects}
    credits = tuple(source.credit for name, source in PUBLIC_SETS.items() if name in used)
    return Card(settings.description, credits, len(subjects), settings.seed)
