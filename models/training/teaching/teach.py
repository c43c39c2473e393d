"""From a folder of takes to a model and a report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.evaluation.splits import FOLDS
from kinesic.models.model import Card, Kind, Model
from kinesic.models.progress import Progress, silent
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.labels import actions_in
from kinesic.models.training.settings import TrainingSettings, Variety
from kinesic.models.training.teaching.background import load_background
from kinesic.models.training.teaching.lookalikes import Lookalikes
from kinesic.models.training.teaching.report import Report, assess
from kinesic.models.training.teaching.segmentation import Segmented, prepare
from kinesic.models.training.train import train
from kinesic.sensors.motion import Motion

SETTINGS = TrainingSettings(
    variety=Variety(manner_deg=12),
    performances=50,
    background_minutes=20,
    windows=21_000,
    projected=96,
    hidden=600,
    tried_folds=FOLDS,
    # A few takes cannot calibrate a model, so it gets what suited many teachers.
    thresholds=(0.33, 0.33),
)
_MOST_TAKES_TO_COMPARE = 3


def teach(
    folder: Folder,
    name: str,
    kinds: Mapping[str, Kind],
    progress: Progress = silent,
    background: Sequence[Motion] | None = None,
) -> tuple[Model, Report]:
    """`background` is the shipped one unless given. The folder's own is always used as well."""
    segmented = prepare(folder, kinds)
    ordinary = _unlike_the_lessons(
        load_background() if background is None else background, segmented
    )
    # The user's own background is what their room is really like, so it counts several times.
    own = [replace(motion, subject="background/") for motion in folder.background] * 4
    settings = replace(SETTINGS, kinds=segmented.kinds, held=segmented.held)
    model, trials = train(segmented.takes, name, settings, progress, [*ordinary, *own])
    report = replace(assess(model, trials), empty_takes=segmented.empty, notes=folder.notes)
    card = Card(description=f"Taught from {len(segmented.takes)} takes.", seed=settings.seed)
    return model.with_metadata(card=card), report


def _unlike_the_lessons(background: Sequence[Motion], segmented: Segmented) -> list[Motion]:
    lookalikes, alike = Lookalikes(background), np.zeros(len(background), dtype=bool)
    actions = [take.clip_of(label) for take in segmented.takes for label in actions_in(take)]
    for name in {action.label for action in actions}:
        own = [action for action in actions if action.label == name and len(action.times_s) > 1]
        for action in own[:_MOST_TAKES_TO_COMPARE]:
            alike |= lookalikes.of(action)
    return [motion for motion, aside in zip(background, alike, strict=True) if not aside]
