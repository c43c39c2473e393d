"""Undo a tracker's mistakes about left and right."""

from math import hypot

import numpy as np

from kinesic.models.tracking.sightings import Sighting, Vector, cosine, cross
from kinesic.models.tracking.skeleton import OTHER_SIDE
from kinesic.sensors.arrays import Floats
from kinesic.sensors.checks.axes import reaches

# Nobody turns round in this time. If the tracker insists for longer than the next, it is right.
_TOO_QUICK_S, _LONGEST_SWAP_S = 0.2, 1.0
_MEMORY_FRAMES = 150
_BACK_TURNED_SHARE = 0.8
# Trackers that can see a back show which way limbs bend. A Kinect v1 hardly shows it, and cannot.
_UNCLEAR_M = -0.12


class Sides:
    """One track's sides. They may be swapped for a few frames, or misnamed throughout."""

    def __init__(self) -> None:
        # Whether the last frame's left and right were changed over.
        self.are_swapped = False
        self._frames = 0
        self._back_turned = self._reach_m = 0.0
        self._across: Vector = (0, 0, 0)
        self._seen_s = self._unswapped_s = -np.inf

    def corrected(self, seen: Sighting, now_s: float) -> Sighting:
        self.are_swapped = self._are_misnamed(seen)
        if self.are_swapped:
            seen = _swapped(seen)
        flipped = now_s - self._seen_s < _TOO_QUICK_S and cosine(seen.across, self._across) < -0.5
        if flipped and now_s - self._unswapped_s < _LONGEST_SWAP_S:
            seen, self.are_swapped = _swapped(seen), not self.are_swapped
        else:
            self._unswapped_s = now_s
        self._across, self._seen_s = seen.across, now_s
        return seen

    def _are_misnamed(self, seen: Sighting) -> bool:
        """By the names, the person keeps their back to the sensor but their limbs do not agree."""
        behind = cross(seen.across, seen.torso)
        back_turned = cosine(behind, seen.anchor) < -0.3
        self._frames = min(self._frames + 1, _MEMORY_FRAMES)
        self._back_turned += (back_turned - self._back_turned) / self._frames
        if back_turned:
            self._reach_m += (_reach(seen.joints, behind) - self._reach_m) / self._frames
        return self._back_turned > _BACK_TURNED_SHARE and self._reach_m > _UNCLEAR_M


def _reach(joints: Floats, direction: Vector) -> float:
    """How far toes, knees and wrists stick out in a direction. On a real body, that is ahead."""
    return float(reaches(joints[None])[0] @ direction) / hypot(*direction)


def _swapped(seen: Sighting) -> Sighting:
    x, y, z = seen.across
    return seen._replace(joints=seen.joints[OTHER_SIDE], across=(-x, -y, -z))
