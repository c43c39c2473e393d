"""Does converting two hours of two people take more memory than converting two minutes?

Usage: uv run benchmarks/long_recording.py
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from kinesic.models.storage import load_model
from kinesic.sensors.layouts import KINECT_V1
from kinesic.service.runtime.demo import performance

POSES = [frame.bodies[0].joints for frame in performance(load_model()).frames()]


def write_table(path, minutes):
    """Two people interleaved with no ids: the most work that a table can need."""
    cells = [
        [",".join(map(str, (pose + np.array([x, 0, 0])).round(4).ravel())) for x in (-0.6, 0.6)]
        for pose in POSES
    ]
    with path.open("w") as table:
        print(
            "time",
            *(f"{j}_{axis}" for j in KINECT_V1.joints for axis in "xyz"),
            sep=",",
            file=table,
        )
        for frame in range(minutes * 60 * 30):
            table.writelines(f"{frame / 30:.4f},{row}\n" for row in cells[frame % len(cells)])


def peak_memory(folder, minutes):
    table = folder / f"{minutes}.csv"
    write_table(table, minutes)
    began = time.perf_counter()
    command = [
        sys.executable,
        "-m",
        "kinesic.service",
        "convert",
        table,
        table.with_suffix(".jsonl"),
    ]
    _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit("The conversion failed.")
    size, seconds = table.stat().st_size / 1e6, time.perf_counter() - began
    print(
        f"{minutes} minutes, {size:.0f} MB: {seconds:.0f} s, peak {usage.ru_maxrss / 1024:.0f} MB"
    )
    return usage.ru_maxrss


with TemporaryDirectory() as name:
    ratio = peak_memory(Path(name), 120) / peak_memory(Path(name), 2)
print(f"Sixty times the length takes {ratio:.2f} times the memory (target: at most 1.1).")
sys.exit(0 if ratio <= 1.1 else 1)
