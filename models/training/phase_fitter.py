"""Learn how far through a counted action each frame is."""

from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPClassifier

from kinesic.models.features.affine import Affine
from kinesic.models.heads.phases import PHASES, PhaseNetwork
from kinesic.models.takes.spans import true_actions
from kinesic.models.training.known_movements import SIGNALS
from kinesic.models.training.training_set import TrainingSet
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import Progress, reporting

_MOST_SAMPLES, _SAMPLES_PER_STEP = 400_000, 140
_HIDDEN_NODES, _BATCH_SIZE, _STEPS_PER_ROUND = 128, 256, 20
_DROPOUT = 0.1


def fit_phases(data: TrainingSet, steps: int, progress: Progress) -> PhaseNetwork | None:
    """Train the network that estimates counted actions' phases. `None` if no label is counted."""
    labels = tuple(gesture.name for gesture in data.plan.gestures if gesture.kind == "counted")
    if not labels:
        return None
    rng, no_action = np.random.default_rng(0), len(labels) * PHASES
    rows, classes = _sample_hops(data, labels, min(_SAMPLES_PER_STEP * steps, _MOST_SAMPLES), rng)
    mean, scale = rows.mean(axis=0), 1 / (rows.std(axis=0) + 0.05)
    rows = (rows - mean) * scale / np.float32(1 - _DROPOUT)
    acting, idle = np.flatnonzero(classes < no_action), np.flatnonzero(classes == no_action)
    network = MLPClassifier(
        (_HIDDEN_NODES,), batch_size=_BATCH_SIZE, learning_rate_init=3e-3, random_state=0
    )
    rounds, average = steps // _STEPS_PER_ROUND, []
    for number in reporting(range(rounds), "Learning each gesture's course", progress):
        half = _BATCH_SIZE * _STEPS_PER_ROUND // 2
        chosen = np.append(rng.choice(acting, half), rng.choice(idle, half))
        batch = rows[chosen] * (rng.random((len(chosen), len(mean)), np.float32) > _DROPOUT)
        network.partial_fit(batch, classes[chosen], classes=np.arange(no_action + 1))
        if number >= 0.75 * rounds:  # The mean of the last weights is steadier than any of them.
            average.append([array.copy() for array in (*network.coefs_, *network.intercepts_)])
    first, second, first_offsets, offsets = (np.mean(x, axis=0) for x in zip(*average, strict=True))
    first = scale[:, None] * first
    hidden = Affine(first, first_offsets - mean @ first)
    return PhaseNetwork(labels, SIGNALS, hidden, Affine(second, offsets))


def _sample_hops(
    data: TrainingSet, labels: Sequence[str], frames: int, rng: np.random.Generator
) -> tuple[Floats, Ints]:
    share, rows, classes = frames / sum(len(s.times_s) for s in data.streams), [], []
    for stream, signals in zip(data.streams, data.signals, strict=True):
        truth = _phase_classes(stream, labels)
        chance = share * np.where(truth < len(labels) * PHASES, 2, 0.7)
        kept = (truth >= 0) & (rng.random(len(truth)) < chance)
        rows.append(np.hstack([signals[name][kept] for name in SIGNALS], dtype=np.float32))
        classes.append(truth[kept])
    return np.concatenate(rows), np.concatenate(classes)


def _phase_classes(stream: Motion, labels: Sequence[str]) -> Ints:
    """The network's class for each hop, and −1 where it is doubtful."""
    times_s = stream.times_s
    classes = np.full(len(times_s), len(labels) * PHASES)
    for x in stream.labels:
        if x.name == IGNORED or (x.role == "doubt" and x.name in labels):
            classes[(times_s >= x.start_s) & (times_s <= x.end_s)] = -1
    for action in (action for action in true_actions(stream.labels) if action.name in labels):
        during = (times_s >= action.start_s) & (times_s < action.end_s)
        shares = (times_s[during] - action.start_s) / (action.end_s - action.start_s)
        classes[during] = labels.index(action.name) * PHASES + (shares * PHASES).astype(int)
    return classes
