"""What one person looks like, so that someone who passes is not taken for them."""

from math import dist, log

import cv2
import numpy as np

from kinesic.sensors.arrays import Floats, Picture
from kinesic.sensors.camera.blazepose import Found

_TRUNK_CORNER_LANDMARKS = [11, 12, 24, 23]
_GRID = np.linspace(0.15, 0.85, 12)
# Each point of a grid over the trunk, as a weighted mean of its corners.
_GRID_FROM_CORNERS = np.array(
    [((1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v) for u in _GRID for v in _GRID]
)
_MEMORY_S = 2.0
_MOST_CHANGE_OF_LAB_COLOUR, _MOST_RATIO_OF_SIZES, _MOST_MOVEMENT_IN_RADII = 45.0, 1.6, 0.8


class Appearance:
    """The colour of a person's trunk, and their size and place. It is forgotten when they leave."""

    def __init__(self, picture: Picture, found: Found) -> None:
        self.region, self._colour = found.region, _trunk_colour(picture, found)

    def unlikeness(self, other: "Appearance") -> float:
        """How much another sighting differs from this one. From 1 up, it is someone else."""
        own, seen = self.region, other.region
        colour = dist(self._colour, other._colour) / _MOST_CHANGE_OF_LAB_COLOUR
        size = log(seen.radius / own.radius) / log(_MOST_RATIO_OF_SIZES)
        place = dist(own.hips, seen.hips) / own.radius / _MOST_MOVEMENT_IN_RADII
        return float(np.linalg.norm([colour, size, place]))

    def follow(self, other: "Appearance", step_s: float) -> None:
        self.region = other.region
        self._colour += min(step_s / _MEMORY_S, 1) * (other._colour - self._colour)


def _trunk_colour(picture: Picture, found: Found) -> Floats:
    height, width = picture.shape[:2]
    columns, rows = (
        (_GRID_FROM_CORNERS @ found.pixels[_TRUNK_CORNER_LANDMARKS])
        .clip(0, (width - 1, height - 1))
        .astype(int)
        .T
    )
    colours = cv2.cvtColor(picture[rows, columns][None], cv2.COLOR_BGR2Lab)
    return np.asarray(np.median(colours[0], axis=0))
