"""Which way is up, however the sensor is mounted."""

from collections.abc import Iterable
from math import cos, hypot, radians

import numpy as np

from kinesic.models.tracking.sightings import Sighting, Vector, cosine
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Plane

# Within this of level, each person's own spine settles the vertical, in `pose.py`.
NEARLY_LEVEL = cos(radians(30))
_MEMORY_HOPS = 75
# Someone who stands straight shows the vertical. Someone who sits or bends only hints at it.
_STRAIGHT = cos(radians(25))
_HINT = 0.04


class Vertical:
    """The floor's normal if the sensor gives one, and else the way that people stand."""

    def __init__(self) -> None:
        self.floor_up: Floats | None = None
        self._spines: Vector = (0, 1, 0)
        self._weight = 0.5
        self._anyone_stood = False

    def see_floor(self, plane: Plane | None) -> None:
        """A sensor can take a wall for the floor, so people must stand on a steep plane."""
        if plane is None or not 0.9 < hypot(*plane[:3]) < 1.1:
            return
        if plane[1] >= 0.5 or cosine(plane[:3], self._spines) > NEARLY_LEVEL:
            self.floor_up = np.array(plane[:3])

    def see_people(self, people: Iterable[Sighting]) -> None:
        if self.floor_up is not None:
            return
        for seen in people:
            if not (length := hypot(*seen.torso)) > 0:
                continue
            stands = cosine(seen.torso, seen.legs) > _STRAIGHT
            if stands and not self._anyone_stood:
                self._anyone_stood, self._weight = True, 0
            weight = 1 if stands else _HINT
            self._weight = min(self._weight + weight, _MEMORY_HOPS)
            share = weight / self._weight
            x, y, z = (
                a + share * (b / length - a) for a, b in zip(self._spines, seen.torso, strict=True)
            )
            self._spines = x, y, z

    @property
    def up(self) -> Floats | None:
        """`None` if there is no floor and the sensor is nearly level."""
        if self.floor_up is not None or cosine(self._spines, (0, 1, 0)) > NEARLY_LEVEL:
            return self.floor_up
        return np.array(self._spines)
