"""Measure from the joints which side made a movement, and when it peaked."""

from functools import lru_cache

import numpy as np

from kinesic.models.heads.head import MAX_LABELS, Gesture, Head
from kinesic.models.messages import LIMBS, Limb, Side
from kinesic.models.model import MAX_HEADS, Model
from kinesic.models.tracking.pose import clip_poses
from kinesic.models.tracking.skeleton import REST, norms, standard_joints
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint

J = Joint
_ARMS, _LEGS, _TRUNK = slice(0, 2), slice(2, 4), slice(4, 6)
_LIMB_ENDS = [J.WRIST_LEFT, J.WRIST_RIGHT, J.ANKLE_LEFT, J.ANKLE_RIGHT, J.HEAD, J.HIP_CENTER]
_ORIGINS = [J.SHOULDER_LEFT, J.SHOULDER_RIGHT, J.HIP_LEFT, J.HIP_RIGHT, J.HIP_CENTER, J.HIP_CENTER]
_POINTS_AT_REST = standard_joints(REST)[_LIMB_ENDS] - standard_joints(REST)[_ORIGINS]
# An action's side is "both" if one limb moves at least this share of what the other does.
_BOTH_SIDES_RATIO = 0.8
# A gesture always takes both legs if those of its prototype reach this ratio.
_TWO_LEGGED_RATIO = 0.65
_LEAST_LIMB_MOVEMENT_M = 0.12
_RETURNS_IF_IT_ENDS_WITHIN_SHARE = 0.3
# The arms swing in any action of the legs, so they need this much more to count.
_ARM_SWING_PER_LEG_MOVEMENT = 1.8


def side_and_peak(head: Head, gesture: Gesture, points: Floats) -> tuple[Side, int]:
    """The side that made a gesture, and the hop of its peak.

    The gesture's prototype says whether the arms or the legs do it.
    """
    limbs, on_both_legs = _limbs_by_label(head).get(gesture.name) or _active_limbs(points)
    origin = points[0] if gesture.kind == "counted" else _POINTS_AT_REST
    away = norms(points - origin)[..., 0]
    side = "both" if on_both_legs else _active_side(points, limbs, gesture)
    if side in ("left", "right"):
        return side, int(away[:, limbs][:, int(side == "right")].argmax())
    ends = away[:, _ARMS] if limbs == _ARMS else away[:, _LEGS.start :]
    return side, int(ends.sum(axis=1).argmax())


@lru_cache(MAX_LABELS)
def comes_back(head: Head, gesture: Gesture) -> bool:
    """Whether a gesture ends in the pose that it began in, as its prototype shows."""
    if gesture.name not in head.prototypes:
        return False
    points = limb_points(head.prototypes[gesture.name])
    away = norms(points - points[0]).max(axis=(1, 2))
    return bool(away[-1] < _RETURNS_IF_IT_ENDS_WITHIN_SHARE * away.max())


def leg_labels(model: Model) -> list[str]:
    """The labels whose prototypes show that they are done with the legs."""
    limbs = {name: x[0] for head in model.heads[::-1] for name, x in _limbs_by_label(head).items()}
    return [label for label in model.labels if limbs[label] == _LEGS]


@lru_cache(MAX_HEADS)
def _limbs_by_label(head: Head) -> dict[str, tuple[slice, bool]]:
    return {name: _active_limbs(limb_points(joints)) for name, joints in head.prototypes.items()}


def _active_limbs(points: Floats) -> tuple[slice, bool]:
    """The limbs that do a movement, and whether it takes both legs."""
    extents, held = extents_m(points), norms(points - _POINTS_AT_REST)[..., 0].mean(axis=0)
    arms, legs = extents[_ARMS].max(), extents[_LEGS].max()
    if max(arms, legs, held[_ARMS].max() / 2) < _LEAST_LIMB_MOVEMENT_M:
        return _TRUNK, False
    if legs > max(_LEAST_LIMB_MOVEMENT_M, arms / _ARM_SWING_PER_LEG_MOVEMENT):
        return _LEGS, _lesser_share(points, _LEGS)[0] >= _TWO_LEGGED_RATIO
    return _ARMS, False


def limb_points(joints: Floats) -> Floats:
    """The six points `(hops, 6, 3)` by which a movement is measured.

    They are the wrists relative to the shoulders, the ankles and the head relative to the hips, and
    the hips' path.
    """
    standard, _, travel = clip_poses(joints, "torso")
    points = standard[:, _LIMB_ENDS] - standard[:, _ORIGINS]
    points[:, -1] = travel[:, 0]
    return points


def extents_m(points: Floats) -> Floats:
    """The diagonal of the box in which each of the points `(hops, points, 3)` moves."""
    return norms(np.ptp(points, axis=0))[:, 0]


def _active_side(points: Floats, limbs: slice, gesture: Gesture) -> Side:
    if gesture.group == "left" or gesture.group == "right":
        return "left" if gesture.group == "left" else "right"
    if limbs == _TRUNK:
        return None
    share, greater = _lesser_share(points, limbs)
    return "both" if share >= _BOTH_SIDES_RATIO else greater


def _lesser_share(points: Floats, limbs: slice) -> tuple[float, Limb]:
    """The less active limb's movement as a share of the other's, and the more active side."""
    from_rest_m = norms(points - _POINTS_AT_REST)[:, limbs, 0].max(axis=0)
    efforts = extents_m(points)[limbs] + from_rest_m + 1e-9
    return float(efforts.min() / efforts.max()), LIMBS[efforts.argmax()]
