"""A file as numbered lines of text, whatever its encoding, plain or gzipped."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, cast

import charset_normalizer

from kinesic.sensors.errors import CutShortError, RecordingError

MAX_LINE_CHARS = 1_000_000
_HEAD_BYTES = 256 * 1024
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_GZIP_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile)


@dataclass(frozen=True)
class TextFile:
    path: Path

    @cached_property
    def head_bytes(self) -> bytes:
        head = b""
        with self._open() as stream, suppress(*_GZIP_ERRORS):  # `lines` says where it breaks.
            while len(head) < _HEAD_BYTES and (chunk := stream.read1(_HEAD_BYTES - len(head))):
                head += chunk
        return head

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, with its number from 1."""
        number = 0
        with io.TextIOWrapper(cast(IO[bytes], self._open()), self._encoding) as stream:
            try:
                while line := stream.readline(MAX_LINE_CHARS + 1):
                    number += 1
                    if len(line) > MAX_LINE_CHARS:
                        raise RecordingError(f"longer than {MAX_LINE_CHARS:,} characters", number)
                    text = line.lstrip("\ufeff").rstrip("\n")
                    if text.strip():
                        yield number, text
            except UnicodeDecodeError:
                raise RecordingError(f"not {self._encoding} text after line {number}") from None
            except EOFError:
                raise CutShortError("the gzip data is cut short", number + 1) from None
            except _GZIP_ERRORS:
                raise RecordingError(f"the gzip data is damaged after line {number}") from None

    def first_lines(self, count: int) -> list[tuple[int, str]]:
        return list(islice(self.lines(), count))

    @cached_property
    def _encoding(self) -> str:
        match = charset_normalizer.from_bytes(self.head_bytes, cp_isolation=_ENCODINGS).best()
        if match is None:
            raise RecordingError("not a text file, nor any binary format that kinesic reads")
        return match.encoding

    def _open(self) -> io.BufferedIOBase:
        with self.path.open("rb") as stream:
            gzipped = stream.read(2) == b"\x1f\x8b"
        return gzip.open(self.path) if gzipped else self.path.open("rb")
