"""Write a file so that it appears whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from kinesic.sensors.errors import KinesicError


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Give a file whose content takes the place of `path` if the block succeeds.

    It has no name while it is written, so a process that is killed leaves nothing behind.
    """
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        with TemporaryFile(dir=path.parent) as nameless:
            yield nameless
            nameless.seek(0)
            try:
                with draft.open("xb") as file:
                    shutil.copyfileobj(nameless, file)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise KinesicError(f"cannot write {path}: {error.strerror}") from None
