"""Find the records of a JSON file, whether it is JSON Lines or one large document."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from kinesic.sensors.errors import RecordingError
from kinesic.sensors.parsing.text import TextFile

# A little more than JavaScript can write as one document.
MAX_DOCUMENT_CHARS = 600_000_000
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
# Python writes NaN for a lost joint, though JSON has no such number.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)
_VALUE_START = re.compile(r"\S")

# Pairs of a line number and a frame or a body. In a single document, the number is 0.
Records = Iterator[tuple[int, Any]]


def open_records(file: TextFile) -> Callable[[], Records]:
    """A function that gives a file's records. JSON Lines are streamed, and a document is kept."""
    starts = [line.strip() for line in file.head_text.splitlines() if line.strip()][:2]
    if len(starts) == 2 and starts[0].endswith("}") and all(line[0] == "{" for line in starts):
        return lambda: ((at, x) for at, line in file.lines() for x in _json_values(line, at))
    if re.match(r"[\s\[]+\(", file.head_text):
        raise RecordingError(
            "it holds lists of tuples as Python prints them, a form that kinesic does not read: "
            "save each joint's x, y and z in space as JSON, or as a table"
        )
    text = file.text(MAX_DOCUMENT_CHARS, "save it as JSON Lines, with a frame on each line")
    documents = list(_json_values(text, 1))
    records = [record for document in documents for record in _records_in(document)]
    if not records and isinstance(documents[0], dict):
        keys = ", ".join(key[:20] for key in list(documents[0])[:6]) or "none"
        raise RecordingError(
            f"kinesic reads no JSON of this form (keys: {keys}): it needs a list of frames or of "
            "bodies, each with `joints`"
        )
    return lambda: ((0, record) for record in records)


def _json_values(text: str, first_line: int) -> Iterator[Any]:
    """Each of the JSON values that follow one another in a text."""
    end = 0
    while start := _VALUE_START.search(text, end):
        try:
            value, end = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            cause = f"the JSON is cut short or not valid ({error.msg})"
            raise RecordingError(cause, first_line + error.lineno - 1) from None
        except (RecursionError, ValueError):
            cause = "the JSON nests too deep, or has an endless number"
            raise RecordingError(cause, first_line) from None
        yield value


def _records_in(document: Any) -> list[Any]:
    """The frames or the bodies in a document: the first list that holds joints, or itself."""
    if isinstance(document, list):
        while document and all(map(_is_list_of_frames, document)):
            document = list(chain.from_iterable(document))
        return list(document)
    for key, value in document.items() if isinstance(document, dict) else ():
        if key.lower() in JOINT_KEYS:
            return [document]
        if isinstance(value, list) and _mentions_joints(value):
            return value
        if isinstance(value, dict) and not key.isdecimal() and (inner := _records_in(value)):
            return [document] if inner[0] is value else inner
    return []


def _is_list_of_frames(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    if isinstance(value[0], dict):
        return any(key.lower() in SLOT_KEYS for key in value[0])
    return _is_list_of_frames(value[0])


def _mentions_joints(value: Any) -> bool:
    if isinstance(value, dict):
        telling_keys = (*JOINT_KEYS, *SLOT_KEYS, "0", "head")
        return any(key.lower() in telling_keys or _mentions_joints(value[key]) for key in value)
    return isinstance(value, list) and any(map(_mentions_joints, value))
