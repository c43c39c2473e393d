"""A take's labelled spans: their kinds, and where in the take the movement lies."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np
from scipy.ndimage import median_filter

from kinesic.models.events.bounds import last_calm_hop, moving_points
from kinesic.models.tracking.pose import RATE_HZ, clip_poses
from kinesic.models.tracking.skeleton import REST, norms, standard_joints
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import IGNORED, Label
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

J = Joint

_LEAST_MOVEMENT_TO_TRIM_M = 0.07
_LONGEST_BETWEEN_BEATS_S = 2.0

_ARM_ENDS = [J.ELBOW_LEFT, J.ELBOW_RIGHT, J.WRIST_LEFT, J.WRIST_RIGHT, J.HEAD]
_LEG_ENDS = [J.KNEE_LEFT, J.KNEE_RIGHT, J.ANKLE_LEFT, J.ANKLE_RIGHT, J.HIP_CENTER]
LIMB_ENDS = _ARM_ENDS + _LEG_ENDS
WRISTS_AND_ELBOWS = slice(0, 4)


def true_actions(labels: Iterable[Label]) -> list[Label]:
    """The labels that mark real actions, and not an ignored stretch or a note for training."""
    return [label for label in labels if label.role == "action" and label.name != IGNORED]


def actions_in(take: Motion) -> list[Label]:
    return true_actions(take.labels)


def hop_times(motion: Motion) -> Floats:
    count = int(motion.duration_s * RATE_HZ + 0.02) + 1
    return float(motion.times_s[0]) + np.arange(count) / RATE_HZ


def at_hops(motion: Motion) -> Motion:
    """The motion with one frame for each hop, as the recogniser sees it."""
    times_s = hop_times(motion)
    return replace(motion, times_s=times_s, joints=motion.at(times_s).astype(np.float32))


def standard_poses(motion: Motion) -> Floats:
    """The pose at each hop, on the standard body in the take's axes, with hips starting at 0."""
    standard, _, travel = clip_poses(motion.at(hop_times(motion)), "torso")
    return standard + travel


def steady_points(motion: Motion) -> Floats:
    """The limb ends relative to the hips, and the hips' path, without one-frame faults."""
    poses = standard_poses(motion)
    poses[:, 1:] -= poses[:, :1]
    steady: Floats = median_filter(poses[:, LIMB_ENDS], (3, 1, 1), mode="nearest")
    return steady


def excursions(motion: Motion) -> tuple[float, float]:
    """How far the upper body and the lower body get from where they start, in standard metres."""
    points = steady_points(motion)
    furthest = norms(points - points[0]).max(axis=(0, 2))
    return float(furthest[: len(_ARM_ENDS)].max()), float(furthest[len(_ARM_ENDS) :].max())


def arm_lift_m(motion: Motion) -> float:
    """How far the arms usually are from hanging down, in standard metres."""
    offsets = np.median(steady_points(motion), axis=0) - standard_joints(REST)[LIMB_ENDS]
    return float(norms(offsets[WRISTS_AND_ELBOWS]).max())


def needs_legs(clips: Iterable[Motion]) -> bool:
    """Whether these clips of one action could not be done seated."""
    upper, lower = np.median([excursions(clip) for clip in clips], axis=0)
    return bool(lower > max(0.12, 0.55 * upper))


def trimmed(clip: Motion) -> Motion:
    """The clip with its label narrowed to the movement. The idle ends stay, as background."""
    points, times_s = steady_points(clip), hop_times(clip)
    reach = norms(points - points[0]).max(axis=(0, 2))
    if reach.max() < _LEAST_MOVEMENT_TO_TRIM_M:
        return clip
    points, calm_m = moving_points(points, reach), max(0.04, 0.15 * reach.max())
    from_first, from_last = (norms(points - points[end]).max(axis=(1, 2)) for end in (0, -1))
    first = max(last_calm_hop(from_first, calm_m) - 1, 0)
    last = len(points) - 1 - max(last_calm_hop(from_last[::-1], calm_m) - 1, 0)
    if last - first < 3:
        return clip
    return replace(clip, labels=(Label(clip.label, float(times_s[first]), float(times_s[last])),))


def with_spans(motion: Motion, repetitive: Collection[str] = ()) -> Motion:
    """Widen each label that marks only a peak to the movement around it.

    A run of peaks with one of the `repetitive` names, a peak for each beat, becomes one span.
    """
    peaks = sorted((x for x in motion.labels if x.start_s == x.end_s), key=lambda x: x.start_s)
    runs: list[Label] = []
    for peak in peaks:
        is_beat = peak.name in repetitive and runs and runs[-1].name == peak.name
        if is_beat and peak.end_s - runs[-1].end_s < _LONGEST_BETWEEN_BEATS_S:
            runs[-1] = replace(runs[-1], end_s=peak.end_s)
        else:
            runs.append(peak)
    if not runs:
        return motion

    points, times_s = steady_points(motion), hop_times(motion)
    spans = []
    for index, run in enumerate(runs):
        if run.name in repetitive:
            start_s, end_s = run.start_s - 0.3, run.end_s + 0.3
        else:
            before_s = 0.6 * (run.start_s - runs[index - 1].end_s) if index else np.inf
            after_s = 0.6 * (runs[index + 1].start_s - run.end_s) if run != runs[-1] else np.inf
            start_s = _settled_s(points, times_s, run.start_s, -min(before_s, 1.2))
            end_s = _settled_s(points, times_s, run.end_s, min(after_s, 2.0))
        spans.append(replace(run, start_s=max(start_s, float(times_s[0])), end_s=end_s))
    return replace(motion, labels=(*(x for x in motion.labels if x not in peaks), *spans))


def _settled_s(points: Floats, times_s: Floats, peak_s: float, within_s: float) -> float:
    """The time, before or after a peak, when the body is nearly its furthest from that pose.

    It searches for `within_s`, which is negative to search backwards.
    """
    hops = np.searchsorted(times_s, peak_s + np.linspace(0, within_s, 30)).clip(0, len(times_s) - 1)
    distances = norms(points[hops] - points[hops[0]]).sum(axis=(1, 2))
    settled = hops[np.argmax(distances >= 0.88 * distances.max())]
    return float(times_s[settled] + np.sign(within_s) * 0.1)
