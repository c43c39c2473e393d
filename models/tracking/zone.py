"""The part of the floor on which people count as players."""

from dataclasses import dataclass
from math import hypot

from kinesic.models.tracking.sightings import Vector
from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import KinesicError

# A player may lean or step this far out of the zone without leaving.
LEEWAY_M = 0.3


@dataclass(frozen=True)
class Zone:
    """Metres along the floor: `x` sideways from the sensor's axis, and `z` away from it."""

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

    def holds(self, point: Vector, floor_up: Floats | None, leeway_m: float = 0.0) -> bool:
        x, y, z = point
        # A tilted sensor's z is not along the floor.
        if floor_up is not None and floor_up[1] >= 0.5:
            z = (z * floor_up[1] - y * floor_up[2]) / hypot(floor_up[1], floor_up[2])
        return bool(
            self.x_min - leeway_m <= x <= self.x_max + leeway_m
            and self.z_min - leeway_m <= z <= self.z_max + leeway_m
        )
