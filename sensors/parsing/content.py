"""Read a file's bytes, without the zeros that a power cut leaves at its end."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG
from typing import IO, Any

from kinesic.sensors.errors import RecordingError

MAX_FILE_BYTES = 32 * 2**30
# UTF-16 text and gzip's trailer can end in fewer zeros than this.
_LEAST_PADDING_BYTES = 5
_BLOCK_BYTES = 2**16


class Content(io.RawIOBase):
    """A binary stream that stops before a file's trailing zeros.

    `is_padded` says whether any zeros were left out.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        size = end = file.seek(0, io.SEEK_END)
        while end:
            start = file.seek(max(0, end - _BLOCK_BYTES))
            end = start + len(file.read(end - start).rstrip(b"\0"))
            if end > start:
                break
        self.is_padded = size - end >= _LEAST_PADDING_BYTES
        self._end = end if self.is_padded else size
        self._position = file.seek(0)

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position  # Asking the file would be a system call for each line.

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(min(len(buffer), self._end - self._position))
        self._position += len(data)
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def opened(path: Path, data: bytes | None = None) -> Iterator[IO[bytes]]:
    """Open a regular file of limited size for binary reading, or `data` instead if it is given."""
    if data is None:
        status = path.stat()
        if not S_ISREG(status.st_mode):
            raise RecordingError("not a file")
        if status.st_size > MAX_FILE_BYTES:
            raise RecordingError(f"larger than the limit of {MAX_FILE_BYTES // 2**30} GB")
    with path.open("rb") if data is None else io.BytesIO(data) as file:
        yield file
