"""A whole hop of the shipped `everyday` model beside one MiniRocket prediction, on one thread.

Usage: uv run --group peers benchmarks/speed.py
"""

import time
from statistics import median

import numpy as np
from aeon.classification.convolution_based import MiniRocketClassifier
from crowd import MODEL, crowd
from report import publish
from threadpoolctl import threadpool_limits

from kinesic.models.recognizer import Recognizer

ROUNDS, HOPS = 30, 30


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def hop_timer(people):
    """Everything that `update` does for the two frames of a hop, for each body."""
    recognizer, frames = Recognizer(MODEL), iter(list(crowd(people, 2 * ROUNDS * HOPS)))

    def work():
        for _ in range(2 * HOPS):
            recognizer.update(next(frames))

    return lambda: seconds(work) / HOPS / people


def minirocket_timer():
    """One window of 32 frames and 20 joints, with as many classes as `everyday` has."""
    windows = np.random.default_rng(0).normal(size=(240, 60, 32))
    rocket = MiniRocketClassifier(random_state=0).fit(windows, np.arange(240) % len(MODEL.labels))
    return lambda: seconds(lambda: [rocket.predict(window[None]) for window in windows[:10]]) / 10


with threadpool_limits(1):
    timers = {
        "MiniRocket, one window": minirocket_timer(),
        "A hop for each of six bodies": hop_timer(6),
        "A hop for a body alone": hop_timer(1),
    }
    # In turns, so that a busy moment on the machine hits them all alike.
    rounds = [[timer() for timer in timers.values()] for _ in range(ROUNDS)]
costs = [median(column) for column in zip(*rounds, strict=True)]
rows = [
    [name, f"{1e6 * s:.0f}", f"{s / costs[0]:.2f}"] for name, s in zip(timers, costs, strict=True)
]
publish("running.md", "speed", ["", "µs", "Share of MiniRocket"], rows)
