"""The spherical harmonics of a clip (Al Alwani and Chahir, 2016), and that paper's baselines."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from dtaidistance import dtw_ndim

from kinesic.models.features.harmonics import (
    ALL_ORDERS,
    LIMB_LINES,
    MODIFIED,
    HarmonicFeatures,
    both_sides,
)
from kinesic.models.features.windows import level, pyramid, whole_window
from kinesic.models.papers.clip_features import AS_PUBLISHED, ClipFeatures, Resampled, Resampling
from kinesic.models.tracking.skeleton import Pose, norms
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

J = Joint
NINE_JOINTS = (
    (J.HIP_CENTER, J.HEAD),
    *both_sides(*(("HIP_CENTER", f"{part}_{{}}") for part in ("ELBOW", "WRIST", "KNEE", "FOOT"))),
)
_TUNED_JOINT_PAIRS = LIMB_LINES + both_sides(
    ("WRIST_{}", "HAND_{}"), ("HIP_CENTER", "HAND_{}"), ("SHOULDER_{}", "HAND_{}")
)
_OUTER_JOINTS = (
    *(J.HEAD, J.ELBOW_LEFT, J.ELBOW_RIGHT, J.WRIST_LEFT, J.WRIST_RIGHT),
    *(J.HAND_LEFT, J.HAND_RIGHT, J.ANKLE_LEFT, J.ANKLE_RIGHT),
)
_COVARIANCE_JOINTS = [J.HIP_CENTER, J.KNEE_LEFT, J.KNEE_RIGHT, *_OUTER_JOINTS]
_TIME_PYRAMID = pyramid(3, overlapping=True)

PublishedBlock = Literal["static_poses", "level_distances"]
PoseBlock = Literal["mean_pose", "pose_changes", "pose_extremes", "apex_pose"]
MotionBlock = Literal["velocities", "turns", "accelerations", "travel", "covariance"]
BaselineBlock = Literal["joint_locations", "pairwise_differences", "speeds"]
Block = PublishedBlock | PoseBlock | MotionBlock | BaselineBlock


@dataclass(eq=False, repr=False)
class MshFeatures(ClipFeatures):
    """A scikit-learn transformer from clips to their spherical-harmonic (MSH) features.

    The defaults are the tuned method. `blocks` gives each kind of feature its weight.
    """

    resampling: Resampling = Resampling()
    directions: tuple[tuple[Joint, Joint], ...] = _TUNED_JOINT_PAIRS
    orders: tuple[int, ...] = ALL_ORDERS
    softness: float = 0.1
    blocks: tuple[tuple[Block, float], ...] = (
        *(("mean_pose", 0.1), ("pose_changes", 0.4), ("pose_extremes", 0.4), ("apex_pose", 1.0)),
        *(("velocities", 1.2), ("turns", 0.5), ("accelerations", 0.25)),
        *(("travel", 0.4), ("covariance", 1.5)),
    )
    rate_hz: float = 30

    def _blocks(self, clip: Motion) -> list[Floats]:
        poses = self.resampling(clip)
        lines = HarmonicFeatures(self.directions, (), self.orders, self.softness)
        makers = self._block_makers(poses, lines(Pose(poses.joints, poses.velocities)))
        return [makers[name]().ravel() for name, _ in self.blocks]

    def _learn(self, blocks: list[Floats]) -> None:
        # Each block gets its weight as its share of the variance, however many numbers it has.
        self.scales_ = [
            np.sqrt(weight / (block.var(axis=0).sum() + 1e-12))
            for (_, weight), block in zip(self.blocks, blocks, strict=True)
        ]
        self.widths_ = [block.shape[1] for block in blocks]

    def _feature_rows(self, blocks: list[Floats]) -> Floats:
        return np.hstack([block * scale for block, scale in zip(blocks, self.scales_, strict=True)])

    def _feature_names(self) -> list[str]:
        blocks = zip(self.blocks, self.widths_, strict=True)
        return [f"{name}_{index}" for (name, _), width in blocks for index in range(width)]

    def _block_makers(self, poses: Resampled, rows: Floats) -> dict[Block, Callable[[], Floats]]:
        """A function for each block of features. `rows` holds each frame's harmonics."""
        by_joint = rows.reshape(len(rows), len(self.directions), -1)
        centred, velocities = rows - rows.mean(axis=0), poses.velocities
        accelerations = 4 * np.gradient(velocities, axis=0)
        # The axis about which a path curves tells clockwise from anticlockwise.
        turns = np.cross(velocities, accelerations) / (norms(velocities) + 0.3)
        first, second = np.triu_indices(len(Joint), 1)
        return {
            "static_poses": lambda: by_joint.mean(axis=1),
            "level_distances": lambda: _level_distances(by_joint),
            "mean_pose": lambda: rows.mean(axis=0),
            "pose_changes": lambda: _half_normalised(whole_window(centred, _TIME_PYRAMID[1:])),
            "pose_extremes": lambda: np.array([rows.min(axis=0), rows.max(axis=0)]),
            "apex_pose": lambda: self._apex(poses.joints, by_joint),
            "travel": lambda: _half_normalised(whole_window(poses.travel, _TIME_PYRAMID)),
            "covariance": lambda: _log_covariance(poses),
            "velocities": lambda: self._vector_harmonics(velocities, tuple(Joint)),
            "accelerations": lambda: self._vector_harmonics(accelerations, _OUTER_JOINTS),
            "turns": lambda: self._vector_harmonics(turns, _OUTER_JOINTS),
            "joint_locations": lambda: poses.joints,
            "pairwise_differences": lambda: poses.joints[:, first] - poses.joints[:, second],
            "speeds": lambda: norms(np.diff(poses.joints, axis=0)),
        }

    def _apex(self, joints: Floats, by_joint: Floats) -> Floats:
        """The harmonics when the body is furthest from rest, of the limbs that took part.

        How someone holds an idle arm says who they are, not what they do.
        """
        away = norms(joints - joints[[0, 1, -2, -1]].mean(axis=0))[..., 0] + 1e-6
        weights = (away**2).sum(axis=1) ** 2
        reach = away.max(axis=0) / away.max()
        activity = reach[np.array(self.directions)].max(axis=1, keepdims=True)
        return np.asarray(np.average(by_joint, axis=0, weights=weights) * activity)

    def _vector_harmonics(self, vectors: Floats, joints: tuple[Joint, ...]) -> Floats:
        """The harmonics of a vector at each of these joints, averaged over the time pyramid."""
        features = HarmonicFeatures((), joints, self.orders, self.softness)
        means = whole_window(features(Pose(vectors, vectors)), _TIME_PYRAMID)
        return _half_normalised(np.sign(means) * np.sqrt(np.abs(means)))


