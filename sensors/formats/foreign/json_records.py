"""The records of a JSON file, one at a time, whether it is JSON Lines or one large document."""

import json
from collections.abc import Iterator
from typing import Any

import ijson
import numpy as np

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.parsing.text import MAX_LINE_CHARS, TextFile

MAX_NESTING = 32
# The keys under which a body has its joints, and a frame its bodies.
JOINT_KEYS = (
    "joints",
    "joint_positions",
    "pose_world_landmarks",
    "worldlandmarks",
    "world_landmarks",
    "landmarks",
    "keypoints",
)
SLOT_KEYS = ("bodies", "skeletons")
_NO_JOINTS = (
    "kinesic reads no JSON of this form: it needs a list of frames or of bodies, each with `joints`"
)


def records(file: TextFile) -> Iterator[tuple[int, Any]]:
    """Each frame or body, with the number of its line, or of a line shortly after it."""
    return _from_lines(file) if _is_json_lines(file) else _from_document(file)


def _is_json_lines(file: TextFile) -> bool:
    starts = [line.strip() for line in file.head_text.splitlines() if line.strip()][:2]
    return len(starts) == 2 and starts[0].endswith("}") and all(line[0] == "{" for line in starts)


def _from_lines(file: TextFile) -> Iterator[tuple[int, Any]]:
    for number, line in file.lines():
        if line.count("[") + line.count("{") > MAX_NESTING:
            _check_nesting(line.encode(), 0, number)
        try:
            yield number, json.loads(line)
        except ValueError as error:
            cause = str(error).partition(": line")[0]
            raise RecordingError(f"the JSON is cut short or not valid ({cause})", number) from None


def _from_document(file: TextFile) -> Iterator[tuple[int, Any]]:
    source = _BoundedSource(file)
    try:
        prefix = _path_to_records(source)
        source = _BoundedSource(file)
        for record in ijson.items(source, prefix, use_float=True, multiple_values=True):
            source.unclaimed = 0
            yield source.line, record
    except (ijson.JSONError, UnicodeDecodeError) as error:
        cause = str(error).splitlines()[0][:80]
        cause += " NaN and Infinity must be null." * ("invalid char" in cause)
        raise RecordingError(
            f"the JSON is cut short or not valid by line {source.line} ({cause})"
        ) from None


def _path_to_records(source: "_BoundedSource") -> str:
    """The outermost array that leads to joints, or to the slots for bodies."""
    for prefix, event, value in ijson.parse(source, multiple_values=True):
        if event == "start_array" and not prefix:
            return "item"
        if event == "map_key" and value.lower() in (*JOINT_KEYS, *SLOT_KEYS, "0", "head"):
            steps = prefix.split(".")
            if "item" in steps:
                return ".".join(steps[: steps.index("item") + 1])
            if value.lower() in JOINT_KEYS and not prefix.isdecimal():
                return ""
    raise RecordingError(_NO_JOINTS)


class _BoundedSource:
    """The text as UTF-8 for the parser, refused if it nests too deep or a record is too long."""

    def __init__(self, file: TextFile) -> None:
        self.line = 1
        self.unclaimed = 0
        self._chunks = file.chunks()
        self._depth = 0

    def read(self, size: int) -> bytes:
        data = next(self._chunks, "").encode() if size else b""
        self.line += data.count(b"\n")
        self.unclaimed += len(data)
        if self.unclaimed > MAX_LINE_CHARS:
            raise RecordingError(f"no frame ends within {MAX_LINE_CHARS:,} characters", self.line)
        self._depth = _check_nesting(data, self._depth, self.line)
        return data


def _check_nesting(data: bytes, depth: int, line: int) -> int:
    """The depth after `data`."""
    codes = np.frombuffer(data, np.uint8) | 0x20  # Makes [ into { and ] into }.
    depths = depth + np.cumsum((codes == ord("{")).astype(int) - (codes == ord("}")))
    if depths.max(initial=0) > MAX_NESTING:
        raise RecordingError(f"the JSON nests more than {MAX_NESTING} deep", line)
    return int(depths[-1]) if len(depths) else depth
