"""Save frames as they come, so that a recorder that is killed loses at most its last line."""

import zlib
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Break, Frame, Header

_WBITS_FOR_GZIP = 31


class RecorderError(KinesicError):
    """The recording cannot start, or has stopped. What was written so far is kept."""


class Recorder:
    """Writes frames to a new `.jsonl` or `.jsonl.gz` file. It never overwrites a file."""

    def __init__(self, path: str | Path, subject: str | None = None) -> None:
        path = Path(path)
        if not path.name.lower().endswith((".jsonl", ".jsonl.gz")):
            raise RecorderError(f"{path}: the name must end in .jsonl or .jsonl.gz")
        try:
            self._file = path.open("xb", buffering=0)
        except FileExistsError:
            raise RecorderError(f"{path} exists already: choose another name") from None
        except OSError as error:
            raise RecorderError(f"cannot write {path}: {error.strerror}") from None
        self.path = path
        self.frames = 0
        self.header: Header | None = None
        self._subject = subject
        gzipped = path.suffix.lower() == ".gz"
        self._compressor = zlib.compressobj(wbits=_WBITS_FOR_GZIP) if gzipped else None

    def write(self, entry: Frame | Break) -> None:
        if isinstance(entry, Frame) and self.header is None:
            self.header = Header(entry.layout, self._subject, _date_at_time_zero(entry))
            self._write_line(to_line(self.header))
        if self.header is not None:
            self._write_line(to_line(entry))
            if isinstance(entry, Frame):
                self.frames += 1

    def close(self) -> None:
        """Close the file, and delete it if it has no frames."""
        if self._compressor and not self._file.closed:
            with suppress(RecorderError):  # Without its trailer, the file still opens.
                self._write_or_close(self._compressor.flush())
        self._file.close()
        if not self.frames:
            self.path.unlink(missing_ok=True)

    def _write_line(self, line: str) -> None:
        data = f"{line}\n".encode()
        if self._compressor:
            data = self._compressor.compress(data) + self._compressor.flush(zlib.Z_SYNC_FLUSH)
        self._write_or_close(data)

    def _write_or_close(self, data: bytes) -> None:
        size_before = self._file.tell()
        try:
            while data:
                written = self._file.write(data)
                data = data[written:]
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(size_before)
            self._file.close()
            raise RecorderError(
                f"recording to {self.path} stopped after {self.frames} frames: {error.strerror}"
            ) from None


def _date_at_time_zero(frame: Frame) -> datetime | None:
    with suppress(OverflowError):
        return datetime.now(UTC) - timedelta(seconds=frame.time_s)
    return None
