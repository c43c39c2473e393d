"""A whole hop of the shipped `everyday` model beside one MiniRocket prediction, on one thread.

Usage: uv run --group peers benchmarks/speed.py
"""

import gc
import time

import numpy as np
from aeon.classification.convolution_based import MiniRocketClassifier
from crowd import MODEL, crowd
from report import publish
from threadpoolctl import threadpool_limits

from kinesic.models.recognizer import Recognizer, hop_together

ROUNDS, HOPS = 30, 30


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def hop_timer(sensors, people, windows=True, still=False):
    """Everything that is done for the two frames of a hop, for each body."""
    recognizers = [Recognizer(MODEL) for _ in range(sensors)]
    streams = [list(crowd(people, 2 * ROUNDS * HOPS, 90 * n, still=still)) for n in range(sensors)]
    rows = zip(*streams, strict=True)

    def work():
        for _ in range(2 * HOPS):
            for recognizer, frame in zip(recognizers, next(rows), strict=True):
                recognizer.take(frame, windows)
            hop_together([recognizer for recognizer in recognizers if recognizer.bodies_due])
            for recognizer in recognizers:
                recognizer.collect()

    return lambda: seconds(work) / HOPS / people / sensors


def minirocket_timer():
    """One window of 32 frames and 20 joints, with as many classes as `everyday` has."""
    windows = np.random.default_rng(0).normal(size=(240, 60, 32))
    rocket = MiniRocketClassifier(random_state=0).fit(windows, np.arange(240) % len(MODEL.labels))
    return lambda: seconds(lambda: [rocket.predict(window[None]) for window in windows[:10]]) / 10


BATCHES = {
    "A body alone": (1, 1),
    "Each of six bodies": (1, 6),
    "Each of 32 bodies, from 16 sensors": (16, 2),
    "Each of 32 bodies, from two sensors": (2, 16),
}
USES = {
    "With `window` messages": {},
    "Actions only": {"windows": False},
    "Actions only, standing still": {"windows": False, "still": True},
}

with threadpool_limits(1):
    timers = [hop_timer(*batch, **use) for batch in BATCHES.values() for use in USES.values()]
    timers.append(minirocket_timer())
    gc.freeze()
    # In turns, so that a busy moment on the machine hits them all alike.
    *costs, rocket = np.median([[timer() for timer in timers] for _ in range(ROUNDS)], axis=0)
cells = np.reshape([f"{s / rocket:.3f} ({1e6 * s:.0f} µs)" for s in costs], (len(BATCHES), -1))
header = [f"Share of MiniRocket's {1e6 * rocket:.0f} µs", *USES]
publish("running.md", "speed", header, [[n, *own] for n, own in zip(BATCHES, cells, strict=True)])
