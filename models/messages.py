"""The messages that the recogniser produces. Field names are those of the websocket protocol."""

from dataclasses import dataclass, fields
from typing import Literal, TypedDict

from kinesic.sensors.frames import HandState

Limb = Literal["left", "right"]
LIMBS: tuple[Limb, Limb] = ("left", "right")
Side = Literal["left", "right", "both"] | None
SelectedBy = Literal["push", "grip", "dwell"]
JointName = Literal["shoulder", "elbow", "hip", "knee"]


class Origin(TypedDict):
    """The fields that say which person and which moment a message is about."""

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
    # True if the subscriber missed this message, and gets it now because it is resuming.
    replayed: bool = False


@dataclass(slots=True, kw_only=True)
class ActionProgress:
    """The progress of a counted action that is under way, from 0 to 1."""

    label: str
    value: float


@dataclass(slots=True, kw_only=True)
class Window(_AboutBody):
    """The best label and the scores for one body at one hop. `label` is null if it is idle."""

    type: Literal["window"] = "window"
    start: float
    end: float
    label: str | None
    confidence: float
    scores: dict[str, float]
    progress: ActionProgress | None = None


@dataclass(slots=True, kw_only=True)
class Action(_AboutAction):
    """A recognised action. Sent once for each action, as soon as it is recognised."""

    type: Literal["action"] = "action"

    def ended(self, t: float, start: float, end: float, peak_t: float | None) -> "ActionEnd":
        """Make the `ActionEnd` that matches this action."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        values.update(type="action_end", cursor="", t=t, start=start, peak_t=peak_t)
        return ActionEnd(**values, end=end)


@dataclass(slots=True, kw_only=True)
class ActionEnd(_AboutAction):
    """An action's end, with its final times. Sent once for each, even if the body is lost."""

    type: Literal["action_end"] = "action_end"
    end: float


@dataclass(slots=True, kw_only=True)
class Presence(_AboutBody):
    """A person entered or left the view."""

    type: Literal["body"] = "body"
    state: Literal["entered", "left"]


@dataclass(slots=True, kw_only=True)
class Pointer(_AboutBody):
    """A raised hand's position, 0 to 1, mirrored. `hand` is null once, on dropping. On request."""

    type: Literal["pointer"] = "pointer"
    hand: Limb | None
    x: float
    y: float
    press: float
    grip: bool | None
    dwell: float = 0.0

    def selection(self, x: float, y: float, by: SelectedBy) -> "Select":
        """Make a `Select` at `(x, y)` for this pointer's player and hand."""
        origin = Origin(stream=self.stream, body=self.body, player=self.player, t=self.t)
        return Select(**origin, hand=self.hand or "right", x=x, y=y, by=by)


@dataclass(slots=True, kw_only=True)
class Select(_AboutBody):
    """A player selected the position where their pointer rested. Sent only on request."""

    type: Literal["select"] = "select"
    hand: Limb
    x: float
    y: float
    by: SelectedBy


@dataclass(slots=True, kw_only=True)
class Pose(_AboutBody):
    """A player's joints, position and posture at one hop. Sent only on request."""

    type: Literal["pose"] = "pose"
    joints: dict[str, tuple[float, float, float] | None]
    position: tuple[float, float]
    heading_deg: float
    lean_deg: tuple[float, float]
    hands: tuple[HandState, HandState]
    holds: tuple[str, ...]


@dataclass(slots=True, kw_only=True)
class Repetition(_AboutBody):
    """One repetition of an exercise: a joint moved away and came back. Sent only on request."""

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
    # True if a camera saw the limb move toward or away from it, so that the angles are rough.
    rough: bool = False


Recognition = Window | Action | ActionEnd | Presence | Pointer | Select | Pose | Repetition
