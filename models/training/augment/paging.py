"""One swipe made into several with the arm kept up, as when paging through slides."""

from dataclasses import replace

import numpy as np

from kinesic.models.takes.labels import Doubt, actions_in
from kinesic.models.takes.spans import hop_times, standard_poses
from kinesic.models.takes.strokes import sweep, swipe_span
from kinesic.models.takes.transforms import opposite
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion

_PLAINLY_SLOWER = 1.45


def paged(clip: Motion, rng: np.random.Generator) -> Motion:
    """Between the strokes, the hand goes back the way that it came."""
    name = actions_in(clip)[0].name
    _, first, last = sweep(standard_poses(clip), name)
    if last - first < 2:
        return clip
    start_s, end_s = hop_times(clip)[[first, last]].tolist()
    stroke_s = end_s - start_s
    # Pairs of a time in the new clip, and the time in the old one that is shown then.
    knots = [(float(clip.times_s[0]),) * 2, (start_s, start_s)]
    labels: list[Label] = []

    def go(seconds: float, to_s: float) -> tuple[float, float]:
        knots.append((knots[-1][0] + seconds, to_s))
        return knots[-2][0], knots[-1][0]

    for again in range(rng.integers(1, 4)):
        if again:
            go(rng.uniform(0.05, 0.7), end_s)
            slowness = rng.uniform(0.9, 2.6)
            back = go(stroke_s * slowness, start_s)
            if (
                slowness < _PLAINLY_SLOWER
            ):  # Only the decoder can tell, from what it last announced.
                labels.append(Doubt(opposite(name), *swipe_span(*back)))
        go(rng.uniform(0.05, 0.7 if again else 1.5), start_s)
        labels.append(Label(name, *swipe_span(*go(stroke_s, end_s))))
    go(rng.uniform(0.3, 1.0), end_s)
    go(float(clip.times_s[-1]) - end_s + 0.01, float(clip.times_s[-1]))
    new_s, old_s = np.transpose(knots)
    times_s = np.arange(new_s[0], new_s[-1], 1 / 30)
    joints = clip.at(np.interp(times_s, new_s, old_s))
    return replace(clip, times_s=times_s, joints=joints, labels=tuple(labels))
