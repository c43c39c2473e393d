"""Figures drawn in the air, which differ only in their path. The data sets have few such."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from kinesic.models.tracking.skeleton import REST
from kinesic.models.training.augment.key_poses import BOTH, RIGHT, Key, animate, reaching
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_FIGURES, _PEOPLE = 90, 8


def drawn_figures() -> Iterator[Motion]:
    """Each is a class, which several made-up people draw in places and sizes of their own."""
    rng = np.random.default_rng(0)
    for figure in range(_FIGURES):
        path, sides = _path(rng), BOTH if rng.random() < 0.15 else RIGHT
        centre = rng.uniform((-0.05, -0.1, -0.38), (0.15, 0.15, -0.28))
        for person in range(_PEOPLE):
            turn = Rotation.from_rotvec(rng.normal(0, 0.15, 3)).as_matrix()
            own = rng.uniform(0.12, 0.28) * (path + rng.normal(0, 0.12, path.shape)) @ turn
            own += centre + rng.normal(0, 0.05, 3)
            flare, stroke_s = rng.uniform(0.2, 1.2), rng.uniform(0.18, 0.3)
            strokes = np.linalg.norm(np.diff(path, axis=0), axis=1)
            seconds = [rng.uniform(0.35, 0.7), *(stroke_s * np.sqrt(strokes))]
            keys = [
                Key(s, reaching(REST, sides, at, flare)) for s, at in zip(seconds, own, strict=True)
            ]
            clip = animate([Key(0, REST), *keys, Key(rng.uniform(0.4, 0.7), REST)])
            label = Label(f"figure {figure}", 0.05, clip.duration_s - 0.05)
            yield replace(clip, labels=(label,), subject=f"drawn/{person}")


def _path(rng: np.random.Generator) -> Floats:
    """An arc or a few straight strokes, about 2 across, mostly in the plane of the chest."""
    if rng.random() < 0.3:
        angles = rng.uniform(0, 2 * np.pi) + np.arange(rng.integers(5, 12)) * np.pi / 4
    else:
        angles = rng.uniform(1.5, 2 * np.pi - 1.5, rng.integers(2, 6)).cumsum()
    flat = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    path: Floats = flat @ Rotation.from_rotvec(rng.normal(0, 0.45, 3)).as_matrix()
    return path
