"""Times each command on a small and a large input, and finds the longest stall of its progress.

Usage: uv run benchmarks/waits.py DATA [OLDER]    (Linux or macOS)

OLDER is a folder that holds another release's package `kinesic`, which is run beside this one.
"""

import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from report import publish

from kinesic.models.storage import load_model
from kinesic.sensors.formats.files import open_recording, save_recording
from kinesic.sensors.frames import Header, Recording
from kinesic.sensors.layouts import KINECT_V1
from kinesic.service.runtime.demo import performance

DATA, OLDER = Path(sys.argv[1]).resolve(), sys.argv[2:]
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


def write_takes(root, source, labels, each):
    """Takes of different people, as far as there are enough."""
    from kinesic.models.takes.joining import join  # These would add to the memory that is measured.
    from kinesic.models.takes.public_sets import as_published

    clips = as_published(DATA, source)
    for label in sorted({clip.label for clip in clips})[:labels]:
        (root / label).mkdir(parents=True)
        of_label = [clip for clip in clips if clip.label == label]
        for number, clip in enumerate(of_label[:: len(of_label) // each][:each]):
            header = Header(KINECT_V1, clip.subject)
            recording = Recording(header, join([clip], [1, 1]).frames, "take")
            save_recording(recording, root / label / f"{number}.jsonl")


def cost(line, package=None):
    """Processor seconds, seconds, the longest wait between two reports of progress, and peak MB."""
    for output in Path().glob("out.*"):
        output.unlink()
    env = os.environ | ({"PYTHONPATH": package} if package else {})
    command = [sys.executable, "-m", "kinesic.service", *line.split()]
    began = time.perf_counter()
    process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    reports = [time.perf_counter() for text in process.stderr if b"%  " in text]
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{line} failed.")
    ended = time.perf_counter()
    stall_s = np.diff([*reports, ended]).max(initial=0)
    return usage.ru_utime + usage.ru_stime, ended - began, stall_s, usage.ru_maxrss / 1024


COMMANDS = {
    "`convert` of a wide table": "convert {}.wide out.jsonl",
    "`convert` of a long table": "convert {}.long out.jsonl",
    "`convert` of BVH": "convert {}.bvh out.jsonl",
    "`recognize` of JSON Lines": "recognize {}.jsonl",
    "`recognize` of kinesic's CSV": "recognize {}.csv",
    "`reps`": "reps {}.jsonl",
    "`train`": "train {} --base everyday -o out.kinesic",
    "`evaluate folder`": "evaluate folder --data {}",
    "`score`": "score {}",
}


def row(title, line):
    small = cost(line.format("small"))
    rounds = [[cost(line.format("large"), x) for x in (None, *OLDER)] for _ in range(3)]
    _, seconds, stall_s, megabytes = np.median([pair[0] for pair in rounds], axis=0)
    ratio = f"{np.median([new[0] / old[0] for new, old in rounds]):.2f}" if OLDER else ""
    stall = f"{stall_s:.1f} s" if stall_s else ""
    print(
        cells := [title, f"{small[1]:.1f} s", f"{seconds:.1f} s", f"{megabytes:.0f}", stall, ratio]
    )
    return cells


def write_inputs():
    for size, minutes, labels, each in (("small", 1, 3, 3), ("large", 30, 18, 15)):
        write_table(Path(f"{size}.wide"), minutes)
        write_long_table(Path(f"{size}.long"), minutes)
        write_bvh(Path(f"{size}.bvh"), minutes)
        for suffix in (".jsonl", ".csv"):
            save_recording(open_recording(f"{size}.wide"), size + suffix)
        write_takes(Path(size), "utd-mhad", labels, each)


with TemporaryDirectory() as folder, chdir(folder):
    # In another process, because each command's peak memory starts at this one's.
    writer = multiprocessing.get_context("fork").Process(target=write_inputs)
    writer.start()
    writer.join()
    rows = [row(*command) for command in COMMANDS.items()]
header = [
    "",
    "Small",
    "Large",
    "Peak MB",
    "Longest stall of the bar",
    "Processor time beside 0.3.0",
]
publish("waits", header, rows)
