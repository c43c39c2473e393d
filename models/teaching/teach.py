"""From a folder of takes to a model and a report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.model import Card, Kind, Model
from kinesic.models.teaching.background import load_background
from kinesic.models.teaching.lessons import Lessons, prepare
from kinesic.models.teaching.report import Report, assess
from kinesic.models.teaching.resemblance import Lookalikes
from kinesic.models.training.fitting import Material
from kinesic.models.training.folder import Folder
from kinesic.models.training.joining import join
from kinesic.models.training.prototypes import prototypes
from kinesic.models.training.settings import Progress, TrainingSettings, Variety, part_of, silent
from kinesic.models.training.takes import actions_in, unbroken_pieces
from kinesic.models.training.trial import ScoredStream, score_streams
from kinesic.sensors.motion import Motion

SETTINGS = TrainingSettings(
    variety=Variety(manner_deg=12),
    performances=50,
    background_minutes=20,
    windows=21_000,
    projected=96,
    hidden=600,
)
# A few takes cannot calibrate a model, so it gets what suited many teachers.
THRESHOLD = 0.33
_MOST_TAKES_TO_COMPARE = 3


def teach(
    folder: Folder,
    name: str,
    kinds: Mapping[str, Kind],
    progress: Progress = silent,
    background: Sequence[Motion] | None = None,
) -> tuple[Model, Report]:
    """`background` is the shipped one unless given. The folder's own is always used as well."""
    lessons = prepare(folder, kinds)
    ordinary = _unlike_the_lessons(load_background() if background is None else background, lessons)
    own = [replace(p, subject="background/") for m in folder.background for p in unbroken_pieces(m)]
    settings = replace(SETTINGS, kinds=lessons.kinds, held=lessons.held)

    progress("Rehearsing", 0.0)
    # The user's own background is what their room is really like, so it counts several times.
    material = Material([*lessons.takes, *ordinary, *own * 4], name, settings)
    model = _with_threshold(material.fit(settings, (), part_of(progress, 1, 3)))
    report = assess(model, _left_out(material, model, lessons, settings, progress))
    report.empty_takes, report.notes = lessons.empty, folder.notes

    card = Card(description=f"Taught from {len(lessons.takes)} takes.", seed=settings.seed)
    return replace(
        model.with_metadata(card=card), prototypes=prototypes(lessons.takes, model)
    ), report


def _unlike_the_lessons(background: Sequence[Motion], lessons: Lessons) -> list[Motion]:
    lookalikes, alike = Lookalikes(background), np.zeros(len(background), dtype=bool)
    actions = [take.clip_of(label) for take in lessons.takes for label in actions_in(take)]
    for name in {action.label for action in actions}:
        own = [action for action in actions if action.label == name and len(action.times_s) > 1]
        for action in own[:_MOST_TAKES_TO_COMPARE]:
            alike |= lookalikes.of(action)
    return [motion for motion, aside in zip(background, alike, strict=True) if not aside]


def _with_threshold(model: Model) -> Model:
    gestures = (g.model_copy(update={"threshold": THRESHOLD}) for g in model.metadata.gestures)
    return model.with_metadata(gestures=tuple(gestures))


def _left_out(
    material: Material,
    model: Model,
    lessons: Lessons,
    settings: TrainingSettings,
    progress: Progress,
) -> list[tuple[ScoredStream, set[str]]]:
    """Each take as scored by a smaller model without it, and the labels that this model knew."""
    quick = replace(settings, windows=settings.windows // 3, hidden=settings.hidden // 2)
    folds, scored = sorted({take.subject for take in lessons.takes}), []
    for done, fold in enumerate(folds):
        progress("Checking on left-out takes", (2 + done / len(folds)) / 3)
        known = {a.name for t in lessons.takes if t.subject != fold for a in actions_in(t)}
        takes = [
            replace(join([t], [0.5, 0.5]), name=t.name) for t in lessons.takes if t.subject == fold
        ]
        checkable = [take for take in takes if known & {a.name for a in actions_in(take)}]
        lone = [take for take in takes if take not in checkable]
        if checkable:
            scored += [(s, known) for s in score_streams(material.fit(quick, [fold]), checkable)]
        if lone:
            scored += [(stream, known) for stream in score_streams(model, lone)]
    return scored
