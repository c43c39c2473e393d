"""The messages that the recogniser makes. Field names are those of the websocket protocol."""

from dataclasses import dataclass, fields
from typing import Literal, TypedDict

from kinesic.sensors.frames import HandState

Limb = Literal["left", "right"]
LIMBS: tuple[Limb, Limb] = ("left", "right")
Side = Literal["left", "right", "both"] | None
SelectedBy = Literal["push", "grip", "dwell"]
JointName = Literal["shoulder", "elbow", "hip", "knee"]


class Origin(TypedDict):
    """The fields that say whom and when a message is about."""

    stream: str
    body: str
    player: int
    t: float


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
    side: Side = None
    peak_t: float | None = None
    # Whether it happened while the subscriber was away, and is sent on resuming.
    replayed: bool = False


@dataclass(slots=True, kw_only=True)
class ActionProgress:
    """How far a counted action that is under way has come, from 0 to 1."""

    label: str
    value: float


@dataclass(slots=True, kw_only=True)
class Window(_AboutBody):
    """The best label for one body at one hop. `label` is null when the body is idle."""

    type: Literal["window"] = "window"
    start: float
    end: float
    label: str | None
    confidence: float
    scores: dict[str, float]
    progress: ActionProgress | None = None


@dataclass(slots=True, kw_only=True)
class Action(_AboutAction):
    """Sent once for each performed action, as soon as it is recognised."""

    type: Literal["action"] = "action"

    def ended(self, t: float, start: float, end: float, peak_t: float | None) -> "ActionEnd":
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        values.update(type="action_end", cursor="", t=t, start=start, peak_t=peak_t)
        return ActionEnd(**values, end=end)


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


@dataclass(slots=True, kw_only=True)
class Pointer(_AboutBody):
    """A raised hand, from 0 to 1 as in a mirror. `hand` is null once, when it drops. On request."""

    type: Literal["pointer"] = "pointer"
    hand: Limb | None
    x: float
    y: float
    press: float
    grip: bool | None
    dwell: float = 0.0

    def selection(self, x: float, y: float, by: SelectedBy) -> "Select":
        who = Origin(stream=self.stream, body=self.body, player=self.player, t=self.t)
        return Select(**who, hand=self.hand or "right", x=x, y=y, by=by)


@dataclass(slots=True, kw_only=True)
class Select(_AboutBody):
    """A player chose the place where their pointer rested. Sent only on request."""

    type: Literal["select"] = "select"
    hand: Limb
    x: float
    y: float
    by: SelectedBy


@dataclass(slots=True, kw_only=True)
class Pose(_AboutBody):
    """A player's joints, place and posture at one hop. Sent only on request."""

    type: Literal["pose"] = "pose"
    joints: dict[str, tuple[float, float, float] | None]
    position: tuple[float, float]
    heading_deg: float
    lean_deg: tuple[float, float]
    hands: tuple[HandState, HandState]
    holds: tuple[str, ...]


@dataclass(slots=True, kw_only=True)
class Repetition(_AboutBody):
    """A joint has moved away and come back. Sent only on request."""

    type: Literal["repetition"] = "repetition"
    joint: JointName
    side: Limb
    count: int
    start: float
    end: float
    peak_deg: float
    range_deg: float
    up_s: float
    hold_s: float
    down_s: float


Recognition = Window | Action | ActionEnd | Presence | Pointer | Select | Pose | Repetition
