"""Choose window lengths from how long the actions take."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kinesic.models.model import MAX_WINDOW_FRAMES, Gesture
from kinesic.models.takes.labels import true_actions
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.frames import Label

_MOST_LENGTHS = 11
SHORTEST_WINDOW_FRAMES = 8
_SUSTAINED_FRAMES = (12, 20)
_HOLD_S = {"counted": 0.2, "sustained": 0.33}


def plan_windows(
    labels: Sequence[Label], settings: TrainingSettings, beginnings: bool = False
) -> tuple[tuple[int, ...], tuple[Gesture, ...]]:
    """Window lengths that cover how long the actions take, and the ones that suit each label.

    With `beginnings`, they also cover an action that has only just begun.
    """
    durations = defaultdict(list)
    for label in true_actions(labels):
        durations[label.name].append((label.end_s - label.start_s) * RATE_HZ)
    kinds = {name: settings.kinds.get(name, "counted") for name in sorted(durations)}
    spans = {
        name: np.clip(
            _SUSTAINED_FRAMES if kind == "sustained" else np.percentile(durations[name], [1, 99.7]),
            SHORTEST_WINDOW_FRAMES,
            MAX_WINDOW_FRAMES,
        )
        for name, kind in kinds.items()
    }
    least, most = np.min(list(spans.values())), np.max(list(spans.values()))
    least = SHORTEST_WINDOW_FRAMES if beginnings else least
    steps = np.log(most / least) / np.log(settings.length_ratio)
    count = min(_MOST_LENGTHS, 1 + int(np.ceil(steps)))
    lengths = np.unique(np.geomspace(least, most, count).round().astype(int))
    gestures = []
    for name, span in spans.items():
        shortest, longest = lengths[np.abs(np.log(lengths / span[:, None])).argmin(axis=1)].tolist()
        kind = kinds[name]
        gesture = Gesture(
            name=name, kind=kind, shortest=shortest, longest=longest, hold_s=_HOLD_S[kind]
        )
        gestures.append(gesture.model_copy(update=settings.gestures.get(name)))
    return tuple(lengths.tolist()), tuple(gestures)
