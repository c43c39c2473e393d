"""Measures the cost of a hop and of `kinesic recognize`, on one thread.

Usage: uv run benchmarks/speed.py DATA    (Linux or macOS)
"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from crowd import MODEL, crowd
from loopback import KINESIC
from report import publish
from threadpoolctl import threadpool_limits

from kinesic.models.recognizer import Recognizer
from kinesic.models.tracking.pose import RATE_HZ

HOPS = 300
USES = {
    "Actions": (False, []),
    "With `window`": (True, []),
    "With `pointer` and `repetition`": (False, ["pointer", "repetition"]),
}


def hop_s(frames, windows, extras):
    """The processor time of `Recognizer.update` for the two frames of a hop."""
    recognizer = Recognizer(MODEL)
    began_s = time.process_time()
    for frame in frames:
        recognizer.update(frame, windows, extras)
    return (time.process_time() - began_s) / HOPS


def hops(rounds=7):
    rows = []
    for people in (1, 6, 16):
        frames = list(crowd(people, 2 * HOPS))
        costs_s = [median(hop_s(frames, *use) for _ in range(rounds)) for use in USES.values()]
        rows.append([people, *(f"{1e6 * s:.0f} µs ({s * RATE_HZ:.1%})" for s in costs_s)])
    publish("hop-cost", ["People in view", *USES], rows)


def command_s(*command):
    """The processor time of a whole command, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def files(data, rounds=3):
    inputs = {
        "One short recording of G3D": data / "g3d/s01_fighting_1.jsonl",
        "MSRC-12: 140 minutes in 359 files": data / "msrc12",
    }
    rows = []
    for name, path in inputs.items():
        cost_s = median(command_s(*KINESIC, "recognize", path) for _ in range(rounds))
        rows.append([name, f"{cost_s:.1f} s"])
    publish("files", ["`kinesic recognize`", "Processor time"], rows)


with threadpool_limits(1):
    hops()
files(Path(sys.argv[1]))
