"""Write a file so that it appears whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from kinesic.sensors.errors import KinesicError


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a temporary file that atomically replaces `path` if the block succeeds.

    A link is followed, and the old file's permissions are kept. A device or a pipe, such as
    `/dev/stdout`, is simply written to.
    """
    try:
        is_special = path.exists() and not path.is_file()
        with path.open("wb") if is_special else _write_then_rename(path) as file:
            yield file
    except OSError as error:
        raise KinesicError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def _write_then_rename(path: Path) -> Iterator[IO[bytes]]:
    path = Path(os.path.realpath(path))
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # There is no old file, or the disk has no permissions.
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
