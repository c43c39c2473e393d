"""Measures the time and memory of converting short and long recordings.

Usage: uv run benchmarks/long_recording.py
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from report import publish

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


def write_long_table(path, minutes):
    rows = [
        [f"{j},{x},{y},{z}" for j, (x, y, z) in zip(KINECT_V1.joints, p, strict=True)]
        for p in POSES
    ]
    with path.open("w") as table:
        table.write("time,joint,x,y,z\n")
        for frame in range(minutes * 60 * 30):
            table.writelines(f"{frame / 30:.4f},{row}\n" for row in rows[frame % len(rows)])


def write_bvh(path, minutes):
    def limb(side, out, names, root, bone):
        offsets = [f"{out * root[0]} {root[1]} 0", *[f"0 -{bone} 0"] * 2]
        joints = (
            f"JOINT {side}{name} {{ OFFSET {offset} CHANNELS 1 Xrotation "
            for name, offset in zip(names, offsets, strict=True)
        )
        return f"{''.join(joints)}End Site {{ OFFSET 0 -3 8 }} }} }} }}\n"

    with path.open("w") as file:
        file.write("HIERARCHY\nROOT Hips { OFFSET 0 90 0\nJOINT Head { OFFSET 0 70 0 }\n")
        for side, out in (("Left", 1), ("Right", -1)):
            file.write(limb(side, out, ("Arm", "ForeArm", "Hand"), (17, 47), 25))
            file.write(limb(side, out, ("UpLeg", "Leg", "Foot"), (9, 0), 40))
        file.write(f"}}\nMOTION\nFrames: {minutes * 1800}\nFrame Time: 0.033333\n")
        file.writelines(f"{-(n % 30)} " * 12 + "\n" for n in range(minutes * 1800))


def cost(folder, write, minutes):
    """Seconds and peak megabytes."""
    write(source := folder / "take.txt", minutes)
    command = [
        sys.executable,
        "-m",
        "kinesic.service",
        "convert",
        source,
        folder / "o.jsonl",
        "--force",
    ]
    began = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit("The conversion failed.")
    return np.array([time.perf_counter() - began, usage.ru_maxrss / 1024])


rows = []
with TemporaryDirectory() as name:
    for form, write in {
        "Wide table": write_table,
        "Long table": write_long_table,
        "BVH": write_bvh,
    }.items():
        short, long = (cost(Path(name), write, minutes) for minutes in (3, 30))
        rows.append([form, *(f"{seconds:.1f} s, {mb:.0f} MB" for seconds, mb in (short, long))])
publish("long", ["`kinesic convert`", "3 minutes", "30 minutes"], rows)
