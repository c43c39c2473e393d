"""What the service's benchmarks push: several synthesised people, each doing something else."""

from dataclasses import replace

import numpy as np

from kinesic.models.storage import load_model
from kinesic.sensors.frames import Body, Frame
from kinesic.sensors.layouts import KINECT_V2
from kinesic.service.runtime.demo import performance

MODEL = load_model()
_POSES = np.array([frame.bodies[0].joints for frame in performance(MODEL).frames()])
# As a Kinect v2 gives them: 25 joints, five decimals, tracking and hand states.
_V2_POSES = _POSES[:, [*range(20), 2, 7, 7, 11, 11]]
_V2_POSES = (_V2_POSES + np.random.default_rng(0).normal(0, 0.002, _V2_POSES.shape)).round(5)


def crowd(people, frames, first=0, names="", still=False):
    """Frames at 30 Hz, numbered from `first`."""
    person = Body("", _V2_POSES[0], (2,) * 25, ("open", None))
    for index in range(first, first + frames):
        poses = _V2_POSES[(index + 271 * np.arange(people)) % (10 if still else len(_V2_POSES))]
        bodies = tuple(
            replace(person, id=f"{names}{n}", joints=pose) for n, pose in enumerate(poses)
        )
        yield Frame(round(index / 30, 4), KINECT_V2, bodies, (0.0, 1.0, 0.0, 0.9))
