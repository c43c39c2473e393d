"""Find the gesture in each of a user's takes: a movement between idle ends, or a held pose."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import find_objects
from scipy.ndimage import label as number_runs

from kinesic.models.evaluation.splits import FOLDS, folds, names_people, numbered
from kinesic.models.heads.head import MAX_LABELS, MAX_WINDOW_FRAMES, Gesture, Kind, StrokeKind
from kinesic.models.spelling import spelled_as
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.folder_layout import label_fault
from kinesic.models.takes.joining import join
from kinesic.models.takes.peaks import to_peak
from kinesic.models.takes.spans import (
    LIMB_ENDS,
    WRISTS_AND_ELBOWS,
    actions_in,
    excursions,
    hop_times,
    standard_poses,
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

_LEAST_MOVEMENT_IN_TAKE_M = 0.1
_SHORTEST_HELD_POSE_S = 1.2
_MOST_DRIFT_IN_HELD_POSE_M = 0.08
_POSES_DIFFER_FROM_M = 0.25
_LEAST_IDLE_S, _KEPT_IDLE_S = 0.2, 1.0
_WAY_INTO_POSE_S = 0.7
_SHORTEST_UNLABELLED_S = 1.5
# How far one of `LIMB_ENDS` must be from its place at rest to make a pose. Legs need more.
_LEAST_POSE_OFFSETS_FROM_REST_M = np.array([0.27] * 5 + [0.45] * 4)


@dataclass
class Segmented:
    """A user's takes, with the gesture located in each, ready for training.

    `takes` are labelled, and have subjects by which they can be left out: real ones if
    `by_people`. `unlabelled` are the stretches of labelled recordings between their actions.
    """

    takes: list[Motion] = field(default_factory=list)
    by_people: bool = False
    kinds: dict[str, Kind] = field(default_factory=dict)
    # Why each label has its kind, in words for the user.
    reasons: dict[str, str] = field(default_factory=dict)
    # The base's strokes that the takes show too. Their labels end at the peak.
    strokes: dict[str, StrokeKind] = field(default_factory=dict)
    held: set[str] = field(default_factory=set)
    either_side: set[str] = field(default_factory=set)
    empty: list[str] = field(default_factory=list)
    unlabelled: list[Motion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def prepare(
    folder: Folder,
    kinds: Mapping[str, Kind],
    either_side: Collection[str] = (),
    base: Sequence[Gesture] = (),
) -> Segmented:
    """Find each take's gesture, and settle each label's kind.

    A label among the `base` model's gestures keeps its spelling and its kind. Any other is
    sustained if it is ticked so or if most of its takes hold a pose, unless `kinds` says otherwise.
    """
    segmented, recordings = Segmented(), [*map(with_spans, folder.recordings)]
    segmented.unlabelled = [x for recording in recordings for x in _between_actions(recording)]
    base_kinds = {gesture.name: gesture.kind for gesture in base}
    spellings, by_label = dict.fromkeys(base_kinds), defaultdict(list)
    for take in (*folder.clips, *(take for motion in recordings for take in _action_takes(motion))):
        name = spelled_as(take.label, spellings)
        spellings.setdefault(name)
        renamed = replace(take, labels=(replace(take.labels[0], name=name),))
        by_label[name].append(_Take(renamed, is_whole_clip=take in folder.clips))
    _check_names(by_label, [*kinds, *either_side])

    choices = {spelled_as(name, by_label): ticks for name, ticks in folder.choices.items()}
    segmented.kinds = {name: "sustained" for name, ticks in choices.items() if ticks.sustained}
    for name in by_label.keys() & base_kinds.keys():
        if segmented.kinds.get(name, base_kinds[name]) != base_kinds[name]:
            segmented.notes.append(f"{name} stays {base_kinds[name]}, as it is in the base model")
        segmented.kinds[name] = base_kinds[name]
    for given, kind in kinds.items():
        name = spelled_as(given, by_label)
        if base_kinds.get(name, kind) != kind:
            raise KinesicError(f"{name} is {base_kinds[name]} in the base model: use another name")
        segmented.kinds[name] = kind
    segmented.either_side = {spelled_as(name, by_label) for name in either_side}
    segmented.either_side |= {name for name, ticks in choices.items() if ticks.either_side}

    strokes = {gesture.name: gesture.stroke for gesture in base}
    for name, takes in by_label.items():
        if name in base_kinds:
            segmented.reasons[name] = "as in the base model"
        elif name in segmented.kinds:
            segmented.reasons[name] = "as you asked"
        found = _locate_gesture(segmented, name, takes)
        segmented.takes += _to_peaks(segmented, found, strokes.get(name))
    segmented.by_people = _can_leave_people_out(segmented.takes)
    if not segmented.by_people:
        segmented.takes = numbered(segmented.takes)
    return segmented


class _Take(NamedTuple):
    """One take, and whether it is a whole clip or was cut from a labelled recording.

    A whole clip's label runs from end to end. In a recording, the user has placed it.
    """

    motion: Motion
    is_whole_clip: bool


def _locate_gesture(segmented: Segmented, name: str, takes: Sequence[_Take]) -> list[Motion]:
    """One label's takes, each labelled where its gesture lies. The label's kind is settled too."""
    holds = [_held_span(take.motion) for take in takes]
    held = sum(map(bool, holds))
    is_held = segmented.kinds.get(name) != "counted" and held > len(takes) / 2
    share = f"{held} of {len(takes)} takes hold a pose for over a second"
    reason = f"because {share}" if is_held else f"because only {share}"
    segmented.reasons.setdefault(name, reason if held else "because no take holds a pose")
    found, empty = [], []
    for (motion, is_whole_clip), hold in zip(takes, holds, strict=True):
        if is_held and hold:
            found.append(_from_and_to_rest(replace(motion, labels=(hold,))))
        elif not is_whole_clip:
            found.append(motion)
        elif not is_held and max(excursions(motion)) >= _LEAST_MOVEMENT_IN_TAKE_M:
            found.append(trimmed(motion))
        else:
            empty.append(motion.name)
    if is_held:
        segmented.held.add(name)
        segmented.kinds[name] = "sustained"
    if not found:
        segmented.notes.append(f"nothing happens in any take of {name}: record it again")
    segmented.empty += empty
    return [*map(_without_long_idle, found)]


def _to_peaks(segmented: Segmented, takes: list[Motion], kind: StrokeKind | None) -> list[Motion]:
    """End one label's takes at the peak of their stroke, if most of them show one of this kind.

    The head then answers at the peak, as the base does, and not when the limb has come back.
    """
    if not kind:
        return takes
    cut = [to_peak(take, kind) for take in takes]
    if sum(map(bool, cut)) <= len(takes) / 2:
        return takes
    segmented.strokes[takes[0].label] = kind
    return [short or take for short, take in zip(cut, takes, strict=True)]


def _can_leave_people_out(takes: Sequence[Motion]) -> bool:
    groups, names = folds(take.subject for take in takes), {take.label for take in takes}
    learned = ({take.label for take in takes if take.subject not in group} for group in groups)
    return names_people(takes, least=FOLDS) and all(labels == names for labels in learned)


def _check_names(names: Collection[str], mentioned: Collection[str]) -> None:
    if len(names) > MAX_LABELS:
        raise KinesicError(f"a model learns up to {MAX_LABELS} labels, not {len(names)}")
    for name in names:
        if fault := label_fault(name):
            raise KinesicError(f"{fault}: {name[:70]!r}")
    if unknown := {name for name in mentioned if spelled_as(name, names) not in names}:
        there = ", ".join(sorted(names))
        raise KinesicError(f"no take is labelled {min(unknown)}: there are {there}")


def _held_span(clip: Motion) -> Label | None:
    """The longest stretch in which the person holds a pose other than their idle stance."""
    points, times_s = steady_points(clip), hop_times(clip)
    lag = min(RATE_HZ // 2, len(points) - 1)
    ahead = np.concatenate([points[lag:], np.repeat(points[-1:], lag, axis=0)])
    still = norms(ahead - points).max(axis=(1, 2)) < _MOST_DRIFT_IN_HELD_POSE_M
    spans = []
    for (run,) in find_objects(number_runs(still)[0]):
        start_s, end_s = times_s[run.start], times_s[min(run.stop - 1 + lag, len(points) - 1)]
        middle = points[(run.start + run.stop) // 2]
        if end_s - start_s >= _SHORTEST_HELD_POSE_S and _is_a_pose(middle, points):
            spans.append(Label(clip.label, float(start_s), float(end_s)))
    return max(spans, key=lambda span: span.end_s - span.start_s, default=None)


def _is_a_pose(pose: Floats, points: Floats) -> bool:
    """Whether a still moment of a take's `points` is a deliberate pose, and not an idle stance."""
    at_rest = standard_joints(REST)[LIMB_ENDS]
    apart = (norms(pose - end)[:-1].max() > _POSES_DIFFER_FROM_M for end in points[[0, -1]])
    if all(apart):
        return True
    if norms(points - pose).max() <= _POSES_DIFFER_FROM_M:
        return bool((norms(pose - at_rest)[:-1, 0] > _LEAST_POSE_OFFSETS_FROM_REST_M).any())
    # The take starts or ends in it. Sitting down ends in a pose too, so only raised arms count,
    # and a guard from which the person moves and to which they return is no pose.
    raised = norms(pose - at_rest)[WRISTS_AND_ELBOWS].max() > 2 * _POSES_DIFFER_FROM_M
    others_at_rest = any(
        norms(end - at_rest)[WRISTS_AND_ELBOWS].max() < 1.5 * _POSES_DIFFER_FROM_M
        for end in points[[0, -1]]
    )
    return bool(raised and others_at_rest)


