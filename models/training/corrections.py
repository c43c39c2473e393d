"""Learn where a model is wrong about a user's takes, so that teaching can overrule it there."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from kinesic.models.engine import RunningHeads
from kinesic.models.features.front_end import FrontEnd, Signals
from kinesic.models.heads.head import Gesture, Head
from kinesic.models.model import Model
from kinesic.models.spelling import spelled_as
from kinesic.models.takes.joining import join
from kinesic.models.takes.spans import actions_in, at_hops
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.slots import Slots
from kinesic.models.training.augmentation import Augmentation
from kinesic.models.training.fitter import FitSettings, Fitter
from kinesic.models.training.grades import WindowPlan
from kinesic.models.training.known_movements import SIGNALS, WINDOW_PARTS, KnownMovements
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.training_set import TrainingSet, training_streams
from kinesic.sensors.arrays import Bools, Floats
from kinesic.sensors.frames import BACKGROUND, Label
from kinesic.sensors.motion import Motion

# A score of this share of a label's threshold counts as nearly giving that label.
_NEAR_THRESHOLD_SHARE = 0.5
_LEAST_SHARE_OF_PERFORMANCES_MISTAKEN = 0.1
LONGEST_EVENT_DELAY_S = 0.4

_WINDOW_HOPS = 24
_GENTLE_VARIATION = TrainingSettings(
    manner_deg=6, speeds=(0.75, 1.35), performances=30, background_minutes=4, frozen_poses=0
)
_VETO_FIT = FitSettings(nodes=200, ridge=0.1)
_RECORDED_MISTAKES_WEIGHT, _AUGMENTED_MISTAKES_WEIGHT, _RIGHT_EVENTS_WEIGHT = 30.0, 15.0, 30.0
_COSINE_OF_SAME_MOVEMENT = 0.85


def mistaken_labels(base: Model, data: TrainingSet, count: int) -> set[tuple[str, str]]:
    """Each (gesture, label) for which the base often mistakes the gesture, or nearly does.

    It is tried on the first `count` streams.
    """
    performances, confusions = Counter[str](), Counter[tuple[str, str]]()
    for stream, signals in zip(data.streams[:count], data.signals, strict=False):
        if not actions_in(stream):
            continue
        near = _near_threshold(base, stream, {data.front_end: signals})
        for action in actions_in(stream):
            performances[action.name] += 1
            for index in np.flatnonzero(near[_during(stream, [action])].any(axis=0)):
                confusions[action.name, base.labels[index]] += 1
    return {
        (gesture, label)
        for (gesture, label), count in confusions.items()
        if label != gesture
        and count >= _LEAST_SHARE_OF_PERFORMANCES_MISTAKEN * performances[gesture]
    }


def fit_veto(
    model: Model, background: Sequence[Motion], takes: Sequence[Motion], known: KnownMovements
) -> Head | None:
    """Fit a veto head, which silences the model in movements like the background.

    Returns `None` if the model is silent there already. The user's `takes` and the prototypes show
    it what the labels really look like.
    """
    recorded = [at_hops(_marked_unwanted(motion, model)) for motion in background]
    wrong = np.zeros(len(model.labels), bool)
    for stream in recorded:
        wrong |= (_near_threshold(model, stream) & _unwanted(stream, model.labels)).any(axis=0)
    names = [model.labels[index] for index in np.flatnonzero(wrong)]
    if not names:
        return None

    real = [take for take in takes if take.label in names]
    real += [prototype_take(model, name) for name in names]
    settings = replace(_GENTLE_VARIATION, kinds=model.kinds)
    varied = Augmentation([*recorded, *real], settings).streams()
    streams = [*recorded, *training_streams(chain(real, varied), seed=0)]
    gestures = tuple(Gesture(name, model.kinds[name], _WINDOW_HOPS, _WINDOW_HOPS) for name in names)
    data = TrainingSet(streams, known.front_end, WindowPlan((_WINDOW_HOPS,), gestures))

    near = np.concatenate([_near_threshold(model, stream)[:, wrong] for stream in streams])
    unwanted = np.concatenate([_unwanted(stream, names) for stream in streams])
    mistakes = near & unwanted
    rightly = near & np.concatenate([_performed(stream, names) for stream in streams])
    is_recorded = data.for_each_window([index < len(recorded) for index in range(len(streams))])
    weights = _RECORDED_MISTAKES_WEIGHT * _balanced_weights(mistakes & is_recorded[:, None])
    weights += _AUGMENTED_MISTAKES_WEIGHT * _balanced_weights(mistakes & ~is_recorded[:, None])
    weights += _RIGHT_EVENTS_WEIGHT * _balanced_weights(rightly)

    numbers = np.flatnonzero(weights)
    # In a window with a mistake, veto every unwanted label, and not only the mistaken one.
    targets = (mistakes.any(axis=1, keepdims=True) & unwanted)[numbers]
    examples = known.examples(data, numbers, targets.astype(np.float32), weights[numbers])
    others = known.unlike([examples.points[targets.any(axis=1)]], _COSINE_OF_SAME_MOVEMENT)
    elm, svm = Fitter(known.embedding, examples, _VETO_FIT, others).fit(len(names))
    return Head(known.front_end, gestures, (_WINDOW_HOPS,), SIGNALS, WINDOW_PARTS, elm, svm, "veto")


def _marked_unwanted(background: Motion, model: Model) -> Motion:
    """Label a take of background from start to end, unless it has labels already."""
    first_s, last_s = background.times_s[[0, -1]].tolist()
    whole = Label(BACKGROUND, first_s, last_s, role="unwanted")
    marks = tuple(replace(x, name=spelled_as(x.name, model.labels)) for x in background.labels)
    return replace(background, labels=marks or (whole,), subject="background/")


def prototype_take(model: Model, name: str) -> Motion:
    """A label's prototype as a take, with a moment of stillness at each end."""
    clip = Motion.clip(model.prototypes[name], RATE_HZ, name, "prototype/")
    return join([clip], [0.5, 0.5])


