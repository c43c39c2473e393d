"""Plan a head's windows, and grade each from 0 to 1 by how well it matches each action."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kinesic.models.heads.head import MAX_WINDOW_FRAMES, Gesture, Kind
from kinesic.models.takes.spans import true_actions
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import IGNORED, Label

_MOST_WINDOW_LENGTHS, _MOST_RATIO_OF_NEXT_LENGTH = 11, 1.28
SHORTEST_WINDOW_FRAMES = 8
_SUSTAINED_HOPS = (12, 20)
_HOLD_BEFORE_EVENT_S = {"counted": 0.2, "sustained": 0.33}
# A counted action is matched by intersection over union, a sustained one by the share of the
# window that it fills. These are the values that earn a grade of 0 and of 1.
_MATCH_AT_GRADES_0_AND_1 = {"counted": (0.4, 0.85), "sustained": (0.45, 0.95)}
# A window that ends 0.4 s before its action does keeps its grade. At 1 s before, it gets 0.
_EARLY_WINDOW_S = (0.4, 1.0)
_DOUBTFUL_SHARE_THAT_SPOILS_WINDOW = 0.25
_SHARE_DONE_WHEN_UNDER_WAY = 0.25
# Only the onset of a sustained action counts as under way: these times from its labelled start.
_SUSTAINED_ONSET_S = (-0.8, 1.0)


class WindowPlan(NamedTuple):
    """A head's window lengths in hops, and its gestures with the lengths that suit each."""

    lengths: tuple[int, ...]
    gestures: tuple[Gesture, ...]


class _WindowSpans(NamedTuple):
    """The times of a stream's windows. `ends_s` is `(hops, 1)`, and `lengths_s` `(lengths,)`."""

    ends_s: Floats
    lengths_s: Floats

    def shared_s(self, label: Label) -> Floats:
        starts_s = np.maximum(self.ends_s - self.lengths_s, label.start_s)
        return np.asarray(np.minimum(self.ends_s, label.end_s) - starts_s).clip(0)

    def iou(self, label: Label) -> Floats:
        both_s = self.shared_s(label)
        return both_s / (self.lengths_s + label.end_s - label.start_s - both_s)


def plan_windows(labels: Sequence[Label], settings: TrainingSettings) -> WindowPlan:
    """Choose a head's window lengths, and the range of them that suits each label.

    The lengths cover both whole actions and their beginnings.
    """
    durations = defaultdict(list)
    for label in true_actions(labels):
        durations[label.name].append((label.end_s - label.start_s) * RATE_HZ)
    kinds = {name: settings.kinds.get(name, "counted") for name in sorted(durations)}
    spans = {
        name: np.clip(
            _SUSTAINED_HOPS if kind == "sustained" else np.percentile(durations[name], [1, 99.7]),
            SHORTEST_WINDOW_FRAMES,
            MAX_WINDOW_FRAMES,
        )
        for name, kind in kinds.items()
    }
    least, most = SHORTEST_WINDOW_FRAMES, np.max(list(spans.values()))
    steps = np.log(most / least) / np.log(_MOST_RATIO_OF_NEXT_LENGTH)
    count = min(_MOST_WINDOW_LENGTHS, 1 + int(np.ceil(steps)))
    lengths = np.unique(np.geomspace(least, most, count).round().astype(int))
    gestures = []
    for name, span in spans.items():
        shortest, longest = lengths[np.abs(np.log(lengths / span[:, None])).argmin(axis=1)].tolist()
        gesture = Gesture(name, kinds[name], shortest, longest, _HOLD_BEFORE_EVENT_S[kinds[name]])
        gestures.append(replace(gesture, **settings.gestures.get(name, {})))
    return WindowPlan(tuple(lengths.tolist()), tuple(gestures))


def _grade_by_overlap(spans: _WindowSpans, kind: Kind, actions: list[Label]) -> Floats:
    """Grades `(hops, lengths)` for the actions of one label."""
    if kind == "counted":
        return np.asarray(np.max([_grade_counted(spans, action) for action in actions], axis=0))
    match = sum(map(spans.shared_s, actions)) / spans.lengths_s
    return np.asarray(np.interp(match, _MATCH_AT_GRADES_0_AND_1[kind], (0, 1)))


def _grade_counted(spans: _WindowSpans, action: Label) -> Floats:
    finished = np.interp(action.end_s - spans.ends_s, _EARLY_WINDOW_S, (1, 0))
    matched = np.interp(spans.iou(action), _MATCH_AT_GRADES_0_AND_1["counted"], (0, 1))
    return np.asarray(finished * matched)


def grade_windows(labels: Sequence[Label], times_s: Floats, plan: WindowPlan) -> Floats:
    """Grade each window from 0 to 1 for each label, as `(hops * lengths, labels)`.

    A window that is doubtful, and matches nothing, is all NaN.
    """
    spans = _WindowSpans(times_s[:, None], np.array(plan.lengths) / RATE_HZ)
    names = [gesture.name for gesture in plan.gestures]
    grades = np.zeros((len(times_s), len(plan.lengths), len(names)), np.float16)
    unmatched, actions = np.ones(grades.shape[:2], bool), true_actions(labels)
    for name in {action.name for action in actions} & set(names):
        index, named = names.index(name), [action for action in actions if action.name == name]
        grades[..., index] = _grade_by_overlap(spans, plan.gestures[index].kind, named)
        unmatched &= grades[..., index] < 0.5

    for label in labels:
        if label.name == IGNORED or (label.role == "doubt" and label.name in names):
            spoilable_s = np.minimum(spans.lengths_s, 2 * (label.end_s - label.start_s))
            enough_s = _DOUBTFUL_SHARE_THAT_SPOILS_WINDOW * spoilable_s
            grades[unmatched & (spans.shared_s(label) > enough_s)] = np.nan
    return grades.reshape(-1, len(names))


def grade_under_way(labels: Sequence[Label], times_s: Floats, plan: WindowPlan) -> Floats:
    """The target for "some action is under way", from 0 to 1, as `(hops * lengths,)`.

    It is highest for a window that runs from an action's start until now.
    """
    lengths_s, ends_s = np.array(plan.lengths) / RATE_HZ, times_s[:, None]
    kinds = {gesture.name: gesture.kind for gesture in plan.gestures}
    grades = np.zeros((len(times_s), len(lengths_s)), np.float16)
    for action in true_actions(labels):
        start_s, end_s = action.start_s, action.end_s
        if kinds[action.name] == "sustained":
            start_s, end_s = (action.start_s + x for x in _SUSTAINED_ONSET_S)
        under_way_s = start_s + _SHARE_DONE_WHEN_UNDER_WAY * (end_s - start_s)
        begun = (ends_s >= under_way_s) & (ends_s <= end_s)
        elapsed_s = np.maximum(ends_s - start_s, lengths_s[0])
        match = np.minimum(elapsed_s, lengths_s) / np.maximum(elapsed_s, lengths_s)
        grade = np.where(begun, np.interp(match, _MATCH_AT_GRADES_0_AND_1["counted"], (0, 1)), 0)
        grades = np.maximum(grades, grade.astype(np.float16))
    return grades.ravel()
