"""Convert MediaPipe's picture landmarks, which are fractions of a picture, to camera space."""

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

_ASPECT_RATIOS = {"16:9": 16 / 9, "4:3": 4 / 3, "1:1": 1.0, "3:4": 3 / 4, "9:16": 9 / 16}
_ADULT_TRUNK_M, _ADULT_SHOULDERS_M = 0.5, 0.33
# This share of MediaPipe's depth keeps the arms' lengths steadiest.
_DEPTH_SHARE = 0.3
_FORESHORTENED_BELOW_SHARE = 0.7  # A bone is foreshortened if it shows less of its usual length.
_HIPS_AT_ORIGIN_WITHIN = 0.1  # A coordinate of the hips that is under this counts as zero.

_SHOULDERS, _HIPS = pairs("shoulder"), pairs("hip")
# Each limb bone's two ends and its length, and the joint that is a guess if it is foreshortened.
# For a leg that is never the knee, since a leg with a guessed knee would not be recognised.
_BONE_STARTS = pairs("shoulder", "elbow", "hip", "knee")
_BONE_ENDS = pairs("elbow", "wrist", "knee", "ankle")
_BONE_LENGTHS_M = np.repeat([0.26, 0.24, 0.4, 0.38], 2)
_GUESSED_JOINTS = pairs("elbow", "wrist", "hip", "ankle")
_OPPOSITE = {"left": "right", "right": "left"}
_MIRRORED_ORDER = [
    MEDIAPIPE.joints.index(re.sub("left|right", lambda side: _OPPOSITE[side[0]], name))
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
    is_in_picture = np.all((shoulders[:2] > 0) & (shoulders[:2] < 1))
    if not (is_in_picture and abs(hips[2]) < _HIPS_AT_ORIGIN_WITHIN < hips[1]):
        return None
    options.refuse("MediaPipe's picture landmarks", ["units"])
    shape = min(_ASPECT_RATIOS, key=lambda name: _proportion_error(sample, _ASPECT_RATIOS[name]))
    assumptions = [
        f"these are MediaPipe's picture landmarks, from a picture of shape {shape}, going by the "
        f"body. The trunk is taken to be {_ADULT_TRUNK_M} m long, and depth is a rough guess"
    ]
    if not options.mirrored:
        assumptions.append(UNMIRRORED)
    return replace(
        raw,
        rows=lambda: _placed_rows(raw, _ASPECT_RATIOS[shape], options.mirrored),
        assumptions=(*raw.assumptions, *assumptions),
        space=Space(),
    )


def _is_someone(body: RawBody) -> bool:
    return bool(np.isfinite(body.joints).all() and body.joints.any())


def _trunk_and_shoulders(points: Floats) -> tuple[Floats, Floats]:
    """The trunk's length and the shoulders' width in the picture, for each of some poses."""
    shoulders, hips = points[..., _SHOULDERS, :2], points[..., _HIPS, :2]
    trunk, across = (shoulders - hips).mean(axis=-2), shoulders[..., 0, :] - shoulders[..., 1, :]
    return np.linalg.norm(trunk, axis=-1), np.linalg.norm(across, axis=-1)


def _proportion_error(sample: Floats, aspect_ratio: float) -> float:
    """How far the body's proportions are from an adult's, at this width-to-height ratio."""
    trunks, widths = _trunk_and_shoulders(sample[..., :2] * (aspect_ratio, 1))
    facing = np.quantile(widths / (trunks + 1e-9), 0.8)  # Turning away narrows the shoulders.
    return float(abs(np.log(facing * _ADULT_TRUNK_M / _ADULT_SHOULDERS_M + 1e-9)))


def _placed_rows(raw: RawFile, aspect_ratio: float, mirrored: bool) -> Iterator[RawRow]:
    placers: dict[object, Placer] = defaultdict(lambda: Placer(""))
    for number, row in enumerate(raw.rows()):
        time_s = number / raw.rate_hz  # Near enough, since it only paces the smoothing.
        bodies = [
            _placed_body(body, placers[body.id or index], time_s, aspect_ratio, mirrored)
            for index, body in enumerate(filter(_is_someone, row.bodies))
        ]
        yield row._replace(bodies=bodies)


def _placed_body(
    body: RawBody, placer: Placer, time_s: float, aspect_ratio: float, mirrored: bool
) -> RawBody:
    """Convert one person's picture landmarks to camera space, taking them to be an adult."""
    size = aspect_ratio, 1
    points = (body.joints - (0.5, 0.5, 0)) * (*size, aspect_ratio * _DEPTH_SHARE) / max(size)
    is_seen = np.array(body.tracking or [TRACKED] * len(points)) == TRACKED
    if mirrored:
        points, is_seen = points[_MIRRORED_ORDER] * (-1, 1, 1), is_seen[_MIRRORED_ORDER]
    is_seen &= (abs(points[:, :2]) < np.divide(size, 2 * max(size))).all(axis=1)
    trunk, width = _trunk_and_shoulders(points)
    metres = min(_ADULT_TRUNK_M / (trunk + 1e-9), _ADULT_SHOULDERS_M / (width + 1e-9))
    world = (points - points[_HIPS].mean(axis=0)) * metres
    placed = placer.body(Landmarks(points[:, :2], world, is_seen.astype(float)), time_s, size)
    states = np.array(placed.tracking)
    seen_m = np.linalg.norm(world[_BONE_ENDS, :2] - world[_BONE_STARTS, :2], axis=1)
    guessed = _GUESSED_JOINTS[seen_m < _FORESHORTENED_BELOW_SHARE * _BONE_LENGTHS_M]
    states[guessed] = np.minimum(states[guessed], INFERRED)
    return body._replace(joints=placed.joints, tracking=tuple(states.tolist()))
