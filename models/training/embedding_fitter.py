"""Learn from many people's clips which differences tell movements apart, and which only people."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from sklearn.cluster import KMeans

from kinesic.models.classifiers.embedding import Embedding, split_means
from kinesic.models.classifiers.projection import fit_discriminant
from kinesic.models.features.windows import WindowHistory, Windows
from kinesic.models.model import Model
from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join
from kinesic.models.takes.labels import true_actions
from kinesic.models.takes.spans import needs_legs
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import unit
from kinesic.models.training.known_movements import EMBEDDED_FEATURES, KnownMovements
from kinesic.models.training.lengths import SHORTEST_WINDOW_FRAMES
from kinesic.models.training.prototypes import LEAST_PEOPLE
from kinesic.models.training.stream_features import Stream, with_features
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

_CLIPS_OF_EACH = 3
_HARMONIC_OUTPUTS, _STATE_OUTPUTS = 160, 128
_SHRINKAGE = 0.05
# Of whole movements, and of any stretch at all.
_WHOLE_POINTS, _ANY_POINTS = 1000, 500
_LONGEST_STRETCH_FRAMES = 45
_BATCH = 1000


def fit_movements(source: Model, clips: Sequence[Motion], idle: Sequence[Motion]) -> KnownMovements:
    """`clips` each show one class, and `idle` is daily life. Subjects are `data set/person`."""
    rng = np.random.default_rng(0)
    whole, stretches, classes, people = [], [], [], []
    for stream in _streams(source, (join([m], [0.3, 0.4]) for m in _variants(clips, idle, rng))):
        own, stretch = _windows(stream, source, rng)
        stretches.append((stretch, stream.subject))
        if own is not None:
            whole.append(own)
            classes.append(true_actions(stream.labels)[0].name)
            people.append(stream.subject)
    labels = np.unique(classes, return_inverse=True)[1]
    harmonics, state = split_means(np.array(whole), EMBEDDED_FEATURES.width(1))
    embedding = Embedding(
        fit_discriminant(harmonics, labels, _HARMONIC_OUTPUTS, _SHRINKAGE),
        fit_discriminant(state, labels, _STATE_OUTPUTS, _SHRINKAGE),
    )
    rows, whose = zip(*stretches, strict=True)
    points = [
        *typical_points(embedding(np.array(whole)), people, _WHOLE_POINTS),
        *typical_points(embedding(np.array(rows)), whose, _ANY_POINTS),
    ]
    return KnownMovements(source, embedding, np.array(points))


def _variants(
    clips: Sequence[Motion], idle: Sequence[Motion], rng: np.random.Generator
) -> Iterator[Motion]:
    """In a mirror, and backwards, each class gives three more."""
    own = defaultdict(list)
    for clip in clips:
        own[clip.subject, clip.label].append(transforms.levelled(clip))
    for clip in (clip for some in own.values() for clip in some[:_CLIPS_OF_EACH]):
        forwards, on_legs = [clip, transforms.mirrored(clip)], needs_legs([clip])
        for number, variant in enumerate([*forwards, *map(transforms.backwards, forwards)]):
            name = f"{clip.subject.partition('/')[0]}/{clip.label}/{number}"
            variant = replace(variant, labels=(replace(variant.labels[0], name=name),))
            variant = transforms.unevenly_paced(transforms.restyled(variant, rng, 5), rng, 0.1)
            if not on_legs and rng.random() < 0.2:
                variant = transforms.seated(variant, rng, float(rng.choice([0.003, 0.02])))
            yield transforms.at_speed(variant, rng.uniform(0.8, 1.25))
    yield from (replace(motion, labels=()) for motion in idle)


def _streams(source: Model, motions: Iterator[Motion]) -> Iterator[Stream]:
    while batch := list(islice(motions, _BATCH)):
        yield from with_features(batch, source.postures, seed=len(batch))[0]


def _windows(
    stream: Stream, source: Model, rng: np.random.Generator
) -> tuple[Floats | None, Floats]:
    """The means of a window that roughly fits the stream's action, and of one anywhere in it."""
    assert source.encoder
    longest = np.log(_LONGEST_STRETCH_FRAMES / SHORTEST_WINDOW_FRAMES)
    lengths = [SHORTEST_WINDOW_FRAMES * np.exp(rng.uniform(0, longest))]
    ends = [float(rng.integers(len(stream.times_s)))]
    for action in true_actions(stream.labels):
        lengths.append((action.end_s - action.start_s) * RATE_HZ * rng.uniform(0.92, 1.08))
        ends.append((action.end_s - stream.times_s[0]) * RATE_HZ + rng.normal(0, 0.7))
    frames = np.round(lengths).astype(int).clip(SHORTEST_WINDOW_FRAMES).tolist()
    rows = np.hstack([stream.harmonics, source.encoder.states(stream.harmonics, stream.votes)])
    history = WindowHistory([rows], Windows.of(frames, EMBEDDED_FEATURES.cells))
    hops = np.round(ends).astype(int).clip(0, len(rows) - 1)
    means = EMBEDDED_FEATURES.with_spread(history.means(hops, np.arange(len(hops))))
    return means[1] if len(means) > 1 else None, means[0]


def typical_points(points: Floats, people: Sequence[str], count: int) -> Iterator[Floats]:
    """For each cluster, the mean of the nearest point of each of several people."""
    clusters = KMeans(count, init="random", n_init=1, max_iter=8, random_state=0)
    for distances in clusters.fit_transform(points).T:
        nearest: dict[str, Floats] = {}
        for index in np.argsort(distances):
            nearest.setdefault(people[index], points[index])
            if len(nearest) == LEAST_PEOPLE:
                yield unit(np.mean([*nearest.values()], axis=0))
                break
