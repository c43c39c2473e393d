"""Errors that a user can fix. Their text is shown as it is, without a traceback."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

_PASSWORD = re.compile(
    r"""(?<=:) (?!(?<=\b[a-z]:)[\\/]) \S+ (?=@[^]])  # From a colon, not a drive's, to the last @.
    | (?: (?<=password=) | (?<=pass=) | (?<=pwd=) ) \S+  # In a query.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def without_passwords(text: str) -> str:
    """The text with `***` for the password of any address in it, even of a mistyped one."""
    return _PASSWORD.sub("***", text)


class KinesicError(Exception):
    """The base class of errors whose message explains the cause to a user."""

    def __str__(self) -> str:
        return without_passwords(super().__str__())


class ModelError(KinesicError):
    """A model cannot be found or read."""


class MissingRuntimeError(KinesicError):
    """A driver or library must be installed first."""


class RecordingError(KinesicError):
    """A file or a pushed message does not hold readable skeletons."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)


class CutShortError(RecordingError):
    """A file ends in the middle of a line or a frame."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Re-raise a `RecordingError` or an `OSError` as a `RecordingError` that names the file."""
    try:
        yield
    except RecordingError as error:
        raise RecordingError(f"{path}: {error}") from None
    except OSError as error:
        raise RecordingError(f"{path}: {error.strerror or error}") from None


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Prefix the message of any `RecordingError` in the block with a line number."""
    try:
        yield
    except RecordingError as error:
        raise type(error)(str(error), line) from None


def invalid_json(parser_message: str) -> RecordingError:
    """Build the error for invalid JSON: a `CutShortError` if the text is merely truncated."""
    cause = parser_message.replace(" at line 1 ", " at ")
    if "EOF" in cause:
        return CutShortError(f"the JSON is cut short ({cause})")
    return RecordingError(f"not valid JSON ({cause})")


def first_complaint(error: ValidationError) -> str:
    """Format the first of pydantic's validation errors as `field.path: cause`."""
    complaint = error.errors(include_url=False)[0]
    if complaint["type"] == "json_invalid":
        return str(invalid_json(complaint["ctx"]["error"]))
    path = ".".join(map(str, complaint["loc"]))
    return f"{path}: {complaint['msg']}"[:300] if path else complaint["msg"][:300]


def how_to_install(extra: str) -> str:
    """The sentence that tells a user how to install one of kinesic's extras."""
    return (
        f'In kinesic\'s folder, run `pip install ".[{extra}]"`, '
        f"or give `uv run` the option `--extra {extra}`."
    )
