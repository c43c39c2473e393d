"""Read a file as text, in any common encoding, plain or gzipped, within size limits."""

import gzip
import io
import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, cast

import chardet

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.parsing.content import Content, opened

MAX_LINE_CHARS = 1_000_000
MAX_GZIP_EXPANSION = 300  # Real recordings shrink about fivefold.
_CHECK_EXPANSION_ABOVE_SIZE = 4_000_000
_HEAD_BYTES = 256 * 1024
_MOST_WARNINGS = 3
_CHUNK_CHARS = 8192
_UNICODE_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
# What Windows saves in Europe, Turkey and East Asia. Each further one makes the others less sure.
_CODE_PAGES = ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254"]
_CODE_PAGES += ["cp932", "gb18030", "cp949", "big5"]
_GZIP_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile)

logger = logging.getLogger(__name__)


@dataclass
class TextFile:
    """A text file that can be read repeatedly, with its encoding and compression detected.

    If `data` is given, it is read instead and `path` is only its name. `doubts` are warnings about
    how that data was obtained.
    """

    path: Path
    data: bytes | None = None
    doubts: tuple[str, ...] = ()
    _warned: set[str] = field(default_factory=set, init=False)

    @cached_property
    def head_bytes(self) -> bytes:
        return next(self._blocks(), b"")

    @cached_property
    def head_text(self) -> str:
        """The start of the text, for detecting the format. It may end in the middle of a line."""
        return self.head_bytes.decode(self._encoding, "ignore").lstrip("\ufeff")

    @property
    def assumptions(self) -> tuple[str, ...]:
        """The doubts, and the encoding if it had to be guessed."""
        if self._encoding.lower().startswith(("utf", "ascii")) or self._encoding_sample.isascii():
            return self.doubts
        guess = f"the text is in {self._encoding} (save it as UTF-8 if a name looks wrong)"
        return (*self.doubts, guess)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, with its number from 1."""
        for number, line in enumerate(self._decoded(MAX_LINE_CHARS + 1, whole_lines=True), start=1):
            if len(line) > MAX_LINE_CHARS:
                raise RecordingError(f"longer than {MAX_LINE_CHARS:,} characters", number)
            if line.strip():
                yield number, line.rstrip("\n")

    def warn_of_cut(self, cause: str, line: int) -> None:
        """Warn that the file is truncated at a line, and that the lines before it were read.

        A recorder that was killed or lost power leaves such a file.
        """
        self.warn(f"{cause}. The lines before it were read", line)

    def warn(self, text: str, line: int | None = None) -> None:
        """Log a warning, unless it was logged before or the file has had its limit of them.

        A file is read several times, so each cause would otherwise be repeated.
        """
        if text not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(text)
            logger.warning("%s: %s%s.", self.path, f"line {line}: " if line else "", text)

    def first_lines(self, count: int) -> list[tuple[int, str]]:
        """The first `count` lines that are not blank, each with its number."""
        return list(islice(self.lines(), count))

    def text(self, max_chars: int, advice: str) -> str:
        """The whole text. One of over `max_chars` is refused, with the advice."""
        pieces = list(islice(self._decoded(_CHUNK_CHARS, False), max_chars // _CHUNK_CHARS + 2))
        if sum(map(len, pieces)) > max_chars:
            raise RecordingError(f"longer than {max_chars:,} characters: {advice}")
        return "".join(pieces)

    def _decoded(self, size: int, whole_lines: bool) -> Iterator[str]:
        """Yield the text as lines or as chunks, of at most `size` characters each."""
        line, chars = 1, 0
        with self._open() as (stream, raw):
            text = io.TextIOWrapper(cast(IO[bytes], stream), self._encoding)
            read = text.readline if whole_lines else text.read
            try:
                while piece := read(size):
                    chars += len(piece)
                    _check_expansion(chars, raw)
                    if raw.is_padded and whole_lines and len(piece) < size and piece[-1] != "\n":
                        break
                    yield piece.lstrip("\ufeff")
                    line += piece.count("\n")
            except UnicodeDecodeError as error:
                if raw.is_padded and "data" in error.reason:  # The zeros began in a character.
                    return self.warn_of_cut("the file ends in zero bytes", line)
                raise RecordingError(
                    f"soon after here, it is not {self._encoding} text", line
                ) from None
            except EOFError:
                return self.warn_of_cut("the gzip data is cut short", line)
            except _GZIP_ERRORS:
                raise RecordingError("the gzip data is damaged", line) from None
            if raw.is_padded:
                self.warn_of_cut("the file ends in zero bytes", line)

    @cached_property
    def _encoding_sample(self) -> bytes:
        """The first block that is not plain ASCII, since only such a block shows the encoding."""
        telling = (block for block in self._blocks() if not block.isascii())
        return next(telling, self.head_bytes[:_CHUNK_CHARS])

    @cached_property
    def _encoding(self) -> str:
        allowed = _UNICODE_ENCODINGS + _CODE_PAGES
        found = chardet.detect(
            self._encoding_sample, include_encodings=allowed, max_bytes=2 * _HEAD_BYTES
        )
        if found["encoding"] is None:
            raise RecordingError("not a text file, nor any binary format that kinesic reads")
        return found["encoding"]

    def _blocks(self) -> Iterator[bytes]:
        """Yield blocks of bytes, stopping silently at damage. Reading the text reports it."""
        with self._open() as (stream, raw), suppress(*_GZIP_ERRORS):
            while block := stream.read1(_HEAD_BYTES):
                _check_expansion(stream.tell(), raw)
                yield block

    @contextmanager
    def _open(self) -> Iterator[tuple[io.BufferedIOBase, Content]]:
        """Open the file, and give the decompressed stream and the raw stream under it."""
        with opened(self.path, self.data) as file:
            raw = Content(file)
            buffered = io.BufferedReader(raw)
            gzipped = buffered.peek(2)[:2] == b"\x1f\x8b"
            yield gzip.GzipFile(fileobj=buffered) if gzipped else buffered, raw


def _check_expansion(expanded_size: int, raw: Content) -> None:
    if expanded_size > max(_CHECK_EXPANSION_ABOVE_SIZE, MAX_GZIP_EXPANSION * raw.tell()):
        raise RecordingError(f"its gzip expands over {MAX_GZIP_EXPANSION} times")
