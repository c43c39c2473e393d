"""Convert one person's landmarks to a body in camera space, as a Kinect would give it."""

from collections.abc import Sequence
from math import radians, tan

import numpy as np

from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.camera.landmarks import Landmarks, spread
from kinesic.sensors.frames import INFERRED, NOT_TRACKED, TRACKED, Body, View
from kinesic.sensors.layouts import MEDIAPIPE, from_azure_axes

# In units of the picture's longer side. A camera does not tell its angle of view, so it is assumed.
_FOCAL_LENGTH = 0.5 / tan(radians(62) / 2)
_NEAREST_PERSON_M, _FARTHEST_PERSON_M = 0.4, 30.0
# The time constants for smoothing the person's scale, and the change to or from a desk view.
_SCALE_SMOOTHING_S, _DESK_SMOOTHING_S = 1.0, 0.3
# The knees' visibility below which a desk view starts, and above which it ends. The hips are no
# guide, because the model often calls them visible outside the picture.
_ENTER_DESK_VISIBILITY, _LEAVE_DESK_VISIBILITY = 0.35, 0.65
_LEAST_TRACKED_VISIBILITY = 0.5
# A hand that was below the picture is back after this many pictures in a row that show it. One in
# which it is less than clearly visible counts for only a share.
_PICTURES_UNTIL_HAND_IS_BACK = 3
_CLEAR_VISIBILITY, _SHARE_FOR_UNCLEAR_PICTURE = 0.8, 0.25


def pairs(*parts: str) -> Ints:
    """The indices of the left and then the right joint of each part."""
    names = (f"{part}_{side}" for part in parts for side in ("left", "right"))
    return np.array([MEDIAPIPE.joints.index(name) for name in names])


_SHOULDERS, _KNEES, _ANKLES = pairs("shoulder"), pairs("knee"), pairs("ankle")
_TRUNK_AND_LEGS = pairs("shoulder", "hip", "knee", "ankle")
_HEAD_AND_SHOULDERS = pairs("shoulder", "ear", "mouth")
_LOWER_BODY = pairs("hip", "knee", "ankle", "heel", "foot_index")
_ARMS = pairs("elbow", "wrist", "pinky", "index", "thumb").reshape(-1, 2)
# The model throws a raised arm toward the camera, which hides a swipe or a throw. So each joint of
# an arm keeps this share of its depth from the shoulder, and is then moved back this far.
_ARM_DEPTH_SHARE, _ARM_BACK_M = 0.7, np.array([[0.03], [0.06], [0.06], [0.06], [0.06]])
_GUESSED_LEGS_BELOW_SHOULDERS_M = np.repeat([0.47, 0.89, 1.27, 1.31, 1.33], 2)
_HIP_TO_SHOULDER_WIDTH = 0.55
_HANGING_UPPER_ARM_M = np.array([0, 0.27, 0])
_HANGING_HAND_FROM_ELBOW_M = np.outer([0.24, 0.31, 0.31, 0.29], (0, 1, 0))
_HIP_MOVE_PER_FEET_DEPTH = 0.7  # The hips' move for each metre that the feet's depth changes.


def view_of(width: int, height: int, is_dim: bool = False) -> View:
    """The view of a camera whose pictures have this size."""
    scale = 0.5 / _FOCAL_LENGTH / max(width, height)
    return View(round(width * scale, 3), round(height * scale, 3), is_dim)


