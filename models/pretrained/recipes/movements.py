"""The recipe for `KnownMovements`: an embedding, and many people's movements in it.

The embedding keeps the differences that tell movements apart, and drops those between people.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans

from kinesic.models.features.front_end import FrontEnd
from kinesic.models.heads.elm import Projection, fit_discriminant
from kinesic.models.pretrained.recipes.classes import ORDINARY, TRAINING_SETS, meaning, source_of
from kinesic.models.pretrained.recipes.definitions import LABELS
from kinesic.models.pretrained.recipes.drawing import random_figure, traced_figure
from kinesic.models.pretrained.recipes.everyday_takes import published_clips
from kinesic.models.pretrained.recipes.left_out import Fold
from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join
from kinesic.models.takes.spans import needs_legs, trimmed, true_actions
from kinesic.models.takes.transforms import opposite
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import unit
from kinesic.models.training.grades import SHORTEST_WINDOW_FRAMES
from kinesic.models.training.known_movements import SIGNALS, WINDOW_PARTS, KnownMovements
from kinesic.models.training.prototypes import LEAST_PEOPLE, nearest_of_each_person
from kinesic.models.training.training_set import StoredWindows, training_streams
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_SETS_OF_LONG_MIXED_CLIPS = (*ORDINARY, "cmu")
_SETS_WITHOUT_IDLE_ENDS = ("florence3d", "g3d")
_IDLE_PIECE_S = 5.0
_STILL_BEFORE_AND_AFTER_S = (0.3, 0.4)
_LEAST_CLIP_FRAMES = 6
_MOST_CLIPS_PER_PERSON_AND_CLASS = 3
_EMBEDDING_SIZE_OF_EACH_SIGNAL = (160, 128)
_LDA_SHRINKAGE = 0.05
# How many typical points to keep: of windows around whole movements, and of windows anywhere.
_POINTS_PER_LABEL, _POINTS_OF_THE_REST = (45, 12), (900, 450)
# What people do in the data sets whose classes have no telling names.
_ACTIVITY_OF_SET = {
    **dict.fromkeys(("seated-talk", "storytelling", "taboo"), "talking with the hands"),
    "reactidle": "waiting",
    "wmft": "reaching at a table",
    "drawn": "drawing in the air",
    "imu-arm": "signalling with a hand",
}
_LONGEST_WINDOW_FRAMES = 45
_DRAWN_FIGURES, _PEOPLE_PER_FIGURE = 90, 8


def known_movements(data: Path, front_end: FrontEnd, fold: Fold) -> KnownMovements:
    """Learn the known movements from the data of `fold`, on which the encoder was trained too."""
    clips, idle = list(_drawn_figures()), list[Motion]()
    for name in (name for name in TRAINING_SETS if name not in fold.sources):
        for clip in published_clips(data, name):
            if fold.leaves_out(data, clip) or len(clip.times_s) < _LEAST_CLIP_FRAMES:
                continue
            if name in _SETS_OF_LONG_MIXED_CLIPS:
                idle += _idle_pieces(clip)
            else:
                clips.append(clip if name in _SETS_WITHOUT_IDLE_ENDS else trimmed(clip))
    return _fit(front_end, *_samples(front_end, clips, idle))


def _idle_pieces(clip: Motion) -> Iterator[Motion]:
    for start_s in np.arange(clip.times_s[0], clip.times_s[-1], _IDLE_PIECE_S).tolist():
        stretch = clip.cut(start_s, start_s + _IDLE_PIECE_S)
        if len(stretch.times_s) >= _LEAST_CLIP_FRAMES:
            yield stretch


class _Sample(NamedTuple):
    """One window: its means for each signal, who moved, its class, and its known point's name."""

    means: list[Floats]
    person: str
    kind: str
    name: str


def _samples(
    front_end: FrontEnd, clips: Sequence[Motion], idle: Sequence[Motion]
) -> tuple[list[_Sample], list[_Sample]]:
    """Two lists of samples: a window around each varied clip's action, and a window at random.

    The second list also has a window of each `idle` motion, which is a piece of daily life.
    """
    rng, whole, anywhere = np.random.default_rng(0), [], []
    for number, (motion, name) in enumerate(_variants(clips, idle, rng)):
        (stream,) = training_streams([join([motion], _STILL_BEFORE_AND_AFTER_S)], seed=number)
        means = _window_means(stream, front_end, rng)
        anywhere.append(_Sample([rows[0] for rows in means], stream.subject, "", name))
        for action in true_actions(stream.labels)[:1]:
            whole.append(_Sample([rows[1] for rows in means], stream.subject, action.name, name))
    return whole, anywhere


