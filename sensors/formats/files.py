"""Open a skeleton file, detecting its format by content, and save one in its suffix's format."""

import gzip
import io
import logging
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO, cast

from kinesic.sensors.atomic import replacing
from kinesic.sensors.camera.video import open_video
from kinesic.sensors.checks.plausibility import checked
from kinesic.sensors.datasets import florence, msr_action3d, utd_mhad, utkinect
from kinesic.sensors.errors import KinesicError, RecordingError, naming
from kinesic.sensors.formats import native, wide_csv
from kinesic.sensors.formats.foreign.bvh import open_bvh
from kinesic.sensors.formats.foreign.json_bodies import open_json
from kinesic.sensors.formats.foreign.long_table import open_long_table
from kinesic.sensors.formats.foreign.ntu import open_ntu
from kinesic.sensors.formats.foreign.picture_landmarks import lifted
from kinesic.sensors.formats.foreign.unity import open_unity
from kinesic.sensors.formats.foreign.wide_table import open_table
from kinesic.sensors.formats.stated import with_options
from kinesic.sensors.frames import Entry, Recording
from kinesic.sensors.parsing.delimited import Table
from kinesic.sensors.parsing.interpret import interpret
from kinesic.sensors.parsing.raw import RawFile, ReadOptions
from kinesic.sensors.parsing.text import TextFile
from kinesic.sensors.parsing.workbook import open_text

NO_OPTIONS = ReadOptions()
_URL_SCHEME = re.compile(r"\w\w+:[/\\]")

logger = logging.getLogger(__name__)


def open_recording(
    path: str | Path, options: ReadOptions = NO_OPTIONS, data: bytes | None = None
) -> Recording:
    """Open a file of any supported format. Every error, now or while reading, names the file.

    If `data` is given, it is read instead and `path` is only its name.
    """
    path = Path(path)
    reported: set[str] = set()
    with naming(path):
        if data is None and _URL_SCHEME.match(str(path)) and not path.exists():
            raise RecordingError(
                "this is no file. A network camera's address starts with rtsp:// or http://, and "
                "is the --source of `serve` or `record`"
            )
        recording = _open_any_format(open_text(path, data), options)
    for doubt in recording.doubts:
        logger.warning("Warning: %s: %s.", path, doubt)

    def read() -> Iterator[Entry]:
        with naming(path):
            yield from checked(recording, str(path), reported)

    return replace(recording, read=read)


def _open_any_format(file: TextFile, options: ReadOptions) -> Recording:
    if recording := open_video(file, options):
        return recording
    _refuse_closed_formats(file)
    if file.head_bytes.startswith(b"MATLAB"):
        return _interpreted(utd_mhad.open_mat(file.path, file.data), options)
    recording = _open_text_format(file, options)
    assumptions = (*recording.assumptions, *file.assumptions)
    return replace(recording, assumptions=assumptions, doubts=recording.doubts + file.doubts)


def _open_text_format(file: TextFile, options: ReadOptions) -> Recording:
    if recording := native.open_native(file):
        return with_options(recording, options)
    if raw := open_json(file):
        return _interpreted(raw, options)
    if not file.first_lines(1):
        raise RecordingError("the file is empty")
    for reader in open_bvh, open_ntu, open_unity, utkinect.open_joints, msr_action3d.open_skeleton:
        if raw := reader(file):
            return _interpreted(raw, options)
    if recording := florence.open_coordinates(file, options):
        return with_options(recording, replace(options, fps=None))
    table = Table(file)
    if recording := wide_csv.open_csv(table):
        return with_options(recording, options)
    return _interpreted(open_long_table(table, options) or open_table(table, options), options)


def _interpreted(raw: RawFile, options: ReadOptions) -> Recording:
    """Turn a raw file into a recording, converting it first if it holds picture landmarks."""
    if landmarks := lifted(raw, options):
        return interpret(landmarks, options)
    options.refuse("a file of skeletons", ["mirrored"])
    return interpret(raw, options)


def _refuse_closed_formats(file: TextFile) -> None:
    if file.path.suffix.lower() == ".xef":
        raise RecordingError(
            "Kinect Studio's format is closed: play it in Kinect Studio while `kinesic record` runs"
        )
    if file.path.suffix.lower() in (".fbx", ".c3d", ".amc", ".oni", ".npy", ".pkl"):
        raise RecordingError(
            f"kinesic does not read {file.path.suffix} files: export its joints as BVH, or as a "
            "table of x, y and z"
        )


def save_recording(recording: Recording, path: str | Path) -> None:
    """Save a recording atomically as `.jsonl` or `.csv`, compressed if `.gz` follows."""
    path = Path(path)
    name = path.name.lower().removesuffix(".gz")
    if not name.endswith((".jsonl", ".csv")):
        raise KinesicError(f"{path}: the name must end in .jsonl or .csv, or either with .gz")
    with replacing(path) as draft, ExitStack() as wrappers:
        if path.suffix.lower() == ".gz":
            draft = cast(IO[bytes], wrappers.enter_context(gzip.GzipFile("", "wb", fileobj=draft)))
        stream = io.TextIOWrapper(draft, "utf-8", newline="")
        wrappers.callback(stream.detach)  # Which flushes it, and leaves the file open.
        if name.endswith(".csv"):
            wide_csv.write_csv(recording, stream)
        else:
            stream.write(native.to_line(replace(recording.header, live=False)) + "\n")
            stream.writelines(native.to_line(entry) + "\n" for entry in recording)
