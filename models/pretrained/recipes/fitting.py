"""What the recipes share: training and calibrating a head, key postures, and a model's card."""

from collections.abc import Iterable, Sequence

import numpy as np

from kinesic.models.evaluation.events import Tally
from kinesic.models.features.front_end import RunningFeatures
from kinesic.models.features.srpsfa import KeyPostures, fit_key_postures, fit_projection
from kinesic.models.heads.head import Card, Head
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.calibration import with_confidences, with_thresholds
from kinesic.models.takes.public_sets import PUBLIC_SETS
from kinesic.models.tracking.pose import RATE_HZ, in_one_step
from kinesic.models.tracking.slots import Slots
from kinesic.models.training.fitter import FitSettings
from kinesic.models.training.head_training import HeadTraining
from kinesic.models.training.known_movements import KnownMovements
from kinesic.models.training.report import left_out_trials
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import silent

# For hundreds of takes by many people.
MANY_TAKES = TrainingSettings(
    manner_deg=8,
    speeds=(0.7, 1.5),
    performances=120,
    background_minutes=30,
    frozen_poses=300,
    label_draw=(1000, 150.0),
    background_draw=(20_000, 3000.0),
    fit=FitSettings(nodes=700, svm_windows=15_000),
    phase_steps=3000,
    tried_folds=1,
)
# The people who are left out were filmed in the same room, doing the same things, so calibration
# cannot see what another room or an unknown gesture costs. This range allows for that.
_THRESHOLDS = (0.5, 0.6)
_MIN_IOU = 0.25


def calibrated_head(
    takes: Sequence[Motion],
    settings: TrainingSettings,
    known: KnownMovements,
    typical: Sequence[Motion] = (),
) -> Head:
    """Train a head as teaching does, and calibrate it on people who are left out.

    Its prototypes come from the `typical` takes, or else from all.
    """
    training = HeadTraining(takes, settings, known)
    head = training.head()
    trials = left_out_trials(takes, head, training.head, settings, silent)

    def tally(tried: Head) -> Tally:
        outcomes = (trial.scored.outcome(Model.of(tried)) for trial in trials)
        return Tally.pooled(outcome.tally(_MIN_IOU) for outcome in outcomes)

    head = with_confidences(with_thresholds(head, tally, _THRESHOLDS), tally)
    return training.completed(head, typical or takes)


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
