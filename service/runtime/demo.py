"""A synthesised person who performs a model's prototypes. It is no evidence of accuracy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kinesic.models.model import Model
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import REST, standard_joints
from kinesic.sensors.arrays import Floats
from kinesic.sensors.feeds import FileFeed
from kinesic.sensors.frames import Body, Break, Entry, Frame, Header, Label, Recording
from kinesic.sensors.layouts import KINECT_V1

_SENSOR_HEIGHT_M = 0.9
_SENSOR_DISTANCE_M = 2.6
_FLOOR_PLANE = (0.0, 1.0, 0.0, _SENSOR_HEIGHT_M)
_BLEND_INTO_POSE_S, _HOLD_POSE_S = 1.0, 0.6
_FRAME_RATE_HZ = 2 * RATE_HZ


def performance(model: Model, labels: Sequence[str] | None = None) -> Recording:
    """Synthesise a recording that performs each label in turn, with the true spans as labels.

    By default it has all the model's labels, ordered so that each leads smoothly into the next.
    """
    standing = _on_the_floor(standard_joints(REST)[None])
    poses, spans = [standing], []
    for name in _flowing_order(model) if labels is None else labels:
        prototype = _on_the_floor(model.prototypes[name])
        poses.append(_lead_in(poses[-1][-1], prototype[0]))
        start_s = sum(map(len, poses)) / RATE_HZ
        poses += [prototype, _held(prototype[-1])]
        spans.append(Label(name, start_s, start_s + (len(prototype) - 1) / RATE_HZ))
    hops = np.concatenate([*poses, _lead_in(poses[-1][-1], standing[0])])
    # Double the frame rate by putting a midpoint after each hop.
    midpoints = (hops[:-1] + hops[1:]) / 2
    frames = np.stack([hops[:-1], midpoints], axis=1).reshape(-1, 20, 3).round(4)

    def read() -> Iterator[Entry]:
        for index, joints in enumerate(frames):
            time_s = round(index / _FRAME_RATE_HZ, 4)
            yield Frame(time_s, KINECT_V1, (Body("synthesised", joints),), _FLOOR_PLANE)
        yield from spans

    return Recording(Header(KINECT_V1, "synthesised"), read, "synthesised")


class DemoFeed(FileFeed):
    """A feed that plays a model's performance. It restarts when `model` is replaced."""

    def __init__(self, model: Model, speed: float, loop: bool) -> None:
        self.model = model
        super().__init__(replace(performance(model, []), read=self._entries), speed, loop)

    def _entries(self) -> Iterator[Entry]:
        performed = self.model
        for entry in performance(performed):
            if self.model is not performed:
                yield Break()
                yield from self._entries()
                return
            yield entry


def _flowing_order(model: Model) -> list[str]:
    """Order the labels so that each starts near the pose in which the one before ends.

    So standing up follows sitting down. Each label is inserted where it adds least to the sum of
    the squared distances.
    """
    rest = standard_joints(REST)
    shapes = {name: poses - poses[:, :1] for name, poses in model.prototypes.items()}

    def effort(order: list[str]) -> float:
        ends = [rest, *(shapes[name][-1] for name in order)]
        starts = [*(shapes[name][0] for name in order), rest]
        return float(np.square(np.subtract(starts, ends)).sum())

    order: list[str] = []
    for name in model.labels:
        places = range(len(order) + 1)
        candidates = [[*order[:place], name, *order[place:]] for place in places]
        order = min(candidates, key=effort)
    return order


def _on_the_floor(poses: Floats) -> Floats:
    """Shift poses so that the first stands on the floor, in front of the sensor."""
    offset: Floats = np.array([0, -_SENSOR_HEIGHT_M - poses[0, :, 1].min(), _SENSOR_DISTANCE_M])
    return poses + offset


def _lead_in(pose: Floats, target: Floats) -> Floats:
    """Ease into a pose, and hold it."""
    share = np.linspace(0, 1, round(_BLEND_INTO_POSE_S * RATE_HZ))[:, None, None]
    eased = pose + (3 - 2 * share) * share**2 * (target - pose)
    return np.concatenate([eased, _held(target)])


def _held(pose: Floats) -> Floats:
    return np.repeat(pose[None], round(_HOLD_POSE_S * RATE_HZ), axis=0)