def _fit(front_end: FrontEnd, whole: list[_Sample], anywhere: list[_Sample]) -> KnownMovements:
    """Fit the embedding, and choose typical points in it."""
    classes = np.unique([sample.kind for sample in whole], return_inverse=True)[1]
    pairs = zip(_means_by_signal(whole), _EMBEDDING_SIZE_OF_EACH_SIGNAL, strict=True)
    maps = tuple(fit_discriminant(rows, classes, size, _LDA_SHRINKAGE) for rows, size in pairs)
    embedding, named = Projection(maps, on_sphere=True), list[tuple[Floats, str]]()
    for part, samples in enumerate((whole, anywhere)):
        by_label = defaultdict(list)
        for sample in samples:
            by_label[sample.name if sample.name in LABELS else ""].append(sample)
        for label, group in by_label.items():
            count = min((_POINTS_PER_LABEL if label else _POINTS_OF_THE_REST)[part], len(group))
            people, names = [x.person for x in group], [x.name for x in group]
            named += typical_points(embedding(_means_by_signal(group)), people, names, count)
    points, names_of_points = zip(*named, strict=True)
    return KnownMovements(front_end, embedding, np.array(points), names_of_points)


def _means_by_signal(samples: Sequence[_Sample]) -> list[Floats]:
    return [np.array(rows) for rows in zip(*(sample.means for sample in samples), strict=True)]


def _point_name(clip: Motion, mirrored: bool = False) -> str:
    """The label of `everyday` that a clip shows, or else words for its movement."""
    source = source_of(clip)
    label = meaning(source, clip.label).label if source in TRAINING_SETS else None
    if label in LABELS:
        return opposite(label) if mirrored else label
    words = re.sub(r"_(left|right|[lr\d])(?=_|$).*", "", clip.label).replace("_", " ")
    return _ACTIVITY_OF_SET.get(source, words)


def _variants(
    clips: Sequence[Motion], idle: Sequence[Motion], rng: np.random.Generator
) -> Iterator[tuple[Motion, str]]:
    """Yield varied clips of each class, and then the idle motions, each with its name.

    Each class also gives three new ones: mirrored, backwards, and both. Backwards has no name.
    """
    by_class = defaultdict(list)
    for clip in clips:
        by_class[clip.subject, clip.label].append(transforms.levelled(clip))
    for clip in (
        clip for group in by_class.values() for clip in group[:_MOST_CLIPS_PER_PERSON_AND_CLASS]
    ):
        forwards, on_legs = [clip, transforms.mirrored(clip)], needs_legs([clip])
        names = _point_name(clip), _point_name(clip, mirrored=True), "", ""
        for number, variant in enumerate([*forwards, *map(transforms.backwards, forwards)]):
            kind = f"{source_of(clip)}/{clip.label}/{number}"
            variant = replace(variant, labels=(replace(variant.labels[0], name=kind),))
            variant = transforms.unevenly_paced(transforms.restyled(variant, rng, 5), rng, 0.1)
            if not on_legs and rng.random() < 0.2:
                variant = transforms.seated(variant, rng, float(rng.choice([0.003, 0.02])))
            yield transforms.at_speed(variant, rng.uniform(0.8, 1.25)), names[number]
    yield from ((replace(motion, labels=()), _point_name(motion)) for motion in idle)


def _window_means(stream: Motion, front_end: FrontEnd, rng: np.random.Generator) -> list[Floats]:
    """For each signal, the means of a random window, and then of one around any action."""
    longest = np.log(_LONGEST_WINDOW_FRAMES / SHORTEST_WINDOW_FRAMES)
    lengths = [SHORTEST_WINDOW_FRAMES * np.exp(rng.uniform(0, longest))]
    ends = [float(rng.integers(len(stream.times_s)))]
    for action in true_actions(stream.labels):
        lengths.append((action.end_s - action.start_s) * RATE_HZ * rng.uniform(0.92, 1.08))
        ends.append((action.end_s - stream.times_s[0]) * RATE_HZ + rng.normal(0, 0.7))
    frames = np.round(lengths).astype(int).clip(SHORTEST_WINDOW_FRAMES).tolist()
    hops = np.round(ends).astype(int).clip(0, len(stream.times_s) - 1)
    numbers = hops * len(frames) + np.arange(len(frames))
    signals = front_end.signals(stream)
    return [StoredWindows([signals[name]], frames, WINDOW_PARTS).means(numbers) for name in SIGNALS]


def typical_points(
    points: Floats, people: Sequence[str], names: Sequence[str], count: int
) -> Iterator[tuple[Floats, str]]:
    """Cluster the points, and yield for each cluster the mean of several people's nearest ones.

    It has the name that most of those have, if there is one.
    """
    clusters = KMeans(count, init="random", n_init=1, max_iter=8, random_state=0)
    for distances in clusters.fit_transform(points).T:
        members = nearest_of_each_person(distances, people, LEAST_PEOPLE)
        if len(members) == LEAST_PEOPLE:
            name, votes = Counter(names[member] for member in members).most_common(1)[0]
            yield unit(points[members].mean(axis=0)), name if votes > LEAST_PEOPLE / 2 else ""


def _drawn_figures() -> Iterator[Motion]:
    """Yield figures traced in the air, which the data sets lack. Each figure is a class."""
    rng = np.random.default_rng(0)
    for figure in range(_DRAWN_FIGURES):
        corners, is_mirrored = random_figure(rng), rng.random() < 0.15
        for person in range(_PEOPLE_PER_FIGURE):
            clip = traced_figure(corners, "hands" if is_mirrored else "hand", rng)
            labels = (Label(f"figure {figure}", 0, clip.duration_s),)
            yield trimmed(replace(clip, labels=labels, subject=f"drawn/{person}"))
