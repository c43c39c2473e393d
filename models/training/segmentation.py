"""Find the gesture in each of a user's takes: a movement between idle ends, or a held pose."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.ndimage import find_objects
from scipy.ndimage import label as number_runs

from kinesic.models.evaluation.splits import FOLDS, folds, names_people, numbered
from kinesic.models.heads.head import MAX_LABELS, MAX_WINDOW_FRAMES, Kind
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.folder_layout import spelled_as
from kinesic.models.takes.spans import (
    LIMB_ENDS,
    actions_in,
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
_LEAST_UNLABELLED_S = 1.5
_WRISTS_AND_ELBOWS = slice(0, 4)


@dataclass
class Segmented:
    """`takes` are labelled, and have subjects by which they can be left out.

    `unlabelled` are the stretches of labelled recordings between their actions.
    """

    takes: list[Motion] = field(default_factory=list)
    kinds: dict[str, Kind] = field(default_factory=dict)
    held: set[str] = field(default_factory=set)
    either_side: set[str] = field(default_factory=set)
    empty: list[str] = field(default_factory=list)
    unlabelled: list[Motion] = field(default_factory=list)


def prepare(
    folder: Folder, kinds: Mapping[str, Kind], either_side: Collection[str] = ()
) -> Segmented:
    """A label is sustained if most of its takes hold a pose, unless `kinds` says otherwise."""
    segmented, by_label = Segmented(), defaultdict(list)
    for clip in folder.clips:
        by_label[clip.label].append(clip)
    counted = {spelled_as(name, by_label) for name, kind in kinds.items() if kind == "counted"}
    for name, clips in by_label.items():
        holds = [_held_span(clip) for clip in clips]
        if name not in counted and sum(map(bool, holds)) > len(clips) / 2:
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
    names = dict.fromkeys(by_label)
    for recording in map(with_spans, folder.recordings):
        for take in _actions(recording):
            names.setdefault(name := spelled_as(take.label, names))
            segmented.takes.append(replace(take, labels=(replace(take.labels[0], name=name),)))
        segmented.unlabelled += _between_actions(recording)

    _check_names(names, [*kinds, *either_side])
    sustained = [*segmented.held, *(name for name, own in folder.choices.items() if own.sustained)]
    segmented.kinds = dict.fromkeys(sustained, "sustained")
    segmented.kinds |= {spelled_as(name, names): kind for name, kind in kinds.items()}
    segmented.either_side = {spelled_as(name, names) for name in either_side}
    segmented.either_side |= {name for name, own in folder.choices.items() if own.either_side}
    if not _can_leave_people_out(segmented.takes, names):
        segmented.takes = numbered(segmented.takes)
    return segmented


def _can_leave_people_out(takes: Sequence[Motion], names: Collection[str]) -> bool:
    groups = folds(take.subject for take in takes)
    learned = ({take.label for take in takes if take.subject not in group} for group in groups)
    return names_people(takes, least=FOLDS) and all(own == set(names) for own in learned)


def _check_names(names: Collection[str], mentioned: Collection[str]) -> None:
    if not 1 <= len(names) <= MAX_LABELS:
        raise KinesicError(f"a model needs from 1 to {MAX_LABELS} labels, not {len(names)}")
    if len(longest := max(names, key=len)) > 64:
        raise KinesicError(f"the label {longest[:30]}... is longer than 64 characters")
    if unknown := {name for name in mentioned if spelled_as(name, names) not in names}:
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


def _actions(recording: Motion) -> Iterator[Motion]:
    """Each as a take of its own, so that even a single recording has takes to leave out."""
    for action in actions_in(recording):
        take = _without_long_idle(recording.around(action, _KEPT_IDLE_S))
        if len(take.times_s) > 2:
            yield replace(take, name=f"{recording.name} at {action.start_s:.1f} s")


def _between_actions(recording: Motion) -> Iterator[Motion]:
    start_s, last_s = float(recording.times_s[0]), float(recording.times_s[-1])
    for next_s, end_s in sorted(
        [(x.start_s, x.end_s) for x in recording.labels] + [(last_s, last_s)]
    ):
        stretch = replace(recording, labels=()).cut(start_s, next_s)
        if len(stretch.times_s) > 2 and stretch.duration_s >= _LEAST_UNLABELLED_S:
            yield stretch
        start_s = max(start_s, end_s)
