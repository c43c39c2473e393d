"""Look for the people in a picture who are not being followed yet."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import inf
from pathlib import Path

import cv2
import numpy as np

from kinesic.sensors.arrays import Floats, Picture
from kinesic.sensors.camera.blazepose import Detector, Region

# The time between two runs of the detector.
_WAIT_IF_ALL_FOUND_S, _WAIT_IF_SOME_MISSING_S = 0.5, 0.12
# The detector misses small people, so every other look is at a square part of the picture. Each is
# given by its middle's x as a share of the width, and its side as a share of the longer edge.
_CLOSE_UPS = ((0.5, 0.3), (0.28, 0.3), (0.72, 0.3), (0.5, 0.55), (0.14, 0.3), (0.86, 0.3))
_WHOLE_PICTURE = (0.5, 1)
_FACE_TRUNK_AND_LEG_LANDMARKS = [*range(13), *range(23, 29)]
_ARM_LANDMARKS = [[11, 13, 15, 19], [12, 14, 16, 20]]
_GREY = (128, 128, 128)


class Search:
    """Runs the detector now and then, on the whole picture and on its parts in turn."""

    def __init__(self, detector_file: Path) -> None:
        self._detector = Detector(detector_file)
        self._squares = cycle(square for part in _CLOSE_UPS for square in (_WHOLE_PICTURE, part))
        self._last_s = -inf

    def __call__(
        self, picture: Picture, time_s: float, followed: Sequence[Floats], missing: Sequence[Region]
    ) -> Iterator[tuple[Region, float]]:
        """Yield each other person's region and score, if it is time for a look.

        `followed` has the landmarks, in pixels, of those who have been found already. `missing` has
        the last regions of those who have been lost, which are looked at again.
        """
        all_found = followed and not missing
        wait_s = _WAIT_IF_ALL_FOUND_S if all_found else _WAIT_IF_SOME_MISSING_S
        if time_s - self._last_s < wait_s:
            return
        self._last_s = time_s
        height, width = picture.shape[:2]
        across, share = _WHOLE_PICTURE if missing else next(self._squares)
        side = max(width, height) * share
        middle = np.array([across * width, height / 2])
        yield from ((region, 0.0) for region in missing)
        yield from self._detector(paint_out(picture, followed), middle, side)


def paint_out(picture: Picture, people: Sequence[Floats], spared: Floats | None = None) -> Picture:
    """A picture with these people painted out, but not where they overlap the `spared` one.

    Both models attend to the most prominent person, and so overlook a neighbour.
    """
    if not people:
        return picture
    painted = picture.copy()
    for pixels in people:
        _paint_over(painted, pixels, _GREY)
    if spared is not None:
        mask = np.zeros(picture.shape[:2], np.uint8)
        _paint_over(mask, spared, (1, 1, 1))
        cv2.copyTo(picture, mask, painted)
    return painted


def _paint_over(picture: Picture, pixels: Floats, colour: tuple[int, int, int]) -> None:
    """Paint over a person, with a margin of about a head's radius."""
    points = pixels.clip(-1e4, 1e4).astype(np.int32)
    hull = cv2.convexHull(points[_FACE_TRUNK_AND_LEG_LANDMARKS])
    width = int(np.clip(np.linalg.norm(pixels[0] - pixels[11:13].mean(axis=0)), 1, 1000))
    cv2.fillConvexPoly(picture, hull, colour)
    cv2.polylines(picture, [hull], True, colour, width)
    cv2.polylines(picture, list(points[_ARM_LANDMARKS]), False, colour, width)
