"""Find where in a clip its action lies. These labels are made by rule, and nobody checked them."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import median_filter, uniform_filter1d

from kinesic.models.events.strokes import wrists
from kinesic.models.pretrained.recipes.classes import EITHER_SWIPE
from kinesic.models.pretrained.recipes.definitions import STROKES, SWIPES
from kinesic.models.takes.peaks import strokes_in
from kinesic.models.takes.spans import hop_times, standard_poses
from kinesic.models.takes.transforms import opposite
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import norms
from kinesic.sensors.arrays import Floats
from kinesic.sensors.frames import Label
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion


def action_labels(clip: Motion, name: str, repeated: bool = False) -> list[Label]:
    """The labels of a clip's one action, or of each stroke if it shows the action `repeated`."""
    if name in ("wave", "raise_hand", "clap"):
        return [_raised_hand_label(clip, name)]
    if name == "walk":
        return [_walk_label(clip)]
    names = SWIPES if name == EITHER_SWIPE else (name,)
    strokes = strokes_in(clip, {label: STROKES[label] for label in names})
    # Of two sweeps out and back that are about as long, nobody can tell which was meant.
    is_clear = len({label for label, *_ in strokes}) == 1
    labels: list[Label] = []
    for index, (label, start_s, peak_s, end_s, _) in enumerate(strokes):
        if is_clear and (repeated or index == 0):
            labels += [Label(label, start_s, end_s), Label(label, start_s, peak_s, role="to_peak")]
        else:
            labels.append(Label(label, start_s, peak_s, role="doubt"))
    return labels


def _raised_hand_label(clip: Motion, name: str) -> Label:
    """Label the longest stretch in which a hand stays in the upper part of its path."""
    reaches, times_s = wrists(standard_poses(clip)), hop_times(clip)
    heights = median_filter((reaches[..., 1] - 0.3 * reaches[..., 2]).max(axis=1), 5)
    is_high = heights > 0.6 * heights.max() + 0.4 * min(heights.min(), -0.3)
    edges = np.flatnonzero(np.diff(is_high, prepend=0, append=0))
    first, after = max(edges.reshape(-1, 2), key=lambda run: run[1] - run[0])
    return Label(name, float(times_s[first]), float(times_s[after - 1] + 0.15))


def _walk_label(clip: Motion) -> Label:
    """Label as `walk` the stretch from the first to the last brisk movement of the legs."""
    poses = median_filter(standard_poses(clip), (3, 1, 1), mode="nearest")
    legs = poses[:, [Joint.KNEE_LEFT, Joint.KNEE_RIGHT, Joint.ANKLE_LEFT, Joint.ANKLE_RIGHT]]
    pace = uniform_filter1d(norms(np.diff(legs, axis=0)).mean(axis=(1, 2)), RATE_HZ // 2)
    stepping = np.flatnonzero(pace >= 0.4 * np.quantile(pace, 0.8))
    return Label("walk", *hop_times(clip)[stepping[[0, -1]]].tolist())


def arm_excursions(clip: Motion) -> Floats:
    """How far each wrist, left first, gets from where it is on average."""
    reaches = np.nan_to_num(wrists(clip.joints))
    return np.asarray(np.quantile(norms(reaches - np.median(reaches, axis=0)), 0.95, axis=0)[:, 0])


def paged(clip: Motion, swipe: Label, rng: np.random.Generator) -> Motion:
    """Turn one swipe into three with the arm kept up, as when paging through slides."""
    start_s, peak_s, last_s = swipe.start_s, swipe.end_s, float(clip.times_s[-1])
    # Pairs of a time in the new clip, and the time in the old one that is shown then.
    knots, labels = [(0.0, 0.0), (start_s, start_s)], list[Label]()

    def go(seconds: float, to_s: float) -> tuple[float, float]:
        """Play the old clip to `to_s` in `seconds`, and return that span of the new clip."""
        knots.append((knots[-1][0] + seconds, to_s))
        return knots[-2][0], knots[-1][0]

    for is_last in (False, False, True):
        go(rng.uniform(0.05, 0.7), start_s)
        span = go(peak_s - start_s, peak_s)
        labels += [Label(swipe.name, *span), Label(swipe.name, *span, role="to_peak")]
        go(rng.uniform(0.05, 0.7), peak_s)
        if not is_last:  # Only the decoder can tell the way back from a swipe, by the last event.
            back = go((peak_s - start_s) * rng.uniform(0.9, 2.6), start_s)
            labels.append(Label(opposite(swipe.name), *back, role="doubt"))
    go(last_s - peak_s + 0.01, last_s)
    times_s = np.arange(0, knots[-1][0], 1 / 30)
    joints = clip.at(np.interp(times_s, *np.transpose(knots)))
    return replace(clip, times_s=times_s, joints=joints, labels=(*labels, clip.labels[-1]))
