"""Track the people in a camera's pictures, and turn each picture into a frame of skeletons."""

from dataclasses import dataclass
from itertools import count

import cv2
import numpy as np

from kinesic.sensors.arrays import Floats, Picture
from kinesic.sensors.camera.appearance import Appearance
from kinesic.sensors.camera.blazepose import Found, Landmarker, Region
from kinesic.sensors.camera.landmarks import Landmarks, steadied
from kinesic.sensors.camera.placing import Placer, view_of
from kinesic.sensors.camera.runtime import DETECTOR, LANDMARKER, model_file
from kinesic.sensors.camera.search import Search, paint_out
from kinesic.sensors.frames import Body, Frame
from kinesic.sensors.layouts import MEDIAPIPE
from kinesic.sensors.parsing.raw import ReadOptions

MAX_PEOPLE = 4
_FORGET_PERSON_AFTER_S = 3.0
# Curtains, coats and bottles pass for people now and then. So a newcomer is on trial: they are not
# reported until the landmark model has been sure of them in several pictures in a row.
_SURE_PRESENCE, _TRIAL_PICTURES = 0.99, 6
_DETECTION_SCORE_TO_SKIP_TRIAL = 0.85
# Someone who was missing for this long is accepted again only at `_SURE_PRESENCE`.
_DOUBT_PERSON_AFTER_S = 1.0
_SAME_FACE_WITHIN_BODY_RADII = 0.15
# A picture is dim if 19 in 20 of its values are under this, out of 255.
_BRIGHTNESS_OF_DIM_PICTURE = 60


@dataclass(eq=False)
class _Person:
    appearance: Appearance
    placer: Placer
    trial_pictures: int
    seen_s: float
    # Where their landmarks last were in the picture.
    pixels: Floats
    landmarks: Landmarks


class People:
    """Tracks up to `MAX_PEOPLE` people from picture to picture.

    Each person's last joints say where to look next, so the detector seldom needs to run.
    """

    def __init__(self, options: ReadOptions) -> None:
        cv2.setNumThreads(1)
        self._search = Search(model_file(DETECTOR, options.pose_models))
        self._landmarker = Landmarker(model_file(LANDMARKER, options.pose_models))
        self._mirrored = options.mirrored
        self._ids = map(str, count(1))
        # Everyone who was seen lately, and the bodies of those who are found in this picture.
        self._known: list[_Person] = []
        self._bodies: dict[_Person, Body] = {}

    def frame(self, picture: Picture, time_s: float) -> Frame:
        """Find everyone's skeleton in a picture, whose colours are in OpenCV's order (BGR)."""
        if self._mirrored:
            picture = cv2.flip(picture, 1)
        self._follow_known(picture, time_s)
        if len(self._bodies) < MAX_PEOPLE:
            self._find_others(picture, time_s)
        self._known = [x for x in self._known if x in self._bodies or not x.trial_pictures]
        proven = tuple(body for person, body in self._bodies.items() if not person.trial_pictures)
        height, width = picture.shape[:2]
        is_dim = bool(np.mean(picture[::16, ::16] < _BRIGHTNESS_OF_DIM_PICTURE) > 0.95)
        return Frame(time_s, MEDIAPIPE, proven, view=view_of(width, height, is_dim))

    def _follow_known(self, picture: Picture, time_s: float) -> None:
        """Look for each person of the previous picture, where they then were."""
        self._known = [x for x in self._known if time_s - x.seen_s < _FORGET_PERSON_AFTER_S]
        followed, self._bodies = [x for x in self._known if x in self._bodies], {}
        for person in followed:
            others = [other.pixels for other in followed if other is not person]
            self._look(picture, time_s, person.appearance.region, others, person.pixels)

    def _find_others(self, picture: Picture, time_s: float) -> None:
        """Search for newcomers, and for known people who are missing."""
        lost = [x for x in self._known if x not in self._bodies and not x.trial_pictures]
        found = [person.pixels for person in self._bodies]
        missing = [person.appearance.region for person in lost]
        for region, score in self._search(picture, time_s, found, missing):
            if len(self._bodies) < MAX_PEOPLE:
                self._look(picture, time_s, region, found, score=score)

    def _look(
        self,
        picture: Picture,
        time_s: float,
        region: Region,
        others: list[Floats],
        spared: Floats | None = None,
        score: float = 0.0,
    ) -> None:
        """Look for someone in a region, with the `others` painted out, and work out who it is.

        `spared` are the landmarks of whoever was there last, and `score` is the detector's.
        """
        found = self._landmarker(paint_out(picture, others, spared), region)
        if found is None or any(_same_face(x.appearance.region, found) for x in self._bodies):
            return
        appearance = Appearance(picture, found)
        unlike = {x: x.appearance.unlikeness(appearance) for x in self._known}
        alike = [x for x in unlike if unlike[x] < 1 and x not in self._bodies]
        person = min(alike, key=unlike.__getitem__, default=None)
        is_recent = person and time_s - person.seen_s < _DOUBT_PERSON_AFTER_S
        is_trusted = person and is_recent and not person.trial_pictures
        if not is_trusted and found.presence < _SURE_PRESENCE:
            return
        if not person:
            skips_trial = score >= _DETECTION_SCORE_TO_SKIP_TRIAL and not self._bodies
            trial = 0 if skips_trial else _TRIAL_PICTURES
            placer = Placer(next(self._ids))
            person = _Person(appearance, placer, trial, time_s, found.pixels, found.landmarks)
            self._known.append(person)
        person.appearance.update(appearance, time_s - person.seen_s)
        person.seen_s, person.pixels = time_s, found.pixels
        person.trial_pictures = max(0, person.trial_pictures - 1)
        person.landmarks = steadied(found.landmarks, person.landmarks)
        self._bodies[person] = person.placer.body(person.landmarks, time_s, picture.shape[1::-1])


def _same_face(region: Region, found: Found) -> bool:
    apart = np.linalg.norm(region.face - found.region.face)
    return bool(apart < _SAME_FACE_WITHIN_BODY_RADII * region.radius)
