"""The classifiers that a user might pick instead, with our normalised poses and varied copies."""

from dataclasses import dataclass

import numpy as np
from aeon.classification.convolution_based import MiniRocketClassifier
from dtaidistance import dtw_ndim

from kinesic.models.papers.clip_features import Description, Resampling
from kinesic.models.papers.methods import MSH

RESAMPLING = Resampling(frames=32, by_distance=0)


@dataclass(frozen=True)
class Peer:
    copies: int = MSH.copies

    def describe(self, clip):
        """32 frames of 60 channels. The hip centre's channels hold its path through the room."""
        poses = RESAMPLING(clip)
        poses.joints[:, 0] = poses.travel
        return Description([poses.joints.reshape(len(poses.joints), -1).astype(np.float32)])

    def scores(self, training, labels, unseen):
        known, new = (
            np.array([clip.blocks[0] for clip in part], float) for part in (training, unseen)
        )
        return (self.predict(known, labels, new)[:, None] == np.unique(labels)).astype(float)


@dataclass(frozen=True)
class MiniRocket(Peer):
    def predict(self, known, labels, new):
        classifier = MiniRocketClassifier(random_state=0).fit(known.swapaxes(1, 2), labels)
        return classifier.predict(new.swapaxes(1, 2))


@dataclass(frozen=True)
class NearestDtw(Peer):
    def predict(self, known, labels, new):
        return labels[dtw_distances(new, known).argmin(axis=1)]


def dtw_distances(new, known):
    """`(new, known)`, within a band of a quarter of the length."""
    block = (0, len(new)), (len(new), len(new) + len(known))
    distances = dtw_ndim.distance_matrix_fast(
        np.concatenate([new, known]),
        window=new.shape[1] // 4,
        block=block,
        compact=True,
        parallel=False,
    )
    return np.reshape(distances, (len(new), len(known)))
