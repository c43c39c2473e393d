"""Open any readable skeleton file by what it holds, and save one by what it is named."""

import gzip
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from kinesic.sensors.atomic import replacing
from kinesic.sensors.datasets import florence, msr_action3d, utd_mhad, utkinect
from kinesic.sensors.errors import KinesicError, RecordingError, naming
from kinesic.sensors.formats import native
from kinesic.sensors.formats.text import TextFile
from kinesic.sensors.frames import Entry, Recording

_TEXT_READERS: tuple[Callable[[TextFile], Recording | None], ...] = (
    native.open_native,
    utkinect.open_joints,
    msr_action3d.open_skeleton,
    florence.open_coordinates,
)


def open_recording(path: Path) -> Recording:
    """Open a file of any supported format. Every error, now or while reading, names the file."""
    with naming(path):
        recording = _open(path)

    def read() -> Iterator[Entry]:
        with naming(path):
            yield from recording

    return replace(recording, read=read)


def _open(path: Path) -> Recording:
    file = TextFile(path)
    if file.head_bytes.startswith(b"MATLAB"):
        return utd_mhad.open_mat(path)
    if not file.first_lines(1):
        raise RecordingError("the file is empty")
    for reader in _TEXT_READERS:
        if recording := reader(file):
            return recording
    number, line = file.first_lines(1)[0]
    raise RecordingError(f"no known skeleton format has {len(line.split())} values a row", number)


def save_recording(recording: Recording, path: Path) -> None:
    """Write `.jsonl` or `.jsonl.gz`. The file appears whole or not at all."""
    if not path.name.lower().endswith((".jsonl", ".jsonl.gz")):
        raise KinesicError(f"{path}: the name must end in .jsonl or .jsonl.gz")
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with replacing(path) as draft, opener(draft, "wt", encoding="utf-8", newline="") as stream:
        stream.write(native.to_line(replace(recording.header, live=False)) + "\n")
        stream.writelines(native.to_line(entry) + "\n" for entry in recording)
