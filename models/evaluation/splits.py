"""Which subjects train and which test. Each split is the set that trains."""

import re
from collections.abc import Iterable
from typing import Literal

import numpy as np

from kinesic.sensors.errors import KinesicError

Protocol = Literal["fixed", "repeated", "loso"]
REPEATS = 10


def training_subjects(subjects: Iterable[str], protocol: Protocol) -> list[frozenset[str]]:
    """Odd subjects; ten seeded halves; or all but one, for each one."""
    ordered = sorted(set(subjects), key=_natural_order)
    if len(ordered) < 2:
        raise KinesicError("evaluation needs at least two subjects, or two takes of a label")
    match protocol:
        case "fixed":
            return [frozenset(ordered[::2])]
        case "repeated":
            orders = (np.random.default_rng(seed).permutation(ordered) for seed in range(REPEATS))
            return [frozenset(order[::2].tolist()) for order in orders]
        case "loso":
            return [frozenset(ordered) - {subject} for subject in ordered]


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
