"""Accuracy on clips: train on some subjects of a set, and classify the others' clips."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path
from statistics import mean, pstdev
from typing import NamedTuple

import numpy as np

from kinesic.models.evaluation.splits import Protocol, names_people, numbered, training_subjects
from kinesic.models.papers.clip_features import Description
from kinesic.models.papers.methods import Fusion, Method, Names
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import read_folder
from kinesic.models.takes.public_sets import g3d_clips, utkinect_clips
from kinesic.models.takes.spans import with_spans
from kinesic.sensors.arrays import Ints
from kinesic.sensors.datasets import florence, msr_action3d, utd_mhad
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import Progress, equal_portion, portion, reporting, silent


@dataclass(frozen=True, eq=False)
class ClipSet:
    """A data set of labelled clips to evaluate on.

    With `subsets` of labels, each subset is trained and tested separately, and the accuracy is
    their mean.
    """

    clips: list[Motion]
    subsets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    either_side: bool = True
    notes: tuple[str, ...] = ()


def users_folder(root: Path, options: ReadOptions, progress: Progress = silent) -> ClipSet:
    """Read a user's folder of takes as a set of clips."""
    folder = read_folder(root, options, progress=progress)
    clips = folder.clips + [
        recording.clip_of(label)
        for recording in map(with_spans, folder.recordings)
        for label in recording.labels
        if label.name != IGNORED
    ]
    clips = [clip for clip in clips if len(clip.times_s) > 1]
    if len({clip.label for clip in clips}) < 2:
        raise KinesicError(f"{root} needs takes of at least two labels")
    if not names_people(clips, least=2):
        unnamed = sum(not clip.subject for clip in clips)
        cause = f"{unnamed} of {len(clips)} takes name no" if unnamed else "All takes name the same"
        clips = numbered(clips)
        folder.notes.append(
            f"{cause} subject, so takes are split by their order: "
            "the result says nothing about other people."
        )
    return ClipSet(clips, either_side=False, notes=tuple(folder.notes))


CLIP_SETS: dict[str, Callable[[Path], ClipSet]] = {
    "msr-action3d": lambda data: ClipSet(msr_action3d.load(data), msr_action3d.SUBSETS),
    "utkinect": lambda data: ClipSet(utkinect_clips(data)),
    "florence3d": lambda data: ClipSet(florence.load(data)),
    "utd-mhad": lambda data: ClipSet(utd_mhad.load(data)),
    "g3d": lambda data: ClipSet(
        g3d_clips(data),
        notes=("This copy of G3D is lossy: scores are not comparable with published ones.",),
    ),
}


class Prediction(NamedTuple):
    """The true and the predicted label of one test clip, in one split."""

    clip: str
    subject: str
    split: int
    label: str
    predicted: str


@dataclass(frozen=True)
class Accuracy:
    """The results of classifying a set's clips."""

    by_split: list[float]
    by_subset: dict[str, float]
    labels: list[str]
    predictions: list[Prediction]

    @property
    def confusion(self) -> Ints:
        """The counts `[true, predicted]` of clips over all splits, in the order of `labels`."""
        pairs = Counter((x.label, x.predicted) for x in self.predictions)
        return np.array([[pairs[true, found] for found in self.labels] for true in self.labels])

    @property
    def mean(self) -> float:
        return mean(self.by_split)

    @property
    def deviation(self) -> float:
        return pstdev(self.by_split)

    @property
    def by_label(self) -> dict[str, float]:
        rows = enumerate(zip(self.labels, self.confusion.tolist(), strict=True))
        return {label: row[index] / sum(row) for index, (label, row) in rows if sum(row)}

    def report(self) -> dict[str, object]:
        """The results as JSON values."""
        return {
            "accuracy": self.mean,
            "deviation": self.deviation,
            "splits": self.by_split,
            "subsets": self.by_subset,
            "classes": self.by_label,
            "confusion": {"labels": self.labels, "counts": self.confusion.tolist()},
            "clips": [prediction._asdict() for prediction in self.predictions],
        }


class Evaluator:
    """Measures the accuracy of methods on one set of clips."""

    def __init__(self, clip_set: ClipSet) -> None:
        self._clip_set = clip_set
        self._truth = np.array([clip.label for clip in clip_set.clips])
        self._subjects = np.array([clip.subject for clip in clip_set.clips])
        self._labels: list[str] = np.unique(self._truth).tolist()

    def accuracy(
        self, methods: Fusion, protocol: Protocol = "fixed", progress: Progress = silent
    ) -> Accuracy:
        describe = cache(self._describe)  # So that the splits do not repeat that work.
        subsets = self._clip_set.subsets or {"all": tuple(self._labels)}
        splits = training_subjects(self._subjects.tolist(), protocol)
        right = np.zeros((len(splits), len(subsets)))
        predictions = []
        for done, (row, column) in enumerate(np.ndindex(right.shape)):
            of_split = equal_portion(progress, done, right.size)
            inside = np.isin(self._truth, list(subsets.values())[column])
            trains = np.isin(self._subjects, list(splits[row]))
            training, test = np.flatnonzero(inside & trains), np.flatnonzero(inside & ~trains)
            predicted = self._predict(methods, describe, training, test, of_split)
            right[row, column] = np.mean(predicted == self._truth[test])
            for index, name in zip(test, predicted.tolist(), strict=True):
                clip = self._clip_set.clips[index]
                predictions.append(Prediction(clip.name, clip.subject, row, clip.label, name))
        by_subset = dict(zip(self._clip_set.subsets, right.mean(axis=0).tolist(), strict=False))
        by_split = right.mean(axis=1).tolist()
        return Accuracy(by_split, by_subset, self._labels, predictions)

    def _predict(
        self,
        methods: Fusion,
        describe: Callable[[Method, int, int], tuple[Description, str]],
        training: Ints,
        test: Ints,
        progress: Progress,
    ) -> Names:
        known = np.unique(self._truth[training])
        if len(known) < 2 or not len(test):
            raise KinesicError("too few takes: each side of a split needs two labels or more")
        total = np.zeros((len(test), len(known)))
        for done, (method, weight) in enumerate(methods.items()):
            of_method = equal_portion(progress, done, len(methods))
            wanted = [*product(test, [0]), *product(training, range(method.copies))]
            described = [
                describe(method, *key)
                for key in reporting(wanted, "Describing the clips", portion(of_method, 0, 0.7))
            ]
            unseen = [description for description, _ in described[: len(test)]]
            learnable = (x for x in described[len(test) :] if x[1] in known)
            descriptions, labels = zip(*learnable, strict=True)
            of_scoring = portion(of_method, 0.7, 1)
            total += weight * method.scores(descriptions, np.array(labels), unseen, of_scoring)
        return np.asarray(known[total.argmax(axis=1)])

    def _describe(self, method: Method, index: int, copy: int) -> tuple[Description, str]:
        """The description and the label of one augmented copy of a clip.

        Copy 0 is the clip itself. Odd ones are mirrored, and from 2 on they vary in manner.
        """
        clip, rng = self._clip_set.clips[index], np.random.default_rng([index, copy])
        if copy % 2:
            clip = transforms.mirrored_if_valid(clip, self._labels, self._clip_set.either_side)
        if copy >= 2:
            clip = transforms.unevenly_paced(clip, rng, 0.25)
            clip = transforms.restyled(clip, rng, spread_deg=7)
            clip = transforms.rotated(clip, rng.normal(0, 10), rng.normal(0, 4))
        return method.features.describe(clip), clip.label
