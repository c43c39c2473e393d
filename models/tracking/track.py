"""One person's unbroken movement."""

from dataclasses import dataclass, field
from math import dist

import numpy as np

from kinesic.models.tracking.sides import Sides
from kinesic.models.tracking.sightings import Sighting
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint

# Files round their times, often to a millisecond.
SAME_TIME_S = 1.5e-3
# Shoulders that move further than this allowance and speed permit are a tracking fault.
_JUMP_M = 0.5
_FASTEST_M_PER_S = 4.0
# The skeleton that a sensor sees in a chair or a dummy jitters by less than this.
_MOVED_M = 0.12
_TELLTALES = [Joint.HEAD, Joint.WRIST_LEFT, Joint.WRIST_RIGHT]


class Liveliness:
    """Whether a body has ever moved from how it was first seen."""

    def __init__(self, seen: Sighting) -> None:
        self.has_moved = False
        self._first = seen.joints[_TELLTALES]

    def see(self, seen: Sighting) -> bool:
        if not self.has_moved:
            self.has_moved = bool((np.abs(seen.joints[_TELLTALES] - self._first) > _MOVED_M).any())
        return self.has_moved


@dataclass(eq=False)
class Track:
    """From `since_s` until `seen_s`. `body` is the id under which the sensor first gave them."""

    body: str
    player: int
    since_s: float
    seen_s: float
    last: Sighting
    liveliness: Liveliness
    sides: Sides = field(default_factory=Sides)

    def leads_to(self, seen: Sighting, now_s: float) -> bool:
        elapsed_s, moved_m = now_s - self.seen_s, dist(self.last.anchor, seen.anchor)
        return elapsed_s > 0 and moved_m <= _JUMP_M + _FASTEST_M_PER_S * elapsed_s

    def joints_at(self, time_s: float, next_s: float, next_joints: Floats) -> Floats:
        """At a time between the last frame seen and the next one."""
        if time_s >= next_s - SAME_TIME_S:
            return next_joints
        share = (time_s - self.seen_s) / (next_s - self.seen_s)
        return self.last.joints + share * (next_joints - self.last.joints)
