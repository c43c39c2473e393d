"""What one person looks like, so that someone who passes is not taken for them."""

from math import dist, log

import cv2
import numpy as np

from kinesic.sensors.arrays import Floats, Picture
from kinesic.sensors.camera.blazepose import Found

_TRUNK_CORNER_LANDMARKS = [11, 12, 24, 23]
_GRID = np.linspace(0.15, 0.85, 12)  # Where colours are sampled, as shares of the trunk's sides.
# Each point of that grid, as a weighted mean of the trunk's corners.
_GRID_FROM_CORNERS = np.array(
    [((1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v) for u in _GRID for v in _GRID]
)
_COLOUR_SMOOTHING_S = 2.0
# Two sightings are of different people if they differ by any one of these.
_MOST_LAB_COLOUR_DISTANCE, _MOST_SIZE_RATIO = 45.0, 1.6
_MOST_HIP_SHIFT_IN_BODY_RADII = 0.8


class Appearance:
    """The colour of a person's trunk, and their size and place. It is forgotten when they leave."""

    def __init__(self, picture: Picture, found: Found) -> None:
        self.region, self._colour = found.region, _trunk_colour(picture, found)

    def unlikeness(self, other: "Appearance") -> float:
        """How much another sighting differs from this one. From 1 up, it is someone else."""
        before, now = self.region, other.region
        colour = dist(self._colour, other._colour) / _MOST_LAB_COLOUR_DISTANCE
        size = log(now.radius / before.radius) / log(_MOST_SIZE_RATIO)
        place = dist(before.hips, now.hips) / before.radius / _MOST_HIP_SHIFT_IN_BODY_RADII
        return float(np.linalg.norm([colour, size, place]))

    def update(self, other: "Appearance", step_s: float) -> None:
        """Take a new sighting's place and size, and move the colour toward its colour."""
        self.region = other.region
        self._colour += min(step_s / _COLOUR_SMOOTHING_S, 1) * (other._colour - self._colour)


def _trunk_colour(picture: Picture, found: Found) -> Floats:
    height, width = picture.shape[:2]
    grid = _GRID_FROM_CORNERS @ found.pixels[_TRUNK_CORNER_LANDMARKS]
    columns, rows = grid.clip(0, (width - 1, height - 1)).astype(int).T
    colours = cv2.cvtColor(picture[rows, columns][None], cv2.COLOR_BGR2Lab)
    return np.asarray(np.median(colours[0], axis=0))
