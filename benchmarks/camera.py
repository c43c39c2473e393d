"""Measures recognition by camera: its accuracy, its false events and its cost.

Usage: uv run --extra camera benchmarks/camera.py SHARED BUILD [SECTION ...]

SHARED holds the folders `camera` and `data`. BUILD is the output of
`python -m kinesic.models.pretrained`. The sections are named at the end.
"""

import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from dtaidistance.dtw_ndim import warping_path
from report import publish

from kinesic.models.interaction.angles import JOINTS, angles_of, joint_angles
from kinesic.models.storage import load_model
from kinesic.models.takes.public_sets import as_published
from kinesic.models.tracking.sightings import sightings_in

sys.path.append(str(Path(__file__).parent.parent))
from tests.factories import action_labels
from tests.fakes.network_camera import NetworkCamera
from tests.landmarks import padded, pictures_of, placed_clip

SHARED, BUILD = map(Path, sys.argv[1:3])
LANDMARKS, VIDEOS = SHARED / "camera/landmarks", SHARED / "camera/videos"
LABELS = ("swipe_left", "swipe_right", "wave", "clap", "throw")
SUBJECTS = [f"s0{number}" for number in range(1, 7)]


def clips_in(folder):
    return [placed_clip(path) for path in sorted((LANDMARKS / folder).glob("*.gz"))]


def f1(results):
    """A clip is a hit if its label is among its events. Each other label is one false event."""
    hits = sum(label in found for label, found in results)
    return 2 * hits / (len(results) + sum(len(found) for _, found in results))


def labels():
    model, rows = load_model(BUILD / "everyday-b.kinesic"), []
    by_kinect = [
        (list(clip.frames()), clip.label, clip.subject.rpartition("/")[2])
        for clip in as_published(SHARED / "data", "utd-mhad")
    ]
    for name, clips in {
        "Camera, whole body": clips_in("utd-mhad"),
        "Camera, desk view": clips_in("utd-mhad-desk"),
        "Kinect": [x for x in by_kinect if x[1] in LABELS and x[2] in SUBJECTS],
    }.items():
        results = [(label, set(action_labels(model, padded(frames)))) for frames, label, _ in clips]
        even = [x for x, clip in zip(results, clips, strict=True) if clip[2] in SUBJECTS[1::2]]
        done = Counter(label for label, _ in results)
        hits = Counter(label for label, found in results if label in found)
        false = sum(len(found - {label}) for label, found in results)
        counts = (f"{hits[label]} of {done[label]}" for label in LABELS)
        rows.append([name, f"{f1(results):.2f}", f"{f1(even):.2f}", *counts, false])
    header = ["", "F1", "F1, even subjects", *(f"`{label}`" for label in LABELS), "False"]
    publish("camera-labels", header, rows)


def home():
    model, events, counts = load_model(), {}, Counter()
    signs = [(frames, None, subject) for frames, _, subject in clips_in("asl")]
    for frames, label, _ in clips_in("gmdcsa") + signs:
        other = "Sitting, eating, phoning, picking up" if label else "Sign language"
        kind = f"`{label}`" if label in model.labels else other
        counts[kind] += 1
        events.setdefault(kind, Counter()).update(action_labels(model, padded(frames)))
    rows = [
        [kind, counts[kind], ", ".join(f"{n} `{label}`" for label, n in found.items()) or "none"]
        for kind, found in events.items()
    ]
    publish("home", ["Shown", "Clips", "Events"], rows)


