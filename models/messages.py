"""What the recogniser says. Field names are those of the websocket protocol."""

from dataclasses import dataclass
from typing import Literal


@dataclass(slots=True, kw_only=True)
class Window:
    """The best label for one body at one hop. `label` is null when the body is idle."""

    type: Literal["window"] = "window"
    stream: str
    body: str
    player: int
    t: float
    start: float
    end: float
    label: str | None
    confidence: float
    scores: dict[str, float]


@dataclass(slots=True, kw_only=True)
class Action:
    """Sent once for each performed action, as soon as it is recognised."""

    type: Literal["action"] = "action"
    id: str
    cursor: str = ""
    stream: str
    body: str
    player: int
    t: float
    start: float
    label: str
    confidence: float

    def ended(self, t: float, start: float, end: float) -> "ActionEnd":
        return ActionEnd(
            id=self.id,
            stream=self.stream,
            body=self.body,
            player=self.player,
            t=t,
            start=start,
            end=end,
            label=self.label,
            confidence=self.confidence,
        )


@dataclass(slots=True, kw_only=True)
class ActionEnd:
    """Sent once for each action, even if the body is lost, with the action's final bounds."""

    type: Literal["action_end"] = "action_end"
    id: str
    cursor: str = ""
    stream: str
    body: str
    player: int
    t: float
    start: float
    end: float
    label: str
    confidence: float


@dataclass(slots=True, kw_only=True)
class Presence:
    """Someone entered or left the view."""

    type: Literal["body"] = "body"
    stream: str
    body: str
    player: int
    t: float
    state: Literal["entered", "left"]


Recognition = Window | Action | ActionEnd | Presence
