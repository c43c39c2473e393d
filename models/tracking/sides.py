"""Repair a tracker's mistakes about left and right."""

from math import hypot, inf

from kinesic.models.tracking.sightings import Sighting, Vector, cosine, cross, dot
from kinesic.sensors.checks.axes import reaches

_QUICKEST_REAL_TURN_S, _LONGEST_FALSE_FLIP_S = 0.2, 1.0
_FACING_SMOOTHING_FRAMES = 150
_LEAST_SHARE_OF_FRAMES_FACING_AWAY = 0.8
_FORWARD_REACH_OF_TURNED_BACK_M = -0.12


class Sides:
    """Repairs one track's sides, which may be swapped for a few frames or misnamed throughout."""

    def __init__(self) -> None:
        self._frames = 0
        self._back_turned = self._reach_m = 0.0
        self._across: Vector = (0, 0, 0)
        self._seen_s = self._unswapped_s = -inf

    def repair(self, seen: Sighting, now_s: float) -> None:
        if self._frames < _FACING_SMOOTHING_FRAMES:
            self._frames += 1
        if not seen.tells_backs and self._are_misnamed(seen):
            seen.swap_sides()
        flipped = dot(seen.across, self._across) < 0 and cosine(seen.across, self._across) < -0.5
        too_quick = flipped and now_s - self._seen_s < _QUICKEST_REAL_TURN_S
        if too_quick and now_s - self._unswapped_s < _LONGEST_FALSE_FLIP_S:
            seen.swap_sides()
        else:
            self._unswapped_s = now_s
        self._across, self._seen_s = seen.across, now_s

    def _are_misnamed(self, seen: Sighting) -> bool:
        """Whether left and right are misnamed: the shoulders face away, but the limbs do not."""
        behind = cross(seen.across, seen.torso)
        back_turned = dot(behind, seen.anchor) < 0 and cosine(behind, seen.anchor) < -0.3
        self._back_turned += (back_turned - self._back_turned) / self._frames
        if back_turned:
            # On a real body, toes, knees and wrists stick out ahead and not behind.
            reach_m = float(reaches(seen.joints[None])[0] @ behind) / hypot(*behind)
            self._reach_m += (reach_m - self._reach_m) / self._frames
        faces_away = self._back_turned > _LEAST_SHARE_OF_FRAMES_FACING_AWAY
        return faces_away and self._reach_m > _FORWARD_REACH_OF_TURNED_BACK_M