def _from_and_to_rest(take: Motion) -> Motion:
    """Give a take that starts or ends in its pose a way into the pose and out of it.

    Otherwise the pauses between its variations would hold the pose, and teach it as background.
    """
    hold = take.labels[0]
    if min(hold.start_s - take.times_s[0], take.times_s[-1] - hold.end_s) > _LEAST_IDLE_S:
        return take
    rest = Motion(np.zeros(1), standard_joints(REST)[None])
    standard = replace(take, times_s=hop_times(take), joints=standard_poses(take))
    pauses_s = [_KEPT_IDLE_S, _WAY_INTO_POSE_S, _WAY_INTO_POSE_S, _KEPT_IDLE_S]
    joined = join([rest, standard, rest], pauses_s)
    return replace(joined, labels=tuple(actions_in(joined)), subject=take.subject, name=take.name)


def _without_long_idle(take: Motion) -> Motion:
    action = take.labels[0]
    end_s = min(action.end_s, action.start_s + MAX_WINDOW_FRAMES / RATE_HZ)
    return take.cut(action.start_s - _KEPT_IDLE_S, end_s + _KEPT_IDLE_S)


def _action_takes(recording: Motion) -> Iterator[Motion]:
    """Yield each action as a take, so that even a single recording has takes to leave out."""
    for action in actions_in(recording):
        take = _without_long_idle(recording.around(action, _KEPT_IDLE_S))
        if len(take.times_s) > 2:
            yield replace(take, name=f"{recording.name} at {action.start_s:.1f} s")


def _between_actions(recording: Motion) -> Iterator[Motion]:
    start_s, last_s = float(recording.times_s[0]), float(recording.times_s[-1])
    spans = [(label.start_s, label.end_s) for label in recording.labels]
    for next_s, end_s in sorted([*spans, (last_s, last_s)]):
        stretch = replace(recording, labels=()).cut(start_s, next_s)
        if len(stretch.times_s) > 2 and stretch.duration_s >= _SHORTEST_UNLABELLED_S:
            yield stretch
        start_s = max(start_s, end_s)
