"""The data types that every sensor and file yields: frames, bodies, breaks and labels.

Positions are in Kinect v2 camera space: metres, y up, z away from the sensor, and the right hand
at +x for a person who faces it. Times are seconds on the source's own clock.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from math import isfinite
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import RecordingError
from kinesic.sensors.layouts import MEDIAPIPE, Layout, layout_named, placed_landmarks

HandState = Literal["open", "closed", "lasso"] | None
Plane = tuple[float, float, float, float]

NOT_TRACKED, INFERRED, TRACKED = 0, 1, 2
MAX_BODIES = 16
BEYOND_ANY_SENSOR_M = 100
# A stretch with this label is neither learned from nor scored.
IGNORED = "_ignore"
# The label, and the folder, of movement that must give no event.
BACKGROUND = "_background"

T = TypeVar("T")


# Not frozen, because that would triple the cost of making one.
@dataclass(slots=True, eq=False)
class Body:
    """One person in one frame. `joints` is `(joints, 3)`, with NaN for a missing joint."""

    id: str
    joints: Floats
    tracking: tuple[int, ...] | None = None
    hands: tuple[HandState, HandState] | None = None


@dataclass(frozen=True, slots=True)
class View:
    """What a sensor can see: how far to each side, and up or down, for each metre of distance."""

    across: float
    up: float
    is_dim: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """Everyone in view at one moment.

    `floor` is the floor's unit normal, followed by the sensor's height above it.
    """

    time_s: float
    layout: Layout
    bodies: tuple[Body, ...] = ()
    floor: Plane | None = None
    view: View | None = None

    def __post_init__(self) -> None:
        shape = len(self.layout.joints), 3
        for body in self.bodies:
            if body.joints.shape != shape:
                raise RecordingError(
                    f"body {body.id!r} has {len(body.joints)} joints, but the layout "
                    f"{self.layout.name} has {len(self.layout)}, each of x, y and z"
                )
        if len({body.id for body in self.bodies}) < len(self.bodies):
            raise RecordingError("two bodies in one frame have the same id")

    @property
    def has_sure_ids(self) -> bool:
        """Whether the ids are reliable: kinesic's camera tells people apart by their looks."""
        return self.layout is MEDIAPIPE and self.view is not None


@dataclass(frozen=True, slots=True)
class Break:
    """A marker that the source stopped here: open actions end, and people are forgotten."""


@dataclass(frozen=True, slots=True)
class Label:
    """A ground-truth action and its time span. If start equals end, it marks the action's peak.

    Files hold only actions. Training adds labels in other roles: a `doubt` may or may not show the
    action, an `unwanted` stretch must give no event of it, `to_peak` is its part before the peak,
    and a `source_class` names the clip's class in its own data set.
    """

    name: str
    start_s: float
    end_s: float
    body: str | None = None
    role: Literal["action", "doubt", "unwanted", "to_peak", "source_class"] = "action"


@dataclass(frozen=True, slots=True)
class Header:
    """A recording's metadata. `started_at` is the wall-clock time of `time_s == 0`."""

    layout: Layout
    subject: str | None = None
    started_at: datetime | None = None
    live: bool = False


Entry = Frame | Break | Label


def frame_of(time_s: float, people: Mapping[Any, ArrayLike], layout_name: str) -> Frame:
    """Build a frame from a mapping of each person's id to an array `(joints, 3)`."""
    layout = layout_named(layout_name)
    if not isfinite(time_s):
        raise RecordingError(f"t must be a number of seconds, not {time_s}")
    bodies = []
    for name, values in people.items():
        joints = np.array(values, dtype=float)
        if joints.shape != (len(layout), 3):
            raise RecordingError(
                f"the joints have the shape {joints.shape}, but the layout {layout.name} "
                f"needs ({len(layout)}, 3)"
            )
        bodies.append(Body(str(name), placed_landmarks(joints) if layout is MEDIAPIPE else joints))
    return Frame(float(time_s), layout, tuple(bodies))


def in_batches(items: Iterable[T], size: int = 256) -> Iterator[list[T]]:
    """Group items into lists. On a `RecordingError`, yield the unfinished list, then raise."""
    batch: list[T] = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == size:
                yield batch
                batch = []
    except RecordingError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def frames_and_breaks(entries: Iterable[Entry]) -> Iterator[Frame | Break]:
    """The entries without their labels, and then a `Break`, at which everyone leaves."""
    yield from (entry for entry in entries if not isinstance(entry, Label))
    yield Break()


@dataclass(frozen=True)
class Recording:
    """An opened file. Each iteration reads it again from the start, as a stream."""

    header: Header
    read: Callable[[], Iterator[Entry]]
    format: str
    assumptions: tuple[str, ...] = ()
    # The assumptions that may well be wrong, and so deserve a warning.
    doubts: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Entry]:
        return self.read()

    def frames(self) -> Iterator[Frame]:
        return (entry for entry in self if isinstance(entry, Frame))


def marked_label(name: str) -> str | None:
    """The label that a name marks as false: `squat` for `_background:squat`.

    `_background` alone marks every label, and is returned as it is. Other names mark none.
    """
    mark, _, label = name.partition(":")
    return (label or BACKGROUND) if mark == BACKGROUND else None
