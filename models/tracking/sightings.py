"""Convert each frame's bodies to sightings, and decide which joints are lost or guessed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice
from math import hypot, isfinite

import numpy as np

from kinesic.models.tracking.skeleton import HIPS, OTHER_SIDE, SHOULDERS, Lines
from kinesic.sensors.arrays import Bools, Floats
from kinesic.sensors.frames import BEYOND_ANY_SENSOR_M, NOT_TRACKED, TRACKED, Body, Frame, HandState
from kinesic.sensors.layouts import MEDIAPIPE, Joint, Layout

_LEGS = (
    (Joint.KNEE_LEFT, Joint.ANKLE_LEFT, Joint.FOOT_LEFT),
    (Joint.KNEE_RIGHT, Joint.ANKLE_RIGHT, Joint.FOOT_RIGHT),
)
_ANCHOR_ACROSS_TORSO_LEGS = Lines(
    [
        ((), SHOULDERS),
        (SHOULDERS[:1], SHOULDERS[1:]),
        (HIPS, SHOULDERS),
        ((Joint.ANKLE_LEFT, Joint.ANKLE_RIGHT), HIPS),
    ]
)
_ONES = np.ones(3)
_MOUTH = MEDIAPIPE.joints.index("mouth_left")

Vector = Sequence[float]


@dataclass(slots=True, eq=False)
class Sighting:
    """One body in one frame, in the common skeleton. `guessed` marks the joints not really seen.

    `anchor` is midway between the shoulders. The other vectors run from the left shoulder to the
    right, from the hips to the anchor, and from the ankles to the hips. They are plain numbers,
    because NumPy is slow on so few. `tells_backs` is whether the tracker knows a back from a front.
    `is_filmed` is whether the joints were estimated from a picture, so that their depth is a guess.
    """

    sensor_id: str
    joints: Floats
    guessed: Bools
    hands: tuple[HandState, HandState] | None
    tells_backs: bool
    is_filmed: bool
    anchor: Vector
    across: Vector
    torso: Vector
    legs: Vector

    def swap_sides(self) -> None:
        """Exchange the names of left and right."""
        self.joints, self.guessed = self.joints[OTHER_SIDE], self.guessed[OTHER_SIDE]
        self.hands = self.hands and (self.hands[1], self.hands[0])
        self.across = [-value for value in self.across]


def sightings_in(frames: Iterable[Frame]) -> Iterator[dict[str, Sighting]]:
    """For each frame, the bodies that have shoulders, by id. All are computed in one pass."""
    for layout, group in groupby(frames, key=lambda frame: frame.layout):
        by_frame = [frame.bodies for frame in group]
        sightings = _sightings([body for bodies in by_frame for body in bodies], layout)
        for bodies in by_frame:
            pairs = zip(bodies, islice(sightings, len(bodies)), strict=True)
            yield {body.id: seen for body, seen in pairs if isfinite(seen.anchor[0])}


def _sightings(bodies: list[Body], layout: Layout) -> Iterator[Sighting]:
    joints = np.array([body.joints for body in bodies], dtype=float).reshape(-1, len(layout), 3)
    with np.errstate(over="ignore"):
        sizes = np.square(joints).reshape(-1, 3) @ _ONES
    joints.reshape(-1, 3)[~((sizes > 0) & (sizes < BEYOND_ANY_SENSOR_M**2))] = np.nan
    states = [_lost_and_guessed(body.tracking, layout) for body in bodies]
    for row, (lost, _) in enumerate(states):
        if lost:
            joints[row, lost] = np.nan
    # Motion capture is read into MediaPipe's layout too, but has no face.
    filmed = [layout is MEDIAPIPE and isfinite(body.joints[_MOUTH, 0]) for body in bodies]
    joints = layout.to_common(joints)
    for row, lines in enumerate(_ANCHOR_ACROSS_TORSO_LEGS(joints).tolist()):
        body, guessed = bodies[row], states[row][1]
        yield Sighting(
            body.id, joints[row], guessed, body.hands, layout.tells_backs, filmed[row], *lines
        )


@lru_cache(1024)
def _lost_and_guessed(tracking: tuple[int, ...] | None, layout: Layout) -> tuple[list[int], Bools]:
    """The layout's joints to treat as lost, and a mask of the common joints that are guessed."""
    states = tracking or (TRACKED,) * len(layout)
    lost = [joint for joint, state in enumerate(states) if state == NOT_TRACKED]
    legs = layout.sources[0].take(_LEGS).tolist()
    # A sensor that sees neither leg only guesses at them, and its guesses kick and walk.
    if not any(states[knee] == states[foot] == TRACKED for knee, _, foot in legs):
        lost += [joint for leg in legs for joint in leg if states[joint] != TRACKED]
    return lost, np.take(states, layout.sources).min(axis=0) < TRACKED


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cosine(a: Vector, b: Vector) -> float:
    return dot(a, b) / (hypot(*a) * hypot(*b) + 1e-12)


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def toward(start: Vector, end: Vector, share: float) -> Vector:
    """The point that is a share of the way from `start` to `end`."""
    x, y, z = start
    return x + (end[0] - x) * share, y + (end[1] - y) * share, z + (end[2] - z) * share
