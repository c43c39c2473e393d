"""How long work tells of its progress."""

from collections.abc import Callable

# Told what is being done, and what share of the whole is finished.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """The progress of work that nobody watches."""


def part_of(progress: Progress, index: int, parts: int) -> Progress:
    """Report one of several equal parts of the work."""
    return lambda stage, done: progress(stage, (index + done) / parts)
