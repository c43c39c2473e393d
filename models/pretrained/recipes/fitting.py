"""Train a front end with no encoder, and a head, from thousands of takes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.evaluation.events import Tally
from kinesic.models.features.front_end import FrontEnd, RunningFeatures
from kinesic.models.features.srpsfa import KeyPostures, fit_key_postures, fit_projection
from kinesic.models.heads.head import Card, Head
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.calibration import with_confidences, with_thresholds
from kinesic.models.pretrained.recipes.head_fitter import HeadFitter, RecipeSettings
from kinesic.models.progress import silent
from kinesic.models.takes.public_sets import PUBLIC_SETS
from kinesic.models.tracking.pose import RATE_HZ, in_one_step
from kinesic.models.tracking.slots import Slots
from kinesic.models.training.augmentation import Augmentation
from kinesic.models.training.grades import plan_windows
from kinesic.models.training.phase_fitter import fit_phases
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.report import left_out_trials
from kinesic.models.training.training_set import TrainingSet, training_streams
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

_MIN_IOU = 0.25
# Key postures are learned from this many streams, and from this many hops of each.
_POSTURE_STREAMS, _POSTURE_HOPS = 75, 100


def train(takes: Sequence[Motion], name: str, settings: RecipeSettings) -> Model:
    """Train a one-head model from unbroken clips or recordings. Unlabelled time is background."""
    streams = list(training_streams(Augmentation(takes, settings).streams(), settings.seed))
    plan = plan_windows([label for stream in streams for label in stream.labels], settings)
    beginnings = [stream.joints[:_POSTURE_HOPS] for stream in streams[:_POSTURE_STREAMS]]
    front_end = FrontEnd(key_postures(beginnings, settings.postures), None)
    data = TrainingSet(streams, front_end, plan)
    fitter = HeadFitter(data, settings)
    head = fitter.fit((), settings.windows, settings.hidden)

    def smaller_head(left_out: Collection[str]) -> Head:
        return fitter.fit(left_out, settings.windows // 3, settings.hidden // 2)

    def tally(tried: Head) -> Tally:
        outcomes = (trial.scored.outcome(Model.of(tried)) for trial in trials)
        return Tally.pooled(outcome.tally(_MIN_IOU) for outcome in outcomes)

    trials = left_out_trials(takes, head, smaller_head, settings, silent)
    head = with_confidences(with_thresholds(head, tally, settings.thresholds), tally)
    shown = prototypes(takes, head, settings.prototype_margin_s)
    phases = fit_phases(data, settings.phase_steps)
    about = card(takes, settings.description, settings.seed)
    return Model(name, (replace(head, phases=phases, prototypes=shown, card=about),))


def key_postures(sequences: Iterable[Floats], count: int) -> KeyPostures:
    """Learn srpSFA's projection and key postures from sequences of joints at the hop rate."""
    terms = []
    for joints in sequences:
        slots, motion = Slots(len(joints)), Motion(np.arange(len(joints)) / RATE_HZ, joints)
        terms.append(RunningFeatures(slots).step(*in_one_step(motion, slots))[1][0])
    return fit_key_postures(np.concatenate(terms), fit_projection(terms), count, softness=1.0)


def card(takes: Sequence[Motion], description: str, seed: int) -> Card:
    subjects = {take.subject for take in takes}
    used = {subject.partition("/")[0] for subject in subjects}
    credits = tuple(source.credit for name, source in PUBLIC_SETS.items() if name in used)
    return Card(description, credits, len(subjects), seed)
