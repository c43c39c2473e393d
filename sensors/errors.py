"""Failures that a user can mend. Their text is shown as it is, without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError


class KinesicError(Exception):
    """Base of every error that names its own cause."""


class ModelError(KinesicError):
    """A model cannot be found or read."""


class MissingRuntimeError(KinesicError):
    """A driver or library must be installed first."""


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


def invalid_json(parser_message: str) -> RecordingError:
    """The error for text that is not JSON, which says whether the text merely ends too soon."""
    cause = parser_message.replace(" at line 1 ", " at ")
    if "EOF" in cause:
        return CutShortError(f"the JSON is cut short ({cause})")
    return RecordingError(f"not valid JSON ({cause})")


def first_complaint(error: ValidationError) -> str:
    """The first thing wrong with some JSON, as `field.path: cause`."""
    complaint = error.errors(include_url=False)[0]
    if complaint["type"] == "json_invalid":
        return str(invalid_json(complaint["ctx"]["error"]))
    path = ".".join(map(str, complaint["loc"]))
    return f"{path}: {complaint['msg']}"[:300] if path else complaint["msg"][:300]
