"""The key-posture histograms of a clip's slow features: srpSFA."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from kinesic.models.features.harmonics import quadratic_terms
from kinesic.models.features.srpsfa import (
    KeyPostures,
    ProjectionKind,
    fit_key_postures,
    fit_projection,
)
from kinesic.models.features.windows import pyramid, whole_window
from kinesic.models.papers.clip_features import AS_PUBLISHED, ClipFeatures, Resampled, Resampling
from kinesic.models.tracking.skeleton import REST, norms, standard_joints
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

WHOLE_BODY = tuple(range(20))
_LEFT_ARM, _RIGHT_ARM = tuple(range(4, 8)), tuple(range(8, 12))
_TRUNK_AND_LEGS = (*range(4), *range(12, 20))
_MOST_CLIPS_TO_PROJECT = 200

Channel = Literal["normalised_clip", "offsets", "velocities", "pose"]


@dataclass(eq=False, repr=False)
class SrpSfaFeatures(ClipFeatures):
    """A scikit-learn transformer from clips to histograms of key postures (srpSFA).

    The defaults are the tuned method. Each part of the body has separate key postures for each
    of the `channels`, such as its joints' offsets and their velocities.
    """

    resampling: Resampling = Resampling(frames=32, by_distance=0.5)
    channels: tuple[Channel, ...] = ("offsets", "velocities", "pose")
    parts: tuple[tuple[int, ...], ...] = (WHOLE_BODY, _LEFT_ARM, _RIGHT_ARM, _TRUNK_AND_LEGS)
    projection: ProjectionKind = "srpsfa"
    postures: int = 40
    softness: float = 1.2
    rate_hz: float = 30

    def _blocks(self, clip: Motion) -> list[Floats]:
        poses = self.resampling(clip)
        return [_channel_terms(channel, poses) for channel in self.channels]

    def _learn(self, blocks: list[Floats]) -> None:
        sample = blocks[0][:: len(blocks[0]) // _MOST_CLIPS_TO_PROJECT + 1]
        projection = fit_projection(list(sample), self.projection)
        self.postures_ = [
            fit_key_postures(np.concatenate(terms), projection, self.postures, self.softness)
            for terms in self._by_body_part(blocks)
        ]

    def _feature_rows(self, blocks: list[Floats]) -> Floats:
        return np.hstack([*map(_histograms, self.postures_, self._by_body_part(blocks))])

    def _feature_names(self) -> list[str]:
        channels_and_parts = product(self.channels, range(len(self.parts)))
        return [
            f"{channel}_part{part}_cell{cell}_posture{posture}"
            for (channel, part), postures in zip(channels_and_parts, self.postures_, strict=True)
            for cell, posture in np.ndindex(len(pyramid(3)), len(postures))
        ]

    def _by_body_part(self, blocks: list[Floats]) -> Iterator[Floats]:
        return (terms.take(part, axis=2) for terms in blocks for part in self.parts)


def _channel_terms(channel: Channel, poses: Resampled) -> Floats:
    """The quadratic terms `(frames, joints, 9)` of the vector that a channel has at each joint."""
    match channel:
        case "normalised_clip":
            terms = quadratic_terms(poses.joints)
            return np.asarray((terms - terms.mean(axis=(0, 1))) / (terms.std(axis=(0, 1)) + 1e-9))
        case "offsets":
            joints = poses.joints + 2 * poses.travel[:, None]
            return quadratic_terms(_compressed(joints - joints.mean(axis=0)))
        case "velocities":
            return quadratic_terms(_compressed(np.gradient(poses.joints, axis=0)))
        case "pose":
            return quadratic_terms(3 * (poses.standard - standard_joints(REST)))


def _compressed(vectors: Floats) -> Floats:
    """Shrink vectors' lengths to their square roots, so that one far-flung hand cannot dominate."""
    scaled = vectors / (vectors.std() + 1e-9)
    return np.asarray(scaled / np.sqrt(norms(scaled) + 0.1))


def _histograms(postures: KeyPostures, terms: Floats) -> Floats:
    """The histogram pyramids `(clips, 7 * postures)` of terms `(clips, frames, joints, 9)`."""
    votes = postures.votes(np.concatenate(terms)).reshape(*terms.shape[:2], -1)
    return whole_window(votes.swapaxes(0, 1), pyramid(3)).swapaxes(0, 1).reshape(len(terms), -1)


PUBLISHED_SRPSFA = SrpSfaFeatures(
    AS_PUBLISHED, channels=("normalised_clip",), parts=(WHOLE_BODY,), postures=100, softness=0
)
