"""Track the people in a camera's pictures, and turn each picture into a frame of skeletons."""

from dataclasses import dataclass, field
from itertools import count
from math import dist, inf

import cv2

from kinesic.sensors.arrays import Picture
from kinesic.sensors.camera.blazepose import Detector, Landmarker, Region
from kinesic.sensors.camera.landmarks import Steadier
from kinesic.sensors.camera.placing import Placer
from kinesic.sensors.camera.runtime import DETECTOR, LANDMARKER, model_file
from kinesic.sensors.frames import Body, Frame
from kinesic.sensors.layouts import MEDIAPIPE
from kinesic.sensors.parsing.raw import ReadOptions

MAX_PEOPLE = 4
# How often to look for newcomers, with somebody in view and with nobody.
_SEARCH_S, _EMPTY_SEARCH_S = 0.5, 0.1
# Someone who is found again this soon, within their own circle, keeps their id.
_REMEMBERED_S = 1.0
# Two faces that are closer than this share of a circle's radius are one face.
_SAME_FACE = 0.15


@dataclass(eq=False)
class _Person:
    region: Region
    placer: Placer
    seen_s: float = 0.0
    steadier: Steadier = field(default_factory=Steadier)


class People:
    """Tracks up to `MAX_PEOPLE` people from picture to picture.

    Each person's last joints say where to look next, so the detector seldom needs to run.
    """

    def __init__(self, options: ReadOptions) -> None:
        cv2.setNumThreads(1)
        self._detector = Detector(model_file(DETECTOR, options.pose_models))
        self._landmarker = Landmarker(model_file(LANDMARKER, options.pose_models))
        self._mirrored = options.mirrored
        self._ids = map(str, count(1))
        self._followed: list[_Person] = []
        self._lost: list[_Person] = []
        self._searched_s = -inf

    def frame(self, picture: Picture, time_s: float) -> Frame:
        """Find everyone's skeleton in a picture, whose colours are in OpenCV's order (BGR)."""
        if self._mirrored:
            picture = cv2.flip(picture, 1)
        bodies: dict[_Person, Body] = {}
        for person in self._followed:
            if time_s - person.seen_s > _REMEMBERED_S:
                continue
            if not self._follow(person, person.region, picture, time_s, bodies):
                self._lost.append(person)
                self._searched_s = -inf
        self._lost = [lost for lost in self._lost if time_s - lost.seen_s < _REMEMBERED_S]
        wait_s = _SEARCH_S if bodies and not self._lost else _EMPTY_SEARCH_S
        if len(bodies) < MAX_PEOPLE and time_s - self._searched_s >= wait_s:
            self._searched_s = time_s
            self._search(picture, time_s, bodies)
        self._followed = list(bodies)
        return Frame(time_s, MEDIAPIPE, tuple(bodies.values()))

    def _search(self, picture: Picture, time_s: float, bodies: dict[_Person, Body]) -> None:
        for region in self._detector(picture):
            if len(bodies) < MAX_PEOPLE and not _is_among(region, bodies):
                self._follow(None, region, picture, time_s, bodies)

    def _follow(
        self,
        person: _Person | None,
        region: Region,
        picture: Picture,
        time_s: float,
        bodies: dict[_Person, Body],
    ) -> bool:
        """Add the body in a region to `bodies`, and return whether one was added.

        None is added if the region is empty, or shows someone who is in `bodies` already.
        """
        found = self._landmarker(picture, region)
        if found is None or _is_among(found[1], bodies):
            return False
        landmarks, region = found
        if person is None:
            person = self._returning(region) or _Person(region, Placer(next(self._ids)))
        person.region, person.seen_s = region, time_s
        smoothed = person.steadier.steadied(landmarks, time_s)
        bodies[person] = person.placer.body(smoothed, time_s)
        return True

    def _returning(self, region: Region) -> _Person | None:
        """Take the nearest recently lost person off the lost list, if one is near this region."""
        near = [
            lost
            for lost in self._lost
            if dist(lost.region.hips, region.hips) < lost.region.radius / 2
        ]
        if person := min(near, key=lambda lost: dist(lost.region.hips, region.hips), default=None):
            self._lost.remove(person)
        return person


def _is_among(region: Region, people: dict[_Person, Body]) -> bool:
    return any(
        dist(person.region.face, region.face) < _SAME_FACE * person.region.radius
        for person in people
    )
