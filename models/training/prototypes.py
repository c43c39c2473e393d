"""A typical performance of each label: many people's clips, aligned in time and averaged."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from dtaidistance import dtw_ndim

from kinesic.models.features.skeleton import measure, norms, standard_joints
from kinesic.models.training.rehearsal import actions_in
from kinesic.models.training.takes import standard_poses
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion

# So that a prototype shows no one person's movement.
LEAST_PEOPLE = 3
_MOST_CLIPS = 150
_CLIPS_A_PERSON = 2
_MARGIN_S = 0.3


def prototypes(takes: Sequence[Motion]) -> dict[str, Floats]:
    clips = defaultdict(list)
    for take in takes:
        for label in actions_in(take):
            clip = take.cut(label.start_s - _MARGIN_S, label.end_s + _MARGIN_S)
            clips[label.name].append(clip)
    return {name: aligned_mean(own[:: len(own) // _MOST_CLIPS + 1]) for name, own in clips.items()}


def aligned_mean(clips: Sequence[Motion]) -> Floats:
    """The mean `(frames, 20, 3)` of the clips nearest to the most typical one.

    Averaging them all would blur left hands into right ones.
    """
    poses = [standard_poses(clip) for clip in clips]
    series = [np.ascontiguousarray(pose.reshape(len(pose), -1)) for pose in poses]
    distances = np.zeros((1, 1))
    if len(series) > 1:
        # The matrix holds sums along each path, which would favour short and feeble clips.
        sizes = np.array([norms(rows - rows.mean(axis=0)).sum() + 1e-6 for rows in series])
        distances = dtw_ndim.distance_matrix_fast(series, parallel=False) ** 2
        distances /= np.add.outer(sizes, sizes)
        np.fill_diagonal(distances, 0)
    typical = int(np.argmin(np.quantile(distances, 0.3, axis=1)))

    people = len({clip.subject for clip in clips})
    wanted = max(LEAST_PEOPLE, people // 4)
    by_person: dict[str, list[Floats]] = {}
    for index in np.argsort(distances[typical], kind="stable"):
        subject = clips[index].subject
        if subject in by_person or len(by_person) < wanted:
            own = by_person.setdefault(subject, [])
            if len(own) < _CLIPS_A_PERSON:
                own.append(_warped(series[index], series[typical]))
    mean = np.mean([np.mean(own, axis=0) for own in by_person.values()], axis=0).reshape(-1, 20, 3)
    rebuilt: Floats = standard_joints(np.nan_to_num(measure(mean)[0])) + mean[:, :1]
    return rebuilt.astype(np.float32)


def _warped(series: Floats, reference: Floats) -> Floats:
    """`series` on the time line of `reference`."""
    rows, columns = np.array(dtw_ndim.warping_path(reference, series, use_c=True)).T
    total = np.zeros_like(reference)
    np.add.at(total, rows, series[columns])
    return total / np.bincount(rows)[:, None]
