"""A track, which is one person's unbroken movement, and what the tracker reports about tracks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import dist
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from kinesic.models.messages import Origin
from kinesic.models.tracking.room import PersonalUp
from kinesic.models.tracking.sides import Sides
from kinesic.models.tracking.sightings import Sighting, Vector
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint

T = TypeVar("T")
# Files round their times, often to a millisecond.
SAME_TIME_S = 1.5e-3
_LARGEST_SUDDEN_JUMP_M = 0.5
_TOP_SPEED_M_PER_S = 4.0
# A sensor may track a chair as a body. Its joints jitter, but by less than this.
_LEAST_SHIFT_OF_LIVE_BODY_M = 0.12
_JOINTS_THAT_SHOW_LIFE = [Joint.HEAD, Joint.WRIST_LEFT, Joint.WRIST_RIGHT]


class Liveliness:
    """Records whether a body has ever moved, which tells a person from a chair or a dummy."""

    def __init__(self, seen: Sighting) -> None:
        self.has_moved = False
        self._first = seen.joints[_JOINTS_THAT_SHOW_LIFE]

    def see(self, seen: Sighting) -> bool:
        if not self.has_moved:
            shifts_m = np.abs(seen.joints[_JOINTS_THAT_SHOW_LIFE] - self._first)
            self.has_moved = bool((shifts_m > _LEAST_SHIFT_OF_LIVE_BODY_M).any())
        return self.has_moved


@dataclass(eq=False, slots=True)
class Track:
    """One person's unbroken movement, from `since_s` until `seen_s`.

    `body` is the first id that the sensor gave them.
    """

    stream: str
    body: str
    player: int
    since_s: float
    seen_s: float
    next_hop: int
    last: Sighting
    liveliness: Liveliness
    sides: Sides = field(default_factory=Sides)
    personal_up: PersonalUp = field(default_factory=PersonalUp)

    def origin(self, time_s: float) -> Origin:
        return {"stream": self.stream, "body": self.body, "player": self.player, "t": time_s}

    def leads_to(self, seen: Sighting, now_s: float) -> bool:
        """Whether the person could have got to where this sighting is."""
        elapsed_s, moved_m = now_s - self.seen_s, dist(self.last.anchor, seen.anchor)
        return elapsed_s > 0 and moved_m <= _LARGEST_SUDDEN_JUMP_M + _TOP_SPEED_M_PER_S * elapsed_s

    def joints_at(self, time_s: float, next_s: float, next_joints: Floats) -> Floats:
        """The joints at a time between the last frame and the next one."""
        if time_s >= next_s - SAME_TIME_S:
            return next_joints
        share = (time_s - self.seen_s) / (next_s - self.seen_s)
        return self.last.joints + share * (next_joints - self.last.joints)


class TrackChange(NamedTuple):
    """The start or end of a track. After a fault, one is `broken` and the next is `resumed`."""

    state: Literal["entered", "resumed", "broken", "left"]
    track: Track
    time_s: float

    @property
    def is_an_end(self) -> bool:
        return self.state in ("broken", "left")


@dataclass(eq=False, slots=True)
class Hop:
    """One person's joints, resampled to the model's `RATE_HZ`, and which way is up for them."""

    track: Track
    time_s: float
    joints: Floats
    up: Vector | None = None


@dataclass(eq=False, slots=True)
class TrackedFrame:
    """The tracker's result for one frame: track changes, completed hops, and the people seen.

    `known_ids` maps each id that the sensor has changed to the one that is reported.
    `up` is the room's vertical, or `None` if there is no floor and the sensor is nearly level.
    """

    time_s: float
    changes: list[TrackChange]
    known_ids: dict[str, str] = field(default_factory=dict)
    hops: list[Hop] = field(default_factory=list)
    seen: dict[Track, Sighting] = field(default_factory=dict)
    up: Vector | None = None

    def ids_and_names(self) -> list[tuple[str, str]]:
        """Each person's id in this frame, and the name of their track."""
        return [(seen.sensor_id, track.body) for track, seen in self.seen.items()]


def measure_everyone(
    frames: Iterable[TrackedFrame],
    measure: Callable[[list[Sighting], list[Vector | None]], Iterable[T]],
) -> dict[Sighting, T]:
    """Measure each person in each frame, with one call for all, which is far quicker.

    `measure` is given the sightings and, for each, which way is up in its frame.
    """
    ups = {seen: frame.up for frame in frames for seen in frame.seen.values()}
    return dict(zip(ups, measure([*ups], [*ups.values()]), strict=True)) if ups else {}
