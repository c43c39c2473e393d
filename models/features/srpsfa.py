"""srpSFA: slow features of the joints, which vote for the nearest of some key postures.

Fitting imports SciPy and scikit-learn only when it runs, so that serving needs NumPy alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from kinesic.models.features.affine import Affine
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.layouts import Joint

J = Joint
ProjectionKind = Literal["srpsfa", "sfa", "none"]

_PARENT_JOINTS = (0, 1, 2, 2, 4, 5, 6, 2, 8, 9, 10, 0, 12, 13, 14, 0, 16, 17, 18)
_PERIPHERY = (J.HEAD, J.HAND_LEFT, J.HAND_RIGHT, J.FOOT_LEFT, J.FOOT_RIGHT)
EDGES = np.array([*enumerate(_PARENT_JOINTS, start=1), *((end, J.SPINE) for end in _PERIPHERY)])
_RANK_OF_SCALE_NEIGHBOUR = 3
_MOST_FRAMES_TO_CLUSTER = 8000


@dataclass(frozen=True, eq=False)
class KeyPostures:
    """A learned dictionary of postures, which each frame votes for.

    `projection` is srpSFA's `(9, J)`, and `centres` is `(postures, joints * J)`. A vote is shared
    between postures by `exp(-distance² / softness)`, so at 0 it all goes to the nearest.
    """

    projection: Floats
    centres: Floats
    softness: float

    def __len__(self) -> int:
        return len(self.centres)

    def votes(self, terms: Floats) -> Floats:
        """The votes `(..., postures)` of expanded joints `(..., joints, 9)`. They sum to 1."""
        nearness = self._nearness_map(terms.reshape(*terms.shape[:-2], -1))
        nearness -= np.maximum.reduce(nearness, axis=-1, keepdims=True)
        # The floor keeps votes clear of subnormal numbers, which are very slow.
        votes: Floats = np.exp(np.maximum(nearness / (self.softness + 1e-12), -30))
        votes /= np.add.reduce(votes, axis=-1, keepdims=True)
        return votes

    @cached_property
    def _nearness_map(self) -> Affine:
        """The map from a frame's terms to `2x·c - |c|²` for each centre c, with x its projection.

        That is `-distance²` without `-|x|²`, which is the same for every posture.
        """
        centres = self.centres.astype(float)
        per_joint = centres.reshape(len(self), -1, self.projection.shape[1]) @ self.projection.T
        return Affine(2 * per_joint.reshape(len(self), -1).T.copy(), -(centres**2).sum(axis=1))


def _scale_neighbours() -> Ints:
    """For each joint, its third nearest neighbour in the skeleton graph."""
    from scipy.sparse.csgraph import shortest_path

    adjacency = np.zeros((len(Joint), len(Joint)))
    adjacency[tuple(EDGES.T)] = 1
    hops = shortest_path(adjacency, directed=False)
    return np.argsort(hops, axis=1, kind="stable")[:, _RANK_OF_SCALE_NEIGHBOUR]


def speed_scatter(speeds: Floats) -> Floats:
    """The paper's Φ̇ diag(L̇) Φ̇ᵀ for speeds `(frames, 20, 9)`, summed edge by edge."""
    first, second = EDGES.T
    scales = np.linalg.norm(speeds - speeds[:, _scale_neighbours()], axis=-1)
    differences = speeds[:, first] - speeds[:, second]
    spread = 2 * scales[:, first] * scales[:, second] + 1e-12
    weights = np.exp(-(differences**2).sum(axis=-1) / spread)
    weighted = (differences * np.sqrt(weights)[..., None]).reshape(-1, speeds.shape[-1])
    scatter: Floats = weighted.T @ weighted
    return scatter


def fit_projection(
    sequences: Sequence[Floats], kind: ProjectionKind = "srpsfa", outputs: int = 8
) -> Floats:
    """Fit the slow-feature projection `(9, outputs)`, slowest output first.

    The outputs have unit variance and no correlation. Each sequence is expanded joints `(frames,
    20, 9)`. "sfa" leaves out the skeleton graph.
    """
    from scipy.linalg import eigh

    width = sequences[0].shape[-1]
    if kind == "none":
        return np.eye(width)
    speeds = np.concatenate([np.diff(sequence, axis=0) for sequence in sequences]).astype(float)
    flat = speeds.reshape(-1, width)
    cost = speed_scatter(speeds) if kind == "srpsfa" else flat.T @ flat
    covariance = np.cov(np.concatenate(sequences).reshape(-1, width), rowvar=False, bias=True)
    covariance += 1e-12 * np.eye(width)
    weights: Floats = eigh(cost / len(flat), covariance)[1]
    return weights[:, :outputs]


def fit_key_postures(
    terms: Floats, projection: Floats, count: int, softness: float, seed: int = 0
) -> KeyPostures:
    """Cluster expanded joints `(frames, joints, 9)`, of the whole body or of a part.

    `softness` is relative to the mean squared distance from a frame to its nearest posture.
    """
    from sklearn.cluster import KMeans

    terms = terms[:: len(terms) // _MOST_FRAMES_TO_CLUSTER + 1]
    postures = (terms @ projection).reshape(len(terms), -1).astype(np.float32)
    count = min(count, len(np.unique(postures.sum(axis=1))))
    clusters = KMeans(count, init="random", n_init=1, max_iter=15, random_state=seed).fit(postures)
    spread = float(clusters.inertia_) / len(postures)
    return KeyPostures(projection, clusters.cluster_centers_, softness * spread)