def _near_threshold(
    model: Model, stream: Motion, measured: Mapping[FrontEnd, Signals] = {}
) -> Bools:
    """A mask `(hops, labels)` of where the model gives each label, or comes near to it.

    `measured` has any of the stream's signals that are known already.
    """
    signals = {}
    for front_end in {head.front_end for head in model.heads}:
        of_stream = measured.get(front_end) or front_end.signals(stream)
        signals[front_end] = {name: x[None].astype(np.float32) for name, x in of_stream.items()}
    slots = Slots(len(stream.times_s))
    heads = RunningHeads(model, slots)
    by_head = heads.step(slots.step([0], slots.most_hops), signals, detailed=False)
    near = np.zeros((len(stream.times_s), len(model.labels)), bool)
    for head, hops in zip(model.announcers, by_head, strict=True):
        scores = np.array([hop.best for hop in hops])
        columns = [model.labels.index(label) for label in head.labels]
        near[:, columns] |= scores >= [_NEAR_THRESHOLD_SHARE * g.threshold for g in head.gestures]
    return near


def _during(stream: Motion, labels: Sequence[Label]) -> Bools:
    """The hops at which an event could be about one of these stretches."""
    during = np.zeros(len(stream.times_s), bool)
    for label in labels:
        last_s = label.end_s + LONGEST_EVENT_DELAY_S
        during |= (stream.times_s >= label.start_s) & (stream.times_s <= last_s)
    return during


def _performed(stream: Motion, names: Sequence[str]) -> Bools:
    """A mask `(hops, labels)` of where each label's action is really performed."""
    actions = actions_in(stream)
    return np.column_stack([_during(stream, [x for x in actions if x.name == n]) for n in names])


def _unwanted(stream: Motion, names: Sequence[str]) -> Bools:
    """A mask `(hops, labels)` of where the user has marked each label as false."""
    marks = [label for label in stream.labels if label.role == "unwanted"]
    by_name = ([mark for mark in marks if mark.name in (BACKGROUND, name)] for name in names)
    return np.column_stack([_during(stream, its_marks) for its_marks in by_name])


def _balanced_weights(marked: Bools) -> Floats:
    """Weigh each window by its marks `(windows, labels)`, so that each label weighs 1 in all."""
    return np.asarray((marked / np.maximum(marked.sum(axis=0), 1)).sum(axis=1))
