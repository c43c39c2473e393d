"""Detect poses such as a T or sitting from geometry alone, and make the `pose` messages."""

import uuid
from collections.abc import Collection, Sequence
from math import cos, radians
from typing import NamedTuple

import numpy as np

from kinesic.models.messages import Action, Pose, Recognition, Side
from kinesic.models.tracking.sightings import Sighting, Vector
from kinesic.models.tracking.skeleton import BONE, body_axes, hip_centre, measure, or_else
from kinesic.models.tracking.track import Track, TrackedFrame
from kinesic.sensors.arrays import Bools, Floats
from kinesic.sensors.layouts import Joint


def _cosines(start_deg: float, keep_deg: float) -> tuple[float, float]:
    return cos(radians(start_deg)), cos(radians(keep_deg))


# For each pose, the measures that must be over a first value for it to start, and over a second
# for it to go on. `_measures` says what each is.
_LEAN_RULES = {
    "over_forward_deg": (0, -10),
    "feet_level": (-0.15, -0.3),
    "square": _cosines(30, 50),
}
_RULES: dict[str, dict[str, tuple[float, float]]] = {
    "t_pose": {"arms_out": _cosines(33, 45), "upright": _cosines(30, 40)},
    "hands_up": {"arms_up": (0.5, 0.3), "upright": _cosines(45, 55)},
    "lean_left": {"leftward_deg": (12, 8), **_LEAN_RULES},
    "lean_right": {"rightward_deg": (12, 8), **_LEAN_RULES},
    "crouching": {"folded": (0.17, 0.11), "over_feet": (-0.1, -0.17), "feet_under": (0.15, 0.05)},
    "sitting": {"folded": (0.17, 0.11), "behind_feet": (0.14, 0.05), "upright": _cosines(50, 60)},
    "lying": {"flat": (-0.45, -0.55), "thighs_flat": (-0.5, -0.6)},
}
POSES = tuple(_RULES)
_EXCLUSIVE_POSES = {"crouching", "sitting", "lying"}
_SIDE_OF_POSE: dict[str, Side] = {"t_pose": "both", "hands_up": "both"}
_DEBOUNCE_S = 0.19
_LIMB_BONE_PAIRS = {
    part: [BONE[f"{part}_left"], BONE[f"{part}_right"]]
    for part in ("upper_arm", "forearm", "thigh", "shin")
}
_JOINT_NAMES = [joint.name.lower() for joint in Joint]


class Measured(NamedTuple):
    """For one sighting: which poses may start or go on, and the numbers for a `pose` message."""

    starts: list[bool]
    keeps: list[bool]
    position: list[float]
    heading_deg: float
    lean_deg: list[float]


