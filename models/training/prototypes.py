"""A typical performance of each label: several people's clips, aligned in time and averaged."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

import numpy as np
from dtaidistance import dtw_barycenter, dtw_ndim

from kinesic.models.evaluation.events import Labelled
from kinesic.models.evaluation.streams import Scored, score_once
from kinesic.models.heads.head import Head
from kinesic.models.model import Model
from kinesic.models.takes.joining import join
from kinesic.models.takes.spans import actions_in, standard_poses
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import BONE, REST, measure, norms, standard_joints
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import Progress, reporting, silent

# So that a prototype shows no one person's movement.
LEAST_PEOPLE = 3
_MOST_CLIPS_PER_LABEL = 150
_ARM_BONES = [index for name, index in BONE.items() if "arm" in name]
_CLIPS_PER_CANDIDATE = 8
_SENSITIVITIES_TO_TRY = (0.1, 0.5, 0.8)


def prototypes(
    takes: Sequence[Motion], head: Head, margin_s: float, progress: Progress = silent
) -> dict[str, Floats]:
    """Make a prototype `(hops, 20, 3)` of each label, which shows how to perform it.

    People do an action in several ways, so this picks the one that the head recognises best.
    """
    chosen, model = {}, Model.of(head)
    by_label = _clips_by_label(takes, margin_s).items()
    for name, clips in reporting(by_label, "Making the examples to show", progress):
        sample = clips[:: len(clips) // _MOST_CLIPS_PER_LABEL + 1]
        candidates = _aligned_means(sample, len(sample) // _CLIPS_PER_CANDIDATE + 1)
        if len(candidates) == 1:
            chosen[name] = candidates[0]
            continue
        scored = score_once(model, (Labelled.of(_from_rest(poses)) for poses in candidates))
        # One that stays on the spot can be shown anywhere.
        travels_m = [norms(poses[-1, 0, ::2] - poses[0, 0, ::2])[0] for poses in candidates]
        merits = np.subtract([_merit(candidate, model, name) for candidate in scored], travels_m)
        chosen[name] = candidates[int(np.argmax(merits))]
    return chosen


def _clips_by_label(takes: Sequence[Motion], margin_s: float) -> dict[str, list[Motion]]:
    """Cut a clip around each action, and group the clips by label.

    A clip with part of another action in it is used only if too few people's have none.
    """
    alone: dict[str, list[Motion]] = defaultdict(list)
    crowded: dict[str, list[Motion]] = defaultdict(list)
    for take in takes:
        for label in actions_in(take):
            clip = take.cut(label.start_s - margin_s, label.end_s + margin_s)
            (alone if len(actions_in(clip)) == 1 else crowded)[label.name].append(clip)
    for name, clips in crowded.items():
        if len({clip.subject for clip in alone[name]}) < LEAST_PEOPLE:
            alone[name] += clips
    return alone


def _from_rest(poses: Floats) -> Motion:
    """Make a candidate into a demonstration, which begins with the arms hanging."""
    bones = measure(poses[0])[0]
    bones[_ARM_BONES] = REST[_ARM_BONES]
    rest = Motion(np.zeros(1), standard_joints(bones)[None])
    return join([rest, Motion.clip(poses, RATE_HZ, "", "")], [0.2, 1, 1])


def _merit(scored: Scored, model: Model, name: str) -> float:
    """Rate a candidate prototype.

    It earns 1 for each sensitivity at which it gives its one event and no other, plus the margin by
    which its top scores beat any other label's.
    """
    best, label = scored.best_scores(), model.labels.index(name)
    hops = RATE_HZ if model.gestures[label].kind == "sustained" else 3
    score, rival = np.sort(best[:, label])[-hops:].mean(), np.delete(best, label, 1).max(initial=0)
    outcomes = (scored.outcome(model, sensitivity) for sensitivity in _SENSITIVITIES_TO_TRY)
    announced = ([event.label for event in outcome.events] for outcome in outcomes)
    clean_runs = sum(labels == [name] for labels in announced)
    return clean_runs + float(score - rival)


def _aligned_means(clips: Sequence[Motion], count: int) -> list[Floats]:
    """Make up to `count` time-aligned means `(frames, 20, 3)` of clips, the most typical first.

    Each averages the clips nearest to one clip. Averaging them all would blur left hands into right
    ones.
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
    stride = ceil(len(clips) / count)
    typical = np.argsort(np.quantile(distances, 0.3, axis=1))[::stride]
    subjects = [clip.subject for clip in clips]
    return [_mean_of_nearest(series[i], series, subjects, distances[i]) for i in typical]


def nearest_of_each_person(distances: Floats, people: Sequence[str], count: int) -> list[int]:
    """The index of each person's least distance, for the `count` people who come nearest."""
    nearest: dict[str, int] = {}
    for index in np.argsort(distances, kind="stable").tolist():
        nearest.setdefault(people[index], index)
        if len(nearest) == count:
            break
    return list(nearest.values())


def _mean_of_nearest(
    centre: Floats, series: Sequence[Floats], subjects: Sequence[str], distances: Floats
) -> Floats:
    wanted = max(LEAST_PEOPLE, len(set(subjects)) // 8)
    # Only one clip of each person, since their others may be with the other hand.
    chosen = [series[index] for index in nearest_of_each_person(distances, subjects, wanted)]
    mean = dtw_barycenter.dba(chosen, centre, use_c=True).reshape(-1, 20, 3)
    rebuilt: Floats = standard_joints(np.nan_to_num(measure(mean)[0])) + mean[:, :1]
    return rebuilt.astype(np.float32)