def paired_angles(folder):
    """For each filmed clip of the even subjects, its angles and the Kinect's at the same poses."""
    kinect = {clip.name: clip.joints for clip in as_published(SHARED / "data", "utd-mhad")}
    for path in sorted((LANDMARKS / folder).glob("*_s[246]_*.gz")):
        seen = [bodies["1"] for bodies in sightings_in(placed_clip(path)[0])]
        filmed, sensed = np.array([x.joints for x in seen]), kinect[path.name.split(".")[0]]
        # The two were not recorded on one clock, so the arms' places in the picture align them.
        arms = (x[:, [5, 6, 9, 10], :2] - x[:, [4, 4, 8, 8], :2] for x in (filmed, sensed))
        pairs = np.array(warping_path(*(np.nan_to_num(x.reshape(-1, 8)) for x in arms)))
        nearest = [int(np.median(pairs[pairs[:, 0] == i, 1])) for i in range(len(seen))]
        degrees, rough = map(np.array, zip(*angles_of(seen, [None] * len(seen)), strict=True))
        plain = np.where(np.isnan(degrees), np.nan, joint_angles(filmed))
        yield degrees, plain, joint_angles(sensed[nearest]), rough


def angles():
    rows = []
    for view, folder in {"Whole body": "utd-mhad", "Desk": "utd-mhad-desk"}.items():
        degrees, plain, true, rough = map(np.concatenate, zip(*paired_angles(folder), strict=True))
        for joint in dict(JOINTS):
            is_joint = np.array([name == joint for name, _ in JOINTS]) & ~np.isnan(degrees - true)
            for way, chosen in {"across": is_joint & ~rough, "along": is_joint & rough}.items():
                if chosen.sum() >= 30:
                    errors = (f"{abs(x - true)[chosen].mean():.0f}°" for x in (degrees, plain))
                    rows.append([view, joint, way, chosen.sum(), *errors])
    header = ["View", "Joint", "Across the picture or along the depth", "Angles", "Mean error"]
    publish("camera-angles", [*header, "Without the corrections"], rows)


MEDIAPIPE = """
import sys, cv2, mediapipe
pose, video = mediapipe.solutions.pose.Pose(), cv2.VideoCapture(sys.argv[1])
while (picture := video.read()[1]) is not None:
    pose.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
"""


def processor_s(*command):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime


def served_share(command, seconds=20):
    """The share of a core that a running program takes, once it has started."""

    def used_s():
        fields = Path(f"/proc/{process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        time.sleep(6)
        before_s = used_s()
        time.sleep(seconds)
        share = (used_s() - before_s) / seconds
        process.kill()
    return share


def speed():
    """Beside MediaPipe 0.10.21, whose Python is named by MEDIAPIPE_PYTHON. It needs FFmpeg."""
    import cv2

    ours, peer = [sys.executable, "-m", "kinesic.service"], os.environ["MEDIAPIPE_PYTHON"]
    squats, rows = VIDEOS / "gmdcsa_s3_adl07_squat.mp4", []
    with TemporaryDirectory() as folder:
        video = f"{folder}/a.mp4"
        for name, codec in (("as filmed", "-c copy"), ("at a usual bit rate", "-b:v 2.5M")):
            looped = ["-stream_loop", "8", "-i", squats, "-an", *codec.split()]
            subprocess.run(["ffmpeg", "-v", "error", "-y", *looped, video], check=True)
            costs = (
                processor_s(*ours, "recognize", video),
                processor_s(peer, "-c", MEDIAPIPE, video),
            )
            rows.append([f"`recognize` of 30 s, {name}", *(cost_s / 30 for cost_s in costs)])
        jpegs = [cv2.imencode(".jpg", picture)[1].tobytes() for picture in pictures_of(squats)]
        with NetworkCamera(jpegs) as camera:
            serve = [*ours, "serve", "--port", "0", "--data-dir", folder, "--source"]
            shares = (served_share([*x, camera.address]) for x in (serve, [peer, "-c", MEDIAPIPE]))
            rows.append(["A live camera in Motion JPEG, with no pointer", *shares])
    rows = [[name, f"{a:.2f}", f"{b:.2f}", f"{a / b:.2f}"] for name, a, b in rows]
    publish("camera-speed", ["Share of a core", "kinesic", "MediaPipe", "Ratio"], rows)


SECTIONS = {"labels": labels, "home": home, "angles": angles, "speed": speed}

if __name__ == "__main__":
    for section in sys.argv[3:] or SECTIONS:
        SECTIONS[section]()
