"""Track the people in a camera's pictures, and turn each picture into a frame of skeletons."""

from dataclasses import dataclass, field
from itertools import count
from math import dist, inf

import cv2

from kinesic.sensors.arrays import Picture
from kinesic.sensors.camera.blazepose import Detector, Found, Landmarker, Region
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
# Curtains and coats get detection scores of up to 0.8, but so do distant people. So a newcomer who
# scores under this is on trial: they are not reported until the landmark model has been sure of
# them in several pictures in a row.
_SURE_DETECTION = 0.85
_SURE_PRESENCE, _TRIAL_PICTURES = 0.99, 6
# Two faces that are closer than this share of a circle's radius are one face.
_SAME_FACE = 0.15


@dataclass(eq=False)
class _Person:
    region: Region
    placer: Placer
    trial_pictures: int
    seen_s: float = 0.0
    steadier: Steadier = field(default_factory=Steadier)

    def accepts(self, found: Found) -> bool:
        """Whether to go on following them. While on trial, they must be seen clearly."""
        return not self.trial_pictures or found.presence >= _SURE_PRESENCE

    def moved_to(self, found: Found, time_s: float) -> Body:
        """Note where they are now, and return their body."""
        self.region, self.seen_s = found.region, time_s
        self.trial_pictures = max(0, self.trial_pictures - 1)
        return self.placer.body(self.steadier.steadied(found.landmarks, time_s), time_s)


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
            found = self._look(picture, person.region, bodies)
            if found and person.accepts(found):
                bodies[person] = person.moved_to(found, time_s)
            elif not person.trial_pictures:
                self._lost.append(person)
                self._searched_s = -inf
        self._lost = [lost for lost in self._lost if time_s - lost.seen_s < _REMEMBERED_S]
        wait_s = _SEARCH_S if bodies and not self._lost else _EMPTY_SEARCH_S
        if len(bodies) < MAX_PEOPLE and time_s - self._searched_s >= wait_s:
            self._searched_s = time_s
            self._search(picture, time_s, bodies)
        self._followed = list(bodies)
        proven = tuple(body for person, body in bodies.items() if not person.trial_pictures)
        return Frame(time_s, MEDIAPIPE, proven)

    def _search(self, picture: Picture, time_s: float, bodies: dict[_Person, Body]) -> None:
        for region, score in self._detector(picture):
            if len(bodies) >= MAX_PEOPLE or _is_among(region, bodies):
                continue
            if found := self._look(picture, region, bodies):
                person = self._returning(found.region) or self._newcomer(found.region, score)
                bodies[person] = person.moved_to(found, time_s)

    def _look(self, picture: Picture, region: Region, bodies: dict[_Person, Body]) -> Found | None:
        """Find the person in a region, unless they are in `bodies` already."""
        found = self._landmarker(picture, region)
        return None if found is None or _is_among(found.region, bodies) else found

    def _newcomer(self, region: Region, score: float) -> _Person:
        trial_pictures = 0 if score >= _SURE_DETECTION else _TRIAL_PICTURES
        return _Person(region, Placer(next(self._ids)), trial_pictures)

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
