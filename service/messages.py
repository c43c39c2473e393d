"""The websocket protocol's messages and their JSON encoding.

Those that the recogniser produces are defined in `models.messages`.
"""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args

import msgspec
import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from kinesic.models.messages import Recognition

PROTOCOL = 1
STREAM_NAME = r"[A-Za-z0-9_-]{1,64}"
STOPPING = "the service is stopping"

State = Literal["waiting", "running", "silent", "ended", "failed"]


@dataclass(slots=True, kw_only=True)
class Hello:
    """The model in use and its labels. Sent on connecting, and when the model changes."""

    type: Literal["hello"] = "hello"
    protocol: int = PROTOCOL
    model: str
    labels: tuple[str, ...]
    hop_s: float
    # The subscription's current cursor, so that it can resume even before its first action.
    cursor: str = ""


@dataclass(slots=True, kw_only=True)
class Status:
    """A stream's state. Sent on connecting, and when the state or its detail changes."""

    type: Literal["status"] = "status"
    stream: str
    state: State
    detail: str

    @property
    def is_over(self) -> bool:
        """Whether the stream has ended or failed, so that no more frames will come."""
        return self.state in ("ended", "failed")


@dataclass(slots=True, kw_only=True)
class Skeleton:
    """One frame of skeletons, with the same fields as in a recording. Sent only on request."""

    type: Literal["skeleton"] = "skeleton"
    stream: str
    layout: str
    t: float
    bodies: list[dict[str, Any]]
    floor: tuple[float, float, float, float] | None = None
    view: dict[str, Any] | None = None


@dataclass(slots=True, kw_only=True)
class Gap:
    """This subscriber missed messages. `dropped` is 0 if their number is not known."""

    type: Literal["gap"] = "gap"
    dropped: int


@dataclass(slots=True, kw_only=True)
class Error:
    """A request or a pushed message was refused."""

    type: Literal["error"] = "error"
    code: str
    detail: str


StreamMessage = Recognition | Status | Skeleton
Message = Hello | StreamMessage | Gap | Error

MESSAGE_TYPES: dict[str, type] = {
    kind.__dataclass_fields__["type"].default: kind for kind in get_args(Message)
}
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def encode(message: Message | dict[str, Any]) -> str:
    """Encode a message as JSON. It may hold NumPy's numbers."""
    return msgspec.json.encode(message, enc_hook=np.generic.item).decode()


def decode(text: str | bytes) -> Message | None:
    """Parse a JSON message. Returns `None` for an unknown type, as from a newer service."""
    try:
        return MESSAGE.validate_json(text)
    except ValidationError as error:
        if error.errors()[0]["type"] == "union_tag_invalid":
            return None
        raise


class Refusal(Exception):  # noqa: N818
    """Raised to answer a client with an `error` message."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.message = Error(code=code, detail=detail)


def check_stream_name(name: str) -> None:
    if not re.fullmatch(STREAM_NAME, name):
        raise Refusal("bad_stream_name", f"a stream's name must match {STREAM_NAME}")
