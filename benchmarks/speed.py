"""The cost of a hop and of `kinesic recognize`, beside release 0.2.0, on one thread.

Usage: uv run benchmarks/speed.py RELEASED DATA

RELEASED is the `kinesic` program of 0.2.0, with its `python` beside it. This needs Linux or macOS.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from crowd import MODEL, crowd
from loopback import KINESIC
from report import publish
from threadpoolctl import threadpool_limits

from kinesic.models.recognizer import Recognizer

HOPS = 300
PEOPLE = (1, 6, 16)
USES = {
    "Actions": (False, []),
    "With `window`": (True, []),
    "With `pointer` and `repetition`": (False, ["pointer", "repetition"]),
}


def hop_us(people, windows, extras):
    """All that `Recognizer.update` does for the two frames of a hop."""
    recognizer, frames = Recognizer(MODEL), list(crowd(people, 2 * HOPS))
    began_s = time.process_time()
    for frame in frames:
        recognizer.update(frame, windows, extras)
    return 1e6 * (time.process_time() - began_s) / HOPS


def beside(costs, unit):
    """A table's cell, from rounds of our cost and the release's."""
    ratio = np.median(costs[:, 0] / costs[:, 1])
    return f"{np.median(costs[:, 0]):.{int(unit == 's')}f} {unit} ({ratio:.2f})"


def hops(released, rounds=7):
    pythons = sys.executable, released.with_name("python")
    costs = np.array(
        [
            [json.loads(subprocess.check_output([python, __file__])) for python in pythons]
            for _ in range(rounds)
        ]
    )
    rows = [
        [people, *(beside(costs[:, :, row, column], "µs") for column in range(len(USES)))]
        for row, people in enumerate(PEOPLE)
    ]
    publish("running.md", "speed", ["People in view", *USES], rows)


def command_s(*command):
    """The processor time of a whole command, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def files(released, data, rounds=3):
    inputs = {
        "One short recording of G3D": data / "g3d/s01_fighting_1.jsonl",
        "MSRC-12: 140 minutes in 359 files": data / "msrc12",
    }
    rows = []
    for name, path in inputs.items():
        programs = [KINESIC, [released]]
        costs = [[command_s(*p, "recognize", path) for p in programs] for _ in range(rounds)]
        rows.append([name, beside(np.array(costs), "s")])
    publish("running.md", "files", ["`kinesic recognize`", "Processor time"], rows)


if len(sys.argv) == 1:  # As `hops` runs it, under each version's Python.
    with threadpool_limits(1):
        print([[hop_us(people, *use) for use in USES.values()] for people in PEOPLE])
else:
    hops(Path(sys.argv[1]))
    files(*map(Path, sys.argv[1:3]))
