"""What the recogniser says. Field names are those of the websocket protocol."""

from dataclasses import asdict, dataclass
from typing import Literal


@dataclass(slots=True, kw_only=True)
class _AboutBody:
    type: str
    stream: str
    body: str
    player: int
    t: float


@dataclass(slots=True, kw_only=True)
class _AboutAction(_AboutBody):
    id: str
    cursor: str = ""
    start: float
    label: str
    confidence: float


@dataclass(slots=True, kw_only=True)
class Window(_AboutBody):
    """The best label for one body at one hop. `label` is null when the body is idle."""

    type: Literal["window"] = "window"
    start: float
    end: float
    label: str | None
    confidence: float
    scores: dict[str, float]


@dataclass(slots=True, kw_only=True)
class Action(_AboutAction):
    """Sent once for each performed action, as soon as it is recognised."""

    type: Literal["action"] = "action"

    def ended(self, t: float, start: float, end: float) -> "ActionEnd":
        fields = asdict(self)
        fields.update(type="action_end", cursor="", t=t, start=start)
        return ActionEnd(**fields, end=end)


@dataclass(slots=True, kw_only=True)
class ActionEnd(_AboutAction):
    """Sent once for each action, even if the body is lost, with the action's final bounds."""

    type: Literal["action_end"] = "action_end"
    end: float


@dataclass(slots=True, kw_only=True)
class Presence(_AboutBody):
    """Someone entered or left the view."""

    type: Literal["body"] = "body"
    state: Literal["entered", "left"]


Recognition = Window | Action | ActionEnd | Presence
