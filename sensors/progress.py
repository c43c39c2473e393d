"""A callback that reports the progress of a long job."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")
# Called with the name of the present stage, and the share of the whole job that is done.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """A callback that reports nothing."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a part of a job, which runs from one share of the whole to another."""
    return lambda stage, done: progress(stage, start + done * (end - start))


def equal_portion(progress: Progress, index: int, count: int) -> Progress:
    """The callback for one of `count` equal parts of a job. The first has the index 0."""
    return portion(progress, index / count, (index + 1) / count)


def reporting(items: Collection[T], stage: str, progress: Progress) -> Iterator[T]:
    """Yield the items, and report before each what share of them is done."""
    for done, item in enumerate(items):
        progress(stage, done / len(items))
        yield item
