"""Failures that a user can mend. Their text is shown as it is, without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError


class KinesicError(Exception):
    """Base of every error that names its own cause."""


class ModelError(KinesicError):
    """A model cannot be found or read."""


class RecordingError(KinesicError):
    """A file or a pushed message does not hold readable skeletons."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")


class CutShortError(RecordingError):
    """The data stops in the middle."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name before whatever goes wrong while it is read."""
    try:
        yield
    except RecordingError as error:
        raise RecordingError(f"{path}: {error}") from None
    except OSError as error:
        raise RecordingError(f"{path}: {error.strerror or error}") from None


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except RecordingError as error:
        raise type(error)(str(error), line) from None


def first_complaint(error: ValidationError, skip: int = 0) -> str:
    """The first thing wrong with some JSON, as `field.path: cause`, less `skip` leading steps."""
    complaint = error.errors(include_url=False)[0]
    if complaint["type"] == "json_invalid":
        cause = complaint["ctx"]["error"].replace(" at line 1 ", " at ")
        return f"{'the JSON is cut short' if 'EOF' in cause else 'not valid JSON'} ({cause})"
    path = ".".join(map(str, complaint["loc"][skip:]))
    return f"{path}: {complaint['msg']}"[:300] if path else complaint["msg"][:300]
