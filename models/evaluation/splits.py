"""Split subjects into those to train on and those to test on."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import numpy as np

from kinesic.sensors.errors import KinesicError
from kinesic.sensors.motion import Motion

Protocol = Literal["fixed", "repeated", "loso"]
_REPEATS = 10
FOLDS = 3


def names_people(takes: Iterable[Motion], least: int) -> bool:
    """Whether the takes say who performed them, and name at least this many."""
    subjects = {take.subject for take in takes}
    return "" not in subjects and len(subjects) >= least


def numbered(takes: Iterable[Motion]) -> list[Motion]:
    """Give anonymous takes stand-in subjects: "take 1" for each label's first, and so on."""
    counts: Counter[str] = Counter()
    named = []
    for take in takes:
        label = take.label if len({x.name for x in take.labels}) == 1 else ""
        counts[label] += 1
        named.append(replace(take, subject=f"take {counts[label]}"))
    return named


def folds(subjects: Iterable[str], count: int = FOLDS) -> list[frozenset[str]]:
    """The subjects dealt in turn into up to `count` groups."""
    ordered = sorted(set(subjects), key=_natural_order)
    return [frozenset(ordered[first::count]) for first in range(min(count, len(ordered)))]


def training_subjects(subjects: Iterable[str], protocol: Protocol) -> list[frozenset[str]]:
    """The subjects to train on, for each split of a protocol.

    "fixed" is one split, of every other subject. "repeated" is ten seeded halves. "loso" leaves out
    each subject in turn.
    """
    ordered = sorted(set(subjects), key=_natural_order)
    if len(ordered) < 2:
        raise KinesicError("evaluation needs at least two subjects, or two takes of a label")
    match protocol:
        case "fixed":
            return folds(ordered, 2)[:1]
        case "repeated":
            orders = (np.random.default_rng(seed).permutation(ordered) for seed in range(_REPEATS))
            return [frozenset(order[::2].tolist()) for order in orders]
        case "loso":
            return [frozenset(ordered) - fold for fold in folds(ordered, len(ordered))]


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
