"""Ordinary movement for a taught model to ignore, so that a user need record none.

It ships as cluster centres: each motion is the mean of at least three people's.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save
from sklearn.cluster import KMeans

from kinesic.models.storage import PRETRAINED_FOLDER
from kinesic.models.takes.reading import unbroken_pieces
from kinesic.models.takes.spans import standard_poses
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import measure, standard_joints
from kinesic.models.training.prototypes import LEAST_PEOPLE, aligned_means
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

BACKGROUND_FILE = "background.safetensors"
_SNIPPET_S = 2.5
_CLIPS_A_CLUSTER = 7
_SNIPPETS_A_CLUSTER = 8
_IN_VIEW = np.array([0, 0, 2.5])


def summarise_motion(clips: Sequence[Motion], recordings: Sequence[Motion]) -> list[Floats]:
    """Cluster each action's clips, and short stretches of the continuous recordings."""
    by_action = defaultdict(list)
    for clip in clips:
        by_action[clip.subject.partition("/")[0], clip.label].append(clip)
    snippets = [
        piece.cut(start_s, start_s + _SNIPPET_S)
        for recording in recordings
        for piece in unbroken_pieces(recording)
        for start_s in np.arange(piece.times_s[0], piece.times_s[-1] - _SNIPPET_S, 1.2).tolist()
    ]
    groups = [(own[:: len(own) // 50 + 1], _CLIPS_A_CLUSTER) for own in by_action.values()]
    groups += [(snippets, _SNIPPETS_A_CLUSTER)] * bool(snippets)
    return [
        aligned_means(cluster)[0] for group, size in groups for cluster in _clusters(group, size)
    ]


def _clusters(motions: Sequence[Motion], size: int) -> Iterator[list[Motion]]:
    """Each with the nearest motions of as many others as it needs to hold enough people."""
    poses = [standard_poses(motion) for motion in motions]
    shapes = np.array([p[np.linspace(0, len(p) - 1, 12).astype(int)].ravel() for p in poses])
    distances = KMeans(max(1, len(motions) // size), n_init=1, random_state=0).fit_transform(shapes)
    for to_centre in distances.T:
        nearest: dict[str, Motion] = {}
        for index in np.argsort(to_centre):
            nearest.setdefault(motions[index].subject, motions[index])
            if len(nearest) == LEAST_PEOPLE:
                yield list(nearest.values())
                break


def save_background(motions: Sequence[Floats], path: Path) -> None:
    poses = np.concatenate(motions)
    arrays: dict[str, NDArray[Any]] = {
        "directions": np.ascontiguousarray(measure(poses)[0], np.float16),
        "travel": np.ascontiguousarray(poses[:, 0], np.float16),
        "frames": np.array([len(motion) for motion in motions], np.int32),
    }
    path.write_bytes(save(arrays))


def load_background(path: Path = PRETRAINED_FOLDER / BACKGROUND_FILE) -> list[Motion]:
    arrays = load_file(path)
    poses = (
        standard_joints(arrays["directions"].astype(float)) + arrays["travel"][:, None] + _IN_VIEW
    )
    return [
        Motion(np.arange(len(joints)) / RATE_HZ, joints, subject="background/")
        for joints in np.split(poses, arrays["frames"].cumsum()[:-1])
    ]
