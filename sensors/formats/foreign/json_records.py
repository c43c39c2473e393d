"""Stream the records of a JSON file, whether it is JSON Lines or one large document."""

import json
import re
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
# Python writes these for a lost joint, though JSON has no such numbers.
_NOT_FINITE = re.compile(r"NaN|-?Infinity")
_UNFINISHED_WORD = re.compile(r"[-A-Za-z]{0,9}\Z")
# A document with this many keys, and no joints under them, is of another form.
_TELLING_KEYS = 20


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
    if re.match(r"[\s\[]+\(", file.head_text):
        raise RecordingError(
            "it holds lists of tuples as Python prints them, a form that kinesic does not read: "
            "save each joint's x, y and z in space as JSON, or as a table"
        )
    source = _BoundedSource(file)
    try:
        prefix = _path_to_records(source)
        source = _BoundedSource(file)
        for record in ijson.items(source, prefix, use_float=True, multiple_values=True):
            source.unclaimed = 0
            yield source.line, record
    except (ijson.JSONError, UnicodeDecodeError) as error:
        cause = str(error).splitlines()[0][:80]
        raise RecordingError(
            f"the JSON is cut short or not valid by line {source.line} ({cause})"
        ) from None


def _path_to_records(source: "_BoundedSource") -> str:
    """The path to the array whose items are the frames or the bodies, as `ijson` writes it."""
    keys: dict[str, None] = {}
    try:
        for prefix, event, value in ijson.parse(source, multiple_values=True):
            if event == "map_key":
                keys[value] = None
            path = _path_at(prefix.split("."), event, value)
            if path is not None:
                return path
    except (ijson.JSONError, RecordingError):
        if len(keys) < _TELLING_KEYS:
            raise
    listed = ", ".join(key[:20] for key in list(keys)[:6])
    if len(keys) > 6:
        listed += ", ..."
    raise RecordingError(
        f"kinesic reads no JSON of this form (keys: {listed or 'none'}): it needs a list of frames "
        "or of bodies, each with `joints`"
    )


def _path_at(steps: list[str], event: str, value: Any) -> str | None:
    """The path to the records, if this event of the parser settles it."""
    key = value.lower() if event == "map_key" else None
    if steps[0] == "item":  # The document is an array.
        if set(steps) != {"item"} or event in ("start_array", "start_map"):
            return None
        # Frames may lie in a list within the list. Anything else that does is part of a frame.
        if key in SLOT_KEYS:
            return ".".join(steps)
        return None if key else "item"
    if key in (*JOINT_KEYS, *SLOT_KEYS, "0", "head") and "item" in steps:
        return ".".join(steps[: steps.index("item") + 1])
    return "" if key in JOINT_KEYS and not ".".join(steps).isdecimal() else None


class _BoundedSource:
    """A UTF-8 byte stream for `ijson`, which refuses deep nesting and overlong records.

    It replaces NaN and Infinity with null. `unclaimed` counts the bytes since the last record.
    """

    def __init__(self, file: TextFile) -> None:
        self.line = 1
        self.unclaimed = 0
        self._chunks = file.chunks()
        self._depth = 0
        self._held = ""

    def read(self, size: int) -> bytes:
        data = _NOT_FINITE.sub("null", self._whole_words()).encode() if size else b""
        self.line += data.count(b"\n")
        self.unclaimed += len(data)
        if self.unclaimed > MAX_LINE_CHARS:
            raise RecordingError(f"no frame ends within {MAX_LINE_CHARS:,} characters", self.line)
        self._depth = _check_nesting(data, self._depth, self.line)
        return data

    def _whole_words(self) -> str:
        """Return the next chunk, holding back a final word that may go on in the one after."""
        chunk = next(self._chunks, "")
        text = self._held + chunk
        unfinished = chunk and _UNFINISHED_WORD.search(text, max(len(text) - 9, 1))
        end = unfinished.start() if unfinished else len(text)
        self._held = text[end:]
        return text[:end]


def _check_nesting(data: bytes, depth: int, line: int) -> int:
    """Return the nesting depth after `data`, or raise if it passes `MAX_NESTING`."""
    codes = np.frombuffer(data, np.uint8) | 0x20  # Makes [ into { and ] into }.
    depths = depth + np.cumsum((codes == ord("{")).astype(int) - (codes == ord("}")))
    if depths.max(initial=0) > MAX_NESTING:
        raise RecordingError(f"the JSON nests more than {MAX_NESTING} deep", line)
    return int(depths[-1]) if len(depths) else depth
