"""The room as the sensor sees it: which way is up, and where people count as players."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, hypot, radians

from kinesic.models.tracking.sightings import Sighting, Vector, cosine, toward
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Plane

# Within this of level, each person's own spine settles the vertical, in `pose.py`.
NEARLY_LEVEL = cos(radians(30))
_MEMORY_HOPS = 75
# Someone who stands straight shows the vertical. Someone who sits or bends only hints at it.
_STRAIGHT = cos(radians(25))
_HINT = 0.04
# A player may lean or step this far out of the zone without leaving.
LEEWAY_M = 0.3


class Vertical:
    """Finds which way is `up`: the floor's normal if there is one, or else how people stand.

    It is `None` if there is no floor and the sensor is nearly level.
    """

    def __init__(self) -> None:
        self.up: Vector | None = None
        self.floor_up: Vector | None = None
        self._spines: Vector = (0, 1, 0)
        self._weight = 0.5
        self._anyone_stood = False

    def see_floor(self, plane: Plane | None) -> None:
        """Take `up` from the floor. A steep plane may be a wall, so spines must agree with it."""
        if plane is None or not 0.9 < hypot(*plane[:3]) < 1.1:
            return
        if plane[1] >= 0.5 or cosine(plane[:3], self._spines) > NEARLY_LEVEL:
            self.up = self.floor_up = tuple(plane[:3])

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
            spine = [value / length for value in seen.torso]
            self._spines = toward(self._spines, spine, weight / self._weight)
        self.up = None if cosine(self._spines, (0, 1, 0)) > NEARLY_LEVEL else self._spines


@dataclass(frozen=True)
class Zone:
    """A box on the floor, in metres: `x` sideways from the sensor, and `z` away from it."""

    x_min: float
    x_max: float
    z_min: float
    z_max: float

    @classmethod
    def parse(cls, text: str) -> "Zone":
        try:
            zone = cls(*map(float, text.split(",")))
        except (TypeError, ValueError):
            zone = None
        if zone is None or not (zone.x_min < zone.x_max and zone.z_min < zone.z_max):
            raise KinesicError(f"--zone {text}: give XMIN,XMAX,ZMIN,ZMAX in metres, as -1,1,1.5,3")
        return zone

    def holds(self, point: Vector, floor_up: Vector | None, leeway_m: float = 0.0) -> bool:
        x, y, z = point
        # A tilted sensor's z is not along the floor.
        if floor_up is not None and floor_up[1] >= 0.5:
            z = (z * floor_up[1] - y * floor_up[2]) / hypot(floor_up[1], floor_up[2])
        return (
            self.x_min - leeway_m <= x <= self.x_max + leeway_m
            and self.z_min - leeway_m <= z <= self.z_max + leeway_m
        )
