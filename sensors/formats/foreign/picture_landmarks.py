"""Lift MediaPipe's picture landmarks, which are shares of a picture, into the room."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from kinesic.sensors.arrays import Floats
from kinesic.sensors.camera.landmarks import Landmarks
from kinesic.sensors.camera.placing import Placer, pairs
from kinesic.sensors.checks.anatomy import Space
from kinesic.sensors.frames import INFERRED, TRACKED
from kinesic.sensors.layouts import MEDIAPIPE
from kinesic.sensors.parsing.interpret import SAMPLE_ROWS
from kinesic.sensors.parsing.raw import UNMIRRORED, RawBody, RawFile, RawRow, ReadOptions

_SHAPES = {"16:9": 16 / 9, "4:3": 4 / 3, "1:1": 1.0, "3:4": 3 / 4, "9:16": 9 / 16}
_ADULT_TRUNK_M, _ADULT_SHOULDERS_M = 0.5, 0.33
# This share of MediaPipe's depth keeps the arms' lengths steadiest.
_DEPTH_SHARE = 0.3
_SHARE_OF_LENGTH_WHEN_ALONG_DEPTH = 0.7
_NEAR_ZERO = 0.1


_SHOULDERS, _HIPS = pairs("shoulder"), pairs("hip")
# Each limb bone's two ends and its length, and the joint that is a guess if it is foreshortened.
# For a leg that is never the knee, since a leg with a guessed knee would not be recognised.
_STARTS, _ENDS = pairs("shoulder", "elbow", "hip", "knee"), pairs("elbow", "wrist", "knee", "ankle")
_LENGTHS_M = np.repeat([0.26, 0.24, 0.4, 0.38], 2)
_GUESSED = pairs("elbow", "wrist", "hip", "ankle")
_SWAPPED = {"left": "right", "right": "left"}
_OTHER_SIDE = [
    MEDIAPIPE.joints.index(re.sub("left|right", lambda side: _SWAPPED[side[0]], name))
    for name in MEDIAPIPE.joints
]


def lifted(raw: RawFile, options: ReadOptions) -> RawFile | None:
    """A file of picture landmarks as positions in camera space, or `None` for any other file."""
    if raw.layout is not MEDIAPIPE or options.axes:
        return None
    bodies = (body.joints for row in raw.rows() for body in row.bodies if _is_someone(body))
    sample = np.array([*islice(bodies, SAMPLE_ROWS)])
    if not len(sample):
        return None
    # Depth counts from the hips. In world landmarks so do x and y, and in camera space none does.
    shoulders, hips = (np.median(sample[:, x].mean(axis=1), axis=0) for x in (_SHOULDERS, _HIPS))
    is_in_picture = np.all((shoulders[:2] > 0) & (shoulders[:2] < 1)) and hips[1] > _NEAR_ZERO
    if not (is_in_picture and abs(hips[2]) < _NEAR_ZERO):
        return None
    options.refuse("MediaPipe's picture landmarks", ["units"])
    shape = min(_SHAPES, key=lambda name: _misfit(sample, _SHAPES[name]))
    assumptions = [
        f"these are MediaPipe's picture landmarks, from a picture of shape {shape}, going by the "
        f"body. The trunk is taken to be {_ADULT_TRUNK_M} m long, and depth is a rough guess"
    ]
    if not options.mirrored:
        assumptions.append(UNMIRRORED)
    return replace(
        raw,
        rows=lambda: _rows(raw, _SHAPES[shape], options.mirrored),
        assumptions=(*raw.assumptions, *assumptions),
        space=Space(),
    )


def _is_someone(body: RawBody) -> bool:
    return bool(np.isfinite(body.joints).all() and body.joints.any())


def _sizes(points: Floats) -> tuple[Floats, Floats]:
    """The trunk's length and the shoulders' width in the picture, for each of some poses."""
    shoulders, hips = points[..., _SHOULDERS, :2], points[..., _HIPS, :2]
    trunk, across = (shoulders - hips).mean(axis=-2), shoulders[..., 0, :] - shoulders[..., 1, :]
    return np.linalg.norm(trunk, axis=-1), np.linalg.norm(across, axis=-1)


def _misfit(sample: Floats, shape: float) -> float:
    """How far the body's proportions are from an adult's, in a picture of this shape."""
    trunks, widths = _sizes(sample[..., :2] * (shape, 1))
    facing = np.quantile(widths / (trunks + 1e-9), 0.8)  # Turning away narrows the shoulders.
    return float(abs(np.log(facing * _ADULT_TRUNK_M / _ADULT_SHOULDERS_M + 1e-9)))


def _rows(raw: RawFile, shape: float, mirrored: bool) -> Iterator[RawRow]:
    placers: dict[object, Placer] = defaultdict(lambda: Placer(""))
    for number, row in enumerate(raw.rows()):
        people = enumerate(filter(_is_someone, row.bodies))
        time_s = number / raw.rate_hz  # Near enough, since it only paces the smoothing.
        yield row._replace(
            bodies=[_body(x, placers[x.id or i], time_s, shape, mirrored) for i, x in people]
        )


def _body(body: RawBody, placer: Placer, time_s: float, shape: float, mirrored: bool) -> RawBody:
    points = (body.joints - (0.5, 0.5, 0)) * (shape, 1, shape * _DEPTH_SHARE) / max(shape, 1)
    is_seen = np.array(body.tracking or [TRACKED] * len(points)) == TRACKED
    if mirrored:
        points, is_seen = points[_OTHER_SIDE] * (-1, 1, 1), is_seen[_OTHER_SIDE]
    is_seen &= (abs(points[:, :2]) < np.divide((shape, 1), 2 * max(shape, 1))).all(axis=1)
    trunk, width = _sizes(points)
    metres = min(_ADULT_TRUNK_M / (trunk + 1e-9), _ADULT_SHOULDERS_M / (width + 1e-9))
    world = (points - points[_HIPS].mean(axis=0)) * metres
    placed = placer.body(Landmarks(points[:, :2], world, is_seen.astype(float)), time_s, (shape, 1))
    states = np.array(placed.tracking)
    seen_m = np.linalg.norm(world[_ENDS, :2] - world[_STARTS, :2], axis=1)
    guessed = _GUESSED[seen_m < _SHARE_OF_LENGTH_WHEN_ALONG_DEPTH * _LENGTHS_M]
    states[guessed] = np.minimum(states[guessed], INFERRED)
    return body._replace(joints=placed.joints, tracking=tuple(states.tolist()))
