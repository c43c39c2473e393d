"""Measures how a hop's cost grows with its window, and how far the features drift in a day.

Usage: uv run benchmarks/windows.py
"""

import sys
from timeit import timeit

import numpy as np
from threadpoolctl import threadpool_limits

from kinesic.models.features.front_end import HARMONICS
from kinesic.models.features.windows import RunningWindows, WindowLayout, level
from kinesic.models.storage import load_model
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.slots import Slots
from kinesic.sensors.motion import Motion

(HEAD,) = load_model().heads
POSES = np.concatenate(list(HEAD.prototypes.values()))
ROWS = HEAD.front_end.signals(Motion(np.arange(len(POSES)) / RATE_HZ, POSES))["harmonics"]


def performer(length):
    """A function that runs all the prototypes through a window, and gives its last means."""
    slots = Slots(most_hops=1)
    windows = RunningWindows(slots, [length], WindowLayout(level(6)), HARMONICS.width)

    def perform():
        for row in ROWS:
            step = slots.step([0], 1)
            windows.add(step, row[None, None])
            means = windows.means(step.slots, step.hops[0])
        return means

    return perform


def cost_ratio(short=30, long=300, rounds=15):
    performers = performer(short), performer(long)
    seconds = [[timeit(perform, number=1) for perform in performers] for _ in range(rounds)]
    short_us, long_us = 1e6 * np.median(seconds, axis=0) / len(ROWS)
    print(f"{short} hops: {short_us:.0f} µs a hop. {long} hops: {long_us:.0f} µs.")
    return long_us / short_us


def drift_in_a_day():
    """The performance repeats, so its means must repeat too."""
    perform = performer(30)
    early = perform()
    for _ in range(24 * 3600 * RATE_HZ // len(ROWS)):
        late = perform()
    return np.abs(early - late).max()


with threadpool_limits(1):
    ratio = cost_ratio()
    print(f"A tenfold longer window costs {ratio:.2f} times as much (target: at most 1.3).")
    drift = drift_in_a_day()
    print(f"The largest change in any feature after a day is {drift:.1e} (target: under 1e-6).")
sys.exit(0 if ratio <= 1.3 and drift < 1e-6 else 1)
