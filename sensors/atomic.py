"""Write a file so that it appears whole or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kinesic.sensors.errors import KinesicError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft path beside `path`, which takes its place if the block succeeds."""
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise KinesicError(f"cannot write {path}: {error.strerror}") from None
