"""What the two papers' features share: they are scikit-learn transformers of a list of clips."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion


class Description(NamedTuple):
    """One clip's features before anything is learned, in blocks that are weighted or quantised."""

    blocks: list[Floats]


Clip = ArrayLike | Motion | Description


class ClipFeatures(TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """A clip is an array `(frames, 20, 3)` at `rate_hz`, or a `Motion`, which has its own times.

    It may also be what `describe` gave, which saves that work when a clip is used many times.
    """

    rate_hz: float

    def fit(self, X: Sequence[Clip], y: object = None) -> Self:
        self._learn(self._stacked(X))
        return self

    def transform(self, X: Sequence[Clip]) -> Floats:
        check_is_fitted(self)
        return self._rows(self._stacked(X))

    def fit_transform(self, X: Sequence[Clip], y: object = None) -> Floats:
        self._learn(blocks := self._stacked(X))
        return self._rows(blocks)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        check_is_fitted(self)
        return np.array(self._names(), dtype=object)

    def describe(self, clip: Clip) -> Description:
        if isinstance(clip, Description):
            return clip
        motion = clip if isinstance(clip, Motion) else self._motion(clip)
        return Description([block.astype(np.float32) for block in self._blocks(motion)])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.allow_nan = False, True
        return tags

    @abstractmethod
    def _blocks(self, clip: Motion) -> list[Floats]: ...

    @abstractmethod
    def _learn(self, blocks: list[Floats]) -> None: ...

    @abstractmethod
    def _rows(self, blocks: list[Floats]) -> Floats: ...

    @abstractmethod
    def _names(self) -> list[str]: ...

    def _stacked(self, clips: Sequence[Clip]) -> list[Floats]:
        """One array `(clips, ...)` for each block."""
        if not len(clips):
            raise ValueError(f"{type(self).__name__} needs at least one clip")
        described = (self.describe(clip).blocks for clip in clips)
        return [np.array(block) for block in zip(*described, strict=True)]

    def _motion(self, clip: ArrayLike) -> Motion:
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
