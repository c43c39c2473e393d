"""What the two papers' features share: resampled clips, and scikit-learn's transformer API."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import gaussian_filter1d, median_filter
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from kinesic.models.tracking.pose import ClipAxes, clip_poses
from kinesic.models.tracking.skeleton import REST, standard_joints
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion


class Resampled(NamedTuple):
    """A clip in body axes, resampled to a fixed number of frames.

    `travel` is the hips' path `(frames, 3)`. The other arrays are `(frames, 20, 3)`, around the hip
    centre.
    """

    joints: Floats
    standard: Floats
    velocities: Floats
    travel: Floats


@dataclass(frozen=True)
class Resampling:
    """Resamples a clip to a fixed number of frames, in body axes."""

    frames: int = 48
    axes: ClipAxes = "sensor"
    # Whether to filter out tracking faults and jitter.
    denoise: bool = True
    # How far frames are spaced by distance moved (1) rather than by time (0).
    by_distance: float = 0.7

    def __call__(self, clip: Motion) -> Resampled:
        joints = _with_lost_joints_filled(clip)
        if self.denoise:
            joints = median_filter(joints, (3, 1, 1), mode="nearest")
        times_s = np.linspace(clip.times_s[0], clip.times_s[-1], 2 * self.frames)
        joints = Motion(clip.times_s, joints).at(times_s)

        standard, moving, travel = clip_poses(joints, self.axes)
        moving[:, :1] = travel
        both = np.concatenate([moving, standard], axis=1)
        if self.denoise:
            both = gaussian_filter1d(both, 1.2, axis=0, mode="nearest")

        velocities = np.gradient(both[:, :20], axis=0) / max(float(times_s[1] - times_s[0]), 1e-6)
        positions = self._positions_in_clip(both[:, :20])
        series = Motion(positions, np.concatenate([both, velocities], axis=1))
        resampled = series.at(np.linspace(0, 1, self.frames))
        measured, standard, velocities = np.split(resampled, 3, axis=1)
        travel = measured[:, 0].copy()
        measured[:, 0] = 0
        return Resampled(measured, standard, velocities, travel)

    def _positions_in_clip(self, poses: Floats) -> Floats:
        """Each frame's position in the clip, from 0 to 1, by a mix of time and distance moved.

        Counting distance shrinks idle ends and pauses.
        """
        smooth = gaussian_filter1d(poses, 2, axis=0, mode="nearest").reshape(len(poses), -1)
        steps = np.linalg.norm(np.diff(smooth, axis=0), axis=1) + 1e-9
        shares = self.by_distance * steps / steps.sum() + (1 - self.by_distance) / len(steps)
        return np.concatenate([[0], shares.cumsum()])


AS_PUBLISHED = Resampling(frames=32, axes="each_frame", denoise=False, by_distance=0)


def _with_lost_joints_filled(clip: Motion) -> Floats:
    """The clip's joints, with lost ones interpolated. One never seen is placed as at rest."""
    joints = clip.joints.copy()
    lost = np.isnan(joints.sum(axis=2))
    for joint in np.flatnonzero(lost.any(axis=0) & ~lost.all(axis=0)):
        seen = ~lost[:, joint]
        for axis in range(3):
            known = clip.times_s[seen], joints[seen, joint, axis]
            joints[:, joint, axis] = np.interp(clip.times_s, *known)
    never, rest = lost.all(axis=0), standard_joints(REST)
    if never.any():
        joints[:, never] = rest[never] + (joints - rest)[:, ~never].mean(axis=1, keepdims=True)
    return joints


class Description(NamedTuple):
    """One clip's features before anything is learned, in blocks that are weighted or quantised."""

    blocks: list[Floats]


Clip = ArrayLike | Motion | Description


class ClipFeatures(TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """The base class of scikit-learn transformers that turn each clip into a row of features.

    A clip is an array `(frames, 20, 3)` at `rate_hz`, or a `Motion`, which has its own times. It
    may also be what `describe` gave, which saves that work when a clip is used many times.
    """

    rate_hz: float

    def fit(self, X: Sequence[Clip], y: object = None) -> Self:
        self._learn(self._stacked_blocks(X))
        return self

    def transform(self, X: Sequence[Clip]) -> Floats:
        check_is_fitted(self)
        return self._feature_rows(self._stacked_blocks(X))

    def fit_transform(self, X: Sequence[Clip], y: object = None) -> Floats:
        blocks = self._stacked_blocks(X)
        self._learn(blocks)
        return self._feature_rows(blocks)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        check_is_fitted(self)
        return np.array(self._feature_names(), dtype=object)

    def describe(self, clip: Clip) -> Description:
        if isinstance(clip, Description):
            return clip
        motion = clip if isinstance(clip, Motion) else self._as_motion(clip)
        return Description([block.astype(np.float32) for block in self._blocks(motion)])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.allow_nan = False, True
        return tags

    @abstractmethod
    def _blocks(self, clip: Motion) -> list[Floats]:
        """Compute one clip's blocks of features, which depend on nothing learned."""

    @abstractmethod
    def _learn(self, blocks: list[Floats]) -> None:
        """Fit the transformer to the training clips' blocks."""

    @abstractmethod
    def _feature_rows(self, blocks: list[Floats]) -> Floats: ...

    @abstractmethod
    def _feature_names(self) -> list[str]: ...

    def _stacked_blocks(self, clips: Sequence[Clip]) -> list[Floats]:
        """One array `(clips, ...)` for each block."""
        if not len(clips):
            raise ValueError(f"{type(self).__name__} needs at least one clip")
        described = (self.describe(clip).blocks for clip in clips)
        return [np.array(block) for block in zip(*described, strict=True)]

    def _as_motion(self, clip: ArrayLike) -> Motion:
        joints = np.array(clip, dtype=float)
        if joints.shape[1:] != (20, 3) or len(joints) < 2 or not np.isfinite(joints).any():
            raise ValueError(
                f"{type(self).__name__} takes a list of clips of shape (frames, 20, 3), each with "
                f"someone in two frames or more, but one has shape {joints.shape}. A layout's "
                "`to_common` maps other skeletons to these twenty joints"
            )
        joints[~np.isfinite(joints).all(axis=2)] = np.nan
        joints[~np.any(joints, axis=(1, 2))] = np.nan
        return Motion(np.arange(len(joints)) / self.rate_hz, joints)
