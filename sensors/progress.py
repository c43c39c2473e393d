"""A callback that reports the progress of a long job."""

from collections.abc import Callable

# Called with the name of the present stage, and the share of the whole job that is done.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """A callback that reports nothing."""
