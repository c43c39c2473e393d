"""Find the strokes in a clip, each with its start, its peak and its end."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import median_filter
from scipy.signal import find_peaks

from kinesic.models.events.strokes import RULES, Rule, measure_stroke, recent_rises
from kinesic.models.heads.head import StrokeKind
from kinesic.models.takes.spans import hop_times, standard_poses
from kinesic.models.tracking.skeleton import norms
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_LEAST_SHARE_OF_LARGEST_STROKE = 0.7
_LEAST_VISIBLE_RISE = 0.04
_LEAST_PEAK_GAP_S = 0.25
_LEAST_STROKE_M = 0.1
_LATEST_PEAK_AFTER_LABEL_S = 0.2
# A quick stroke is labelled from this long before its peak, so that it fills a window.
_LEAST_LABEL_BEFORE_PEAK_S = 0.55


class FoundStroke(NamedTuple):
    """A stroke in a clip, the label whose kind of stroke it is, and how far its limb goes."""

    label: str
    start_s: float
    peak_s: float
    end_s: float
    far_m: float


def strokes_in(clip: Motion, kinds: Mapping[str, StrokeKind]) -> list[FoundStroke]:
    """The clip's largest stroke of any of these labels, and then those that are nearly as large."""
    poses, times_s = standard_poses(clip), hop_times(clip)
    rises = [(*rise, label) for label, kind in kinds.items() for rise in _rises(poses, RULES[kind])]
    rises.sort(reverse=True)
    strokes: list[FoundStroke] = []
    for size, hop, label in rises:
        if size >= _LEAST_SHARE_OF_LARGEST_STROKE * rises[0][0]:
            rule = RULES[kinds[label]]
            hops = measure_stroke(poses, rule, hop)[:3]
            start_s, peak_s, end_s = np.interp(hops, range(len(poses)), times_s).tolist()
            at_start, at_peak = rule.points(poses[np.round(hops[:2]).astype(int)])
            found = FoundStroke(label, start_s, peak_s, end_s, norms(at_peak - at_start).max())
            if all(abs(found.peak_s - other.peak_s) > _LEAST_PEAK_GAP_S for other in strokes):
                strokes.append(found)
    return strokes


def to_peak(take: Motion, kind: StrokeKind) -> Motion | None:
    """A take whose label ends at the peak of its stroke, or `None` if it shows no such stroke.

    Any further strokes in it are marked as doubtful.
    """
    name, action = take.label, take.labels[0]
    latest_s = action.end_s + _LATEST_PEAK_AFTER_LABEL_S
    strokes = [x for x in strokes_in(take, {name: kind}) if action.start_s < x.peak_s < latest_s]
    if not strokes or strokes[0].far_m < _LEAST_STROKE_M:
        return None
    first, *others = (
        (min(x.start_s, x.peak_s - _LEAST_LABEL_BEFORE_PEAK_S), x.peak_s) for x in strokes
    )
    doubts = (Label(name, *span, role="doubt") for span in others)
    return replace(take, labels=(Label(name, *first), *doubts))


def _rises(poses: Floats, rule: Rule) -> list[tuple[float, int]]:
    """The size and the last hop of each quick rise of a rule's signal."""
    signal = rule.signal(rule.points(median_filter(poses, (3, 1, 1), mode="nearest")))
    rises = []
    for sizes in recent_rises(signal, rule.rise_s, range(len(signal))).T:
        standing_out = 0.4 * sizes.max()
        found = find_peaks(
            np.append(sizes, 0), _LEAST_VISIBLE_RISE, prominence=standing_out, plateau_size=1
        )
        rises += [(float(sizes[hop]), int(hop)) for hop in found[1]["left_edges"]]
    return rises
