"""Does a frame cost the same in a tenfold longer window, and do the features drift in a day?

Usage: uv run benchmarks/windows.py
"""

import sys
import time

import numpy as np
from threadpoolctl import threadpool_limits

from kinesic.models.scoring.live import BodyMemory, LiveHop
from kinesic.models.storage import load_model
from kinesic.models.takes.reading import motions_in
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.service.runtime.demo import performance

MODEL = load_model()
POSES = motions_in(performance(MODEL))[0].joints[::2, None]


def perform(model, body):
    """One pass of the demo performance. Gives the features of its last frame."""
    for pose in POSES:
        features = LiveHop(model, [body], pose, [None]).features([0])
    return features[0]


def cost_ratio(short=30, long=300, rounds=15):
    models = [MODEL.with_metadata(window_frames=(frames,)) for frames in (short, long)]
    engines = [(model, BodyMemory(model)) for model in models]
    seconds = np.zeros((rounds, 2))
    for row in seconds:
        for column, engine in enumerate(engines):
            began = time.perf_counter()
            perform(*engine)
            row[column] = time.perf_counter() - began
    short_us, long_us = 1e6 * np.median(seconds, axis=0) / len(POSES)
    print(f"{short} frames: {short_us:.0f} µs a frame. {long} frames: {long_us:.0f} µs.")
    return long_us / short_us


def drift_in_a_day():
    """The performance repeats, so once the running means settle its features must repeat too."""
    engine = MODEL, BodyMemory(MODEL)
    for _ in range(10):
        early = perform(*engine)
    for _ in range(24 * 3600 * RATE_HZ // len(POSES)):
        late = perform(*engine)
    return max(np.abs(a - b).max() for a, b in zip(early, late, strict=True))


with threadpool_limits(1):
    ratio = cost_ratio()
    print(f"A tenfold longer window costs {ratio:.2f} times as much (target: at most 1.3).")
    drift = drift_in_a_day()
    print(f"The largest change in any feature after a day is {drift:.1e} (target: under 1e-6).")
sys.exit(0 if ratio <= 1.3 and drift < 1e-6 else 1)
