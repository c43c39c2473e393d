"""Find the gesture in each of a user's takes: a movement between idle ends, or a held pose."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from scipy.ndimage import find_objects
from scipy.ndimage import label as number_runs

from kinesic.models.evaluation.splits import FOLDS, names_people, numbered
from kinesic.models.model import MAX_LABELS, MAX_WINDOW_FRAMES, Kind
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.labels import actions_in
from kinesic.models.takes.spans import (
    LIMB_ENDS,
    excursions,
    hop_times,
    steady_points,
    trimmed,
    with_spans,
)
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import REST, norms, standard_joints
from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_EMPTY_M = 0.1
_HELD_S = 1.2
_HELD_WITHIN_M = 0.08
_ANOTHER_POSE_M = 0.25
_KEPT_IDLE_S = 1.0
_WRISTS_AND_ELBOWS = slice(0, 4)


@dataclass
class Segmented:
    """`takes` are labelled, and have subjects by which they can be left out."""

    takes: list[Motion] = field(default_factory=list)
    kinds: dict[str, Kind] = field(default_factory=dict)
    held: set[str] = field(default_factory=set)
    empty: list[str] = field(default_factory=list)


def prepare(folder: Folder, kinds: Mapping[str, Kind]) -> Segmented:
    """A label is sustained if most of its takes hold a pose, unless `kinds` says otherwise."""
    segmented, by_label = Segmented(), defaultdict(list)
    for clip in folder.clips:
        by_label[clip.label].append(clip)
    for name, clips in by_label.items():
        holds = [_held_span(clip) for clip in clips]
        if kinds.get(name) != "counted" and sum(map(bool, holds)) > len(clips) / 2:
            segmented.held.add(name)
            found = [
                hold and replace(c, labels=(hold,)) for c, hold in zip(clips, holds, strict=True)
            ]
        else:
            found = [trimmed(c) if max(excursions(c)) >= _EMPTY_M else None for c in clips]
        if not any(found):
            raise KinesicError(f"nothing happens in any take of {name}: record it again")
        segmented.empty += [clip.name for clip, take in zip(clips, found, strict=True) if not take]
        segmented.takes += [_without_long_idle(take) for take in found if take]
    for recording in folder.recordings:
        segmented.takes += [p for p in _thirds(with_spans(recording)) if len(p.times_s) > 2]

    names = {label.name for take in segmented.takes for label in actions_in(take)}
    _check_names(names, kinds)
    segmented.kinds = {**dict.fromkeys(segmented.held, "sustained"), **kinds}
    if not names_people(segmented.takes, least=FOLDS):
        segmented.takes = numbered(segmented.takes)
    return segmented


def _check_names(names: set[str], kinds: Mapping[str, Kind]) -> None:
    if not 1 <= len(names) <= MAX_LABELS:
        raise KinesicError(f"a model needs from 1 to {MAX_LABELS} labels, not {len(names)}")
    if len(longest := max(names, key=len)) > 64:
        raise KinesicError(f"the label {longest[:30]}... is longer than 64 characters")
    if unknown := set(kinds) - names:
        raise KinesicError(
            f"no take is labelled {min(unknown)}: there are {', '.join(sorted(names))}"
        )


def _held_span(clip: Motion) -> Label | None:
    """The longest stretch in which the person holds a pose that is not just how they wait."""
    points, times_s = steady_points(clip), hop_times(clip)
    lag = min(RATE_HZ // 2, len(points) - 1)
    ahead = np.concatenate([points[lag:], np.repeat(points[-1:], lag, axis=0)])
    still = norms(ahead - points).max(axis=(1, 2)) < _HELD_WITHIN_M
    spans = []
    for (run,) in find_objects(number_runs(still)[0]):
        start_s, end_s = times_s[run.start], times_s[min(run.stop - 1 + lag, len(points) - 1)]
        if end_s - start_s >= _HELD_S and _is_a_pose(points[(run.start + run.stop) // 2], points):
            spans.append(Label(clip.label, float(start_s), float(end_s)))
    return max(spans, key=lambda span: span.end_s - span.start_s, default=None)


def _is_a_pose(pose: Floats, points: Floats) -> bool:
    at_rest = standard_joints(REST)[LIMB_ENDS]
    apart = [norms(pose - other)[:-1].max() > _ANOTHER_POSE_M for other in (points[0], points[-1])]
    if all(apart):
        return True
    # The take starts or ends in it. Sitting down ends in a pose too, so only raised arms count,
    # and a guard from which the person moves and to which they return is no pose.
    raised = norms(pose - at_rest)[_WRISTS_AND_ELBOWS].max() > 2 * _ANOTHER_POSE_M
    moves = norms(points - pose).max() > _ANOTHER_POSE_M
    others_at_rest = any(
        norms(end - at_rest)[_WRISTS_AND_ELBOWS].max() < 1.5 * _ANOTHER_POSE_M
        for end in points[[0, -1]]
    )
    return bool(raised and (others_at_rest or not moves))


def _without_long_idle(take: Motion) -> Motion:
    action = take.labels[0]
    end_s = min(action.end_s, action.start_s + MAX_WINDOW_FRAMES / RATE_HZ)
    return take.cut(action.start_s - _KEPT_IDLE_S, end_s + _KEPT_IDLE_S)


def _thirds(recording: Motion) -> list[Motion]:
    """Cut between its actions, so that even a single recording has parts to leave out."""
    actions = sorted(actions_in(recording), key=lambda label: label.start_s)
    firsts = sorted({len(actions) * part // FOLDS for part in range(1, FOLDS)} - {0})
    cuts_s = [(actions[first - 1].end_s + actions[first].start_s) / 2 for first in firsts]
    edges_s = [float(recording.times_s[0]), *cuts_s, float(recording.times_s[-1])]
    return [recording.cut(start_s, end_s) for start_s, end_s in pairwise(edges_s)]