class Placer:
    """Places one person's landmarks in camera space, picture after picture.

    It tracks the person's distance, and whether only their head and chest are in view (a desk
    view). The picture gives each joint's x and y, which are exact but for their scale. The model's
    estimate in metres gives that scale, and each joint's depth.
    """

    def __init__(self, body_id: str) -> None:
        self._id = body_id
        self._first_s: float | None = None
        self._last_s = 0.0
        self._feet_m = self._scale_m = self._knees_seen = self._desk_share = 0.0
        self._at_desk = False
        self._arms = [_Arm(*joints) for joints in zip(_SHOULDERS, _ARMS.T, strict=True)]

    def body(self, landmarks: Landmarks, time_s: float, size: Sequence[float]) -> Body:
        """The body in one picture, whose width and height are `size`."""
        scale_weight = self._update_weight(time_s, _SCALE_SMOOTHING_S)
        desk_weight = self._update_weight(time_s, _DESK_SMOOTHING_S)
        if self._first_s is None:
            self._first_s = time_s
        self._last_s = time_s
        self._knees_seen += desk_weight * (landmarks.visibility[_KNEES].max() - self._knees_seen)
        threshold = _LEAVE_DESK_VISIBILITY if self._at_desk else _ENTER_DESK_VISIBILITY
        self._at_desk = bool(self._knees_seen < threshold)
        self._desk_share += desk_weight * (self._at_desk - self._desk_share)

        reliable = _HEAD_AND_SHOULDERS if self._at_desk else _TRUNK_AND_LEGS
        picture_spread = max(spread(landmarks.picture[reliable]), 1e-6)
        metres = spread(landmarks.world[reliable, :2]) / picture_spread
        self._scale_m += scale_weight * (metres - self._scale_m)
        edge_shares = landmarks.picture / np.divide(size, 2 * max(size))
        is_outside = np.asarray(abs(edge_shares).max(axis=1) > 1)
        is_seen = (landmarks.visibility > _LEAST_TRACKED_VISIBILITY) & ~is_outside
        distance_m = min(max(_FOCAL_LENGTH * self._scale_m, _NEAREST_PERSON_M), _FARTHEST_PERSON_M)
        # The distance follows slowly, so the hips' quick moves to and fro are read from the feet.
        if is_seen[_ANKLES].all():
            feet_m = landmarks.world[_ANKLES, 2].max()
            self._feet_m += scale_weight * (feet_m - self._feet_m)
            distance_m += _HIP_MOVE_PER_FEET_DEPTH * (self._feet_m - feet_m)
        # A desk view's hips are a guess that swings, so depth is measured from the shoulders.
        depths_m = landmarks.world[:, 2] - self._desk_share * landmarks.world[_SHOULDERS, 2].mean()
        reaches_m = depths_m[_ARMS] - depths_m[_SHOULDERS]
        depths_m[_ARMS] = depths_m[_SHOULDERS] + _ARM_DEPTH_SHARE * reaches_m + _ARM_BACK_M
        joints = np.column_stack([landmarks.picture * self._scale_m, distance_m + depths_m])
        hanging = _hanging_lower_body(joints)
        joints[_LOWER_BODY] += self._desk_share * (hanging - joints[_LOWER_BODY])

        states = np.where(is_seen, TRACKED, INFERRED)
        if self._at_desk:
            states[_LOWER_BODY] = INFERRED
        for arm in self._arms:
            arm.replace_guess(joints, states, landmarks.visibility, edge_shares)
        return Body(self._id, from_azure_axes(joints).round(4), tuple(states.tolist()))

    def _update_weight(self, time_s: float, smoothing_s: float) -> float:
        """The weight of a new value in a running mean, which starts as a plain mean."""
        if self._first_s is None:
            return 1.0
        step_s = max(time_s - self._last_s, 1e-3)
        return min(step_s / min(time_s - self._first_s + step_s, smoothing_s), 1.0)


class _Arm:
    """Replaces the pose model's guesses at one arm, which would give false pointers and gestures.

    If the hand is below the picture, the arm hangs. If it is hidden, the arm keeps its last shape.
    If it is beyond another edge, the hand is marked as lost.
    """

    def __init__(self, shoulder: int, arm: Ints) -> None:
        self._shoulder, self._elbow, self._hand = shoulder, arm[0], arm[1:]
        self._upper_arm_m = _HANGING_UPPER_ARM_M
        self._hand_from_elbow_m = _HANGING_HAND_FROM_ELBOW_M
        self._pictures_until_back = 0.0

    def replace_guess(
        self, joints: Floats, states: Ints, visibility: Floats, edge_shares: Floats
    ) -> None:
        """Change the arm's joints and states in place. `edge_shares` is ±1 at a picture's edge."""
        shoulder, elbow, hand, wrist = self._shoulder, self._elbow, self._hand, self._hand[0]
        is_unseen = states[wrist] != TRACKED
        if edge_shares[wrist, 1] > 1 or (is_unseen and self._pictures_until_back > 0):
            self._pictures_until_back = _PICTURES_UNTIL_HAND_IS_BACK
        else:
            is_clear = visibility[wrist] >= _CLEAR_VISIBILITY
            self._pictures_until_back -= 1 if is_clear else _SHARE_FOR_UNCLEAR_PICTURE
        if self._pictures_until_back > 0:
            self._upper_arm_m = _HANGING_UPPER_ARM_M
            self._hand_from_elbow_m = _HANGING_HAND_FROM_ELBOW_M
        elif abs(edge_shares[wrist]).max() > 1:
            states[hand] = NOT_TRACKED
            return
        elif not is_unseen:
            self._upper_arm_m = joints[elbow] - joints[shoulder]
            self._hand_from_elbow_m = joints[hand] - joints[elbow]
            return
        if states[elbow] != TRACKED:
            joints[elbow] = joints[shoulder] + self._upper_arm_m
        joints[hand], states[hand] = joints[elbow] + self._hand_from_elbow_m, INFERRED


def _hanging_lower_body(joints: Floats) -> Floats:
    """Make up a lower body that hangs straight down from the shoulders, and turns with them."""
    left, right = joints[_SHOULDERS]
    to_left = _HIP_TO_SHOULDER_WIDTH * (left - right) / 2 * (1, 0, 1)
    sideways = np.tile([to_left, -to_left], (len(_LOWER_BODY) // 2, 1))
    lower: Floats = (left + right) / 2 + sideways
    lower[:, 1] += _GUESSED_LEGS_BELOW_SHOULDERS_M
    return lower