def _half_normalised(block: Floats) -> Floats:
    """Divide a block by the square root of its norm, which takes it halfway to unit length.

    A feeble performance is the same action, but vigour still helps to tell actions apart.
    """
    return block / float(np.sqrt(np.linalg.norm(block)) + 1e-9)


def _log_covariance(poses: Resampled) -> Floats:
    """The matrix logarithm of the covariance of the joints' paths and time.

    It shows which joints move together, and which of them early or late.
    """
    joints = poses.joints + poses.travel[:, None]
    paths = joints[:, _COVARIANCE_JOINTS].reshape(len(joints), -1)
    values, vectors = np.linalg.eigh(np.cov(paths.T, np.linspace(0, 0.5, len(paths))))
    return np.asarray((vectors * np.log(values + 2e-3)) @ vectors.T)


def _level_distances(by_joint: Floats) -> Floats:
    """For each joint, the DTW distances between consecutive levels of the pyramid."""
    levels = [whole_window(by_joint, level(parts, overlapping=True)) for parts in (1, 2, 4)]
    series = [np.ascontiguousarray(means.swapaxes(0, 1), dtype=float) for means in levels]
    return np.array(
        [
            [dtw_ndim.distance_fast(top, middle), dtw_ndim.distance_fast(middle, bottom)]
            for top, middle, bottom in zip(*series, strict=True)
        ]
    )


PUBLISHED_MSH = MshFeatures(
    AS_PUBLISHED,
    NINE_JOINTS,
    MODIFIED,
    softness=0,
    blocks=(("static_poses", 0.5), ("level_distances", 0.5)),
)
