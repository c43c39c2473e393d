"""Key-posture histograms of slow features into a χ² SVM: the srpSFA method."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kinesic.models.classifiers.svm import Chi2Classifier
from kinesic.models.features.harmonics import quadratic_terms
from kinesic.models.features.postures import KeyPostures
from kinesic.models.features.srpsfa import Projection, fit_key_postures, fit_projection
from kinesic.models.features.windows import pyramid, whole_window
from kinesic.models.papers.method import Description, Names, stacked
from kinesic.models.papers.resampling import AS_PUBLISHED, Resampled, Resampling
from kinesic.models.tracking.skeleton import REST, norms, standard_joints
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

WHOLE_BODY = tuple(range(20))
_LEFT_ARM, _RIGHT_ARM = tuple(range(4, 8)), tuple(range(8, 12))
_TRUNK_AND_LEGS = (*range(4), *range(12, 20))
_MOST_CLIPS_TO_PROJECT = 200

Channel = Literal["normalised_clip", "offsets", "velocities", "pose"]


@dataclass(frozen=True)
class SrpSfa:
    """The defaults are the tuned method. Each channel of each part has its own dictionary."""

    resampling: Resampling = Resampling(frames=32, by_distance=0.5)
    channels: tuple[Channel, ...] = ("offsets", "velocities", "pose")
    parts: tuple[tuple[int, ...], ...] = (WHOLE_BODY, _LEFT_ARM, _RIGHT_ARM, _TRUNK_AND_LEGS)
    projection: Projection = "srpsfa"
    postures: int = 40
    softness: float = 1.2
    grid_search: bool = False
    copies: int = 2

    def describe(self, clip: Motion) -> Description:
        poses = self.resampling(clip)
        return [_terms(channel, poses) for channel in self.channels]

    def scores(
        self, training: Sequence[Description], labels: Names, unseen: Sequence[Description]
    ) -> Floats:
        known, new = stacked(training), stacked(unseen)
        some = known[0][:: len(training) // _MOST_CLIPS_TO_PROJECT + 1]
        projection = fit_projection(list(some), self.projection)
        histograms, new_histograms = [], []
        for terms, new_terms in zip(known, new, strict=True):
            for part in self.parts:
                own, new_own = terms.take(part, axis=2), new_terms.take(part, axis=2)
                frames = np.concatenate(own)
                postures = fit_key_postures(frames, projection, self.postures, self.softness)
                histograms.append(_histograms(postures, own))
                new_histograms.append(_histograms(postures, new_own))
        svm = Chi2Classifier(costs=(100,), gammas=(1.5,), exact=False)
        if self.grid_search:
            svm = Chi2Classifier(costs=(1, 10, 100), gammas=(0.25, 4, 1), exact=True)
        return svm.fit(np.hstack(histograms), labels).class_scores(np.hstack(new_histograms))


def _terms(channel: Channel, poses: Resampled) -> Floats:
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
    """Lengths become their square roots, so that one far-flung hand does not decide everything."""
    scaled = vectors / (vectors.std() + 1e-9)
    return np.asarray(scaled / np.sqrt(norms(scaled) + 0.1))


def _histograms(postures: KeyPostures, terms: Floats) -> Floats:
    """Clips `(clips, frames, joints, 9)` to pyramids `(clips, 7 * postures)`."""
    votes = postures.votes(np.concatenate(terms)).reshape(*terms.shape[:2], -1)
    return whole_window(votes.swapaxes(0, 1), pyramid(3)).swapaxes(0, 1).reshape(len(terms), -1)


PUBLISHED_SRPSFA = SrpSfa(
    AS_PUBLISHED,
    channels=("normalised_clip",),
    parts=(WHOLE_BODY,),
    postures=100,
    softness=0,
    grid_search=True,
    copies=1,
)