class Poses:
    """Detects one person's poses. Those in `announced` also give `action` and `action_end`."""

    types = ("pose",)

    def __init__(self, announced: Collection[str]) -> None:
        self._announced = announced
        self._holds: dict[str, Action] = {}
        # When each pose's rules began to disagree with whether it holds.
        self._changing_s: dict[str, float] = {}

    @staticmethod
    def measure(sightings: Sequence[Sighting], ups: Sequence[Vector | None]) -> list[Measured]:
        """Measure all the sightings at once. With no known vertical, the sensor counts as level."""
        joints = np.array([seen.joints for seen in sightings])
        up = np.array([vertical or (0, 1, 0) for vertical in ups], float)
        across = np.array([seen.across for seen in sightings])
        # The room's own axes are the sensor's, but level.
        room = body_axes(up, np.tile([1.0, 1e-6, 0], (len(up), 1)))
        hips = or_else(hip_centre(joints), np.array([seen.anchor for seen in sightings]))
        place, shoulders = (np.stack([hips, across], axis=1) @ room).swapaxes(0, 1)
        headings = np.arctan2(shoulders[:, 2], shoulders[:, 0])
        measures = _measures(measure(joints)[0] @ body_axes(up, across), headings)
        columns = (
            *_starts_and_keeps(measures),
            place[:, ::2].round(3),
            np.degrees(headings).round(1),
            or_else(np.c_[measures["rightward_deg"], measures["forward_deg"]], 0).round(1),
        )
        return list(map(Measured, *(column.tolist() for column in columns)))

    def update(self, track: Track, frame: TrackedFrame, measured: Measured) -> list[Recognition]:
        messages: list[Recognition] = []
        if self._holds or self._changing_s or any(measured.starts):
            for name, starts, keeps in zip(POSES, measured.starts, measured.keeps, strict=True):
                differs = not keeps if name in self._holds else starts and self._may_start(name)
                messages += self._debounce(name, differs, track, frame.time_s)
        if any(hop.track is track for hop in frame.hops):
            messages.append(self._pose_message(track, frame, measured))
        return messages

    def finish(self, track: Track, time_s: float) -> list[Recognition]:
        """End every pose that holds."""
        self._changing_s.clear()
        return [end for name in list(self._holds) for end in self._end(name, time_s, track.seen_s)]

    def _may_start(self, name: str) -> bool:
        return name not in _EXCLUSIVE_POSES or _EXCLUSIVE_POSES.isdisjoint(self._holds)

    def _debounce(self, name: str, differs: bool, track: Track, time_s: float) -> list[Recognition]:
        if not differs:
            self._changing_s.pop(name, None)
            return []
        since_s = self._changing_s.setdefault(name, time_s)
        if time_s - since_s < _DEBOUNCE_S:
            return []
        del self._changing_s[name]
        if name in self._holds:
            return self._end(name, time_s, since_s)
        self._holds[name] = Action(
            **track.origin(time_s),
            id=uuid.uuid4().hex,
            start=since_s,
            label=name,
            confidence=1.0,
            side=_SIDE_OF_POSE.get(name),
            peak_t=since_s,
        )
        return [self._holds[name]] if name in self._announced else []

    def _end(self, name: str, time_s: float, end_s: float) -> list[Recognition]:
        action = self._holds.pop(name)
        end = action.ended(time_s, action.start, min(end_s, time_s), action.peak_t)
        return [end] if name in self._announced else []

    def _pose_message(self, track: Track, frame: TrackedFrame, measured: Measured) -> Pose:
        seen = frame.seen[track]
        points = (None if x != x else (x, y, z) for x, y, z in seen.joints.round(3).tolist())
        return Pose(
            **track.origin(frame.time_s),
            joints=dict(zip(_JOINT_NAMES, points, strict=True)),
            position=(measured.position[0], measured.position[1]),
            heading_deg=measured.heading_deg,
            lean_deg=(measured.lean_deg[0], measured.lean_deg[1]),
            hands=seen.hands or (None, None),
            holds=tuple(self._holds),
        )


def _starts_and_keeps(measures: dict[str, Floats]) -> tuple[Bools, Bools]:
    """Which poses may start and which may go on, each as `(people, poses)`.

    A measure that is unknown neither starts a pose nor ends one.
    """
    starts, ends = [], []
    for rule in _RULES.values():
        starts.append(np.all([measures[name] > start for name, (start, _) in rule.items()], axis=0))
        ends.append(np.any([measures[name] < keep for name, (_, keep) in rule.items()], axis=0))
    return np.transpose(starts), ~np.transpose(ends)


def _measures(bones: Floats, headings: Floats) -> dict[str, Floats]:
    """The named measures that `_RULES` test, from bone directions `(people, 12, 3)`.

    The axes run right, up and behind. Lengths are shares of an arm or a leg. A measure that needs a
    lost joint is NaN.
    """
    upper_arms, forearms, thighs, shins = (bones[:, pair] for pair in _LIMB_BONE_PAIRS.values())
    arms, legs, torso = (upper_arms + forearms) / 2, (thighs + shins) / 2, bones[:, BONE["torso"]]
    rightward_deg, backward_deg = np.degrees(np.arctan2(torso[:, ::2], torso[:, 1:2])).T
    # How far the middle of the trunk is behind the ankles.
    behind_feet = 0.3 * torso[:, 2] - legs[..., 2].mean(axis=1)
    return {
        "arms_out": (arms[..., 0] * (-1, 1)).min(axis=1),
        "arms_up": arms[..., 1].min(axis=1),
        "upright": torso[:, 1],
        "flat": -abs(torso[:, 1]),
        "rightward_deg": rightward_deg,
        "leftward_deg": -rightward_deg,
        "forward_deg": -backward_deg,
        "over_forward_deg": abs(rightward_deg) - 0.6 * abs(backward_deg),
        # Someone who turns aside, as to throw, makes a bend forward look like a lean.
        "square": abs(np.cos(headings)),
        "feet_level": -or_else(abs(legs[:, 0, 1] - legs[:, 1, 1]), 0),
        "folded": 1 + legs[..., 1].min(axis=1),
        "feet_under": -legs[..., 1].max(axis=1),
        "behind_feet": behind_feet,
        "over_feet": -behind_feet,
        "thighs_flat": thighs[..., 1].mean(axis=1),
    }
