"""People who keep still, as a sensor sees them."""

import numpy as np

from kinesic.models.takes.public_sets import as_takes
from kinesic.sensors.motion import Motion


def stillness(data, seated):
    """Ten minutes: first poses of clips, held, with the jitter of their own resting frames."""
    rng = np.random.default_rng(0)
    clips = [c for c in as_takes(data, "intellirehab") if is_seated(c) == seated]
    clips += [] if seated else as_takes(data, "machete") + as_takes(data, "utd-mhad")
    resting = [clip for clip in clips if clip.labels[0].start_s >= 0.25]
    held = []
    for index in rng.permutation(len(resting))[:30]:
        rest = resting[index].joints[:7]
        jitter = rest[1:-1] - (rest[:-2] + rest[2:]) / 2
        held.append(Motion(np.arange(601) / 30, rest[0] + jitter[rng.integers(5, size=601)]))
    return held


def is_seated(clip):
    """Whether the person in a clip of IntelliRehab sits."""
    return clip.name.rpartition("_")[2] in ("chair", "wheelchair", "sit")
