"""The room as the sensor sees it: which way is up, who lies down, and where people play."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, hypot, radians

from kinesic.models.tracking.sightings import Sighting, Vector, cosine, toward
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Plane

# A sensor tilted less than this counts as level. `pose.py` then takes up from each person's spine.
NEARLY_LEVEL_COSINE = cos(radians(30))
_UP_SMOOTHING_HOPS = 75
# Someone who stands straight shows the vertical. Someone who sits or bends only hints at it.
_STRAIGHT_BODY_COSINE = cos(radians(25))
_WEIGHT_OF_BENT_BODY = 0.04
# Most sensors are level. Someone who shows that outweighs how they lay before they got up.
_WEIGHT_OF_LEVEL_SIGHTING = 10
_Y_AXIS: Vector = (0, 1, 0)
_LYING_COSINE, _RISEN_COSINE, _LEAST_HOPS_OF_LYING = cos(radians(60)), cos(radians(50)), 15
ZONE_LEEWAY_M = 0.3


class Vertical:
    """Finds which way is `up`: the floor's normal if there is one, or else how people stand.

    It is `None` if there is no floor and the sensor is nearly level.
    """

    def __init__(self) -> None:
        self.up: Vector | None = None
        self.floor_up: Vector | None = None
        self._spines = _Y_AXIS
        self._weight = 0.5
        self._anyone_stood = False

    def see_floor(self, plane: Plane | None) -> None:
        """Take `up` from the floor. A steep plane may be a wall, so spines must agree with it."""
        if plane is None or not 0.9 < hypot(*plane[:3]) < 1.1:
            return
        if plane[1] >= 0.5 or cosine(plane[:3], self._spines) > NEARLY_LEVEL_COSINE:
            self.up = self.floor_up = tuple(plane[:3])

    def see_people(self, people: Iterable[Sighting]) -> None:
        if self.floor_up is not None:
            return
        for seen in people:
            if not (length := hypot(*seen.torso)) > 0:
                continue
            stands = cosine(seen.torso, seen.legs) > _STRAIGHT_BODY_COSINE
            uprightness = cosine(seen.torso, _Y_AXIS)
            if self._anyone_stood and self.up is None and abs(uprightness) < _LYING_COSINE:
                continue
            if stands and not self._anyone_stood:
                self._anyone_stood, self._weight = True, 0
            weight = 1 if stands else _WEIGHT_OF_BENT_BODY
            if stands and uprightness > NEARLY_LEVEL_COSINE:
                weight = _WEIGHT_OF_LEVEL_SIGHTING
            self._weight = min(self._weight + weight, _UP_SMOOTHING_HOPS)
            spine = [value / length for value in seen.torso]
            self._spines = toward(self._spines, spine, weight / self._weight)
        self.up = None if cosine(self._spines, _Y_AXIS) > NEARLY_LEVEL_COSINE else self._spines


class PersonalUp:
    """Which way is up for one person's gestures: the room's, or along their spine if they lie."""

    def __init__(self) -> None:
        self._hops = self._flat_hops = 0
        self._last: Vector | None = None

    def update(self, seen: Sighting, room_up: Vector | None) -> Vector | None:
        """The person's up at the next hop. It is `None` if the room's is and they are not lying."""
        vertical, was_lying = room_up or _Y_AXIS, self._is_lying
        flat_cosine = _RISEN_COSINE if was_lying else _LYING_COSINE
        is_flat = abs(cosine(seen.torso, vertical)) < flat_cosine
        # Someone who bends over still has their legs under them.
        is_flat = is_flat and not cosine(seen.legs, vertical) > _RISEN_COSINE
        self._hops += 1
        self._flat_hops = self._flat_hops + 1 if is_flat else 0
        up, last = room_up, self._last
        if self._is_lying:
            up = seen.torso
            if was_lying and last:
                up = toward(last, up, 1 / _UP_SMOOTHING_HOPS)
        self._last = up
        if up is None and last and cosine(last, _Y_AXIS) < _RISEN_COSINE:
            return _Y_AXIS  # Left to itself, the pose would take seconds to turn this far.
        return up

    @property
    def _is_lying(self) -> bool:
        return self._flat_hops >= min(_LEAST_HOPS_OF_LYING, max(self._hops, 1))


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

    def way_in(self, point: Vector) -> str:
        """The step that takes someone who faces the sensor from this point towards the zone."""
        x, _, z = point
        if not self.x_min <= x <= self.x_max:
            return "step to your right" if x < self.x_min else "step to your left"
        return "step back" if z < self.z_min else "come nearer"
