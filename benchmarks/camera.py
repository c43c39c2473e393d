"""Measures recognition by camera: its accuracy, its false events and its cost.

Usage: uv run --extra camera benchmarks/camera.py SHARED BUILD [SECTION ...]

SHARED holds the folders `camera` and `data`. BUILD is the output of
`python -m kinesic.models.pretrained`. The sections are named at the end.
"""

import os
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
from report import publish

from kinesic.models.recognizer import Recognizer
from kinesic.models.storage import load_model
from kinesic.models.takes.public_sets import as_published
from kinesic.sensors.camera.runtime import load_libraries
from kinesic.sensors.camera.video import pictures
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.parsing.text import TextFile

sys.path.append(str(Path(__file__).parent.parent))
from tests.factories import action_labels
from tests.landmarks import padded, placed_clip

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


def speed():
    """All that happens to a picture once it has arrived, with decoding counted apart."""
    load_libraries()
    from kinesic.sensors.camera.people import People

    folder = os.environ.get("KINESIC_POSE_MODELS")
    options, rows = ReadOptions(pose_models=folder and Path(folder)), []
    began_s = time.process_time()
    one = [x for x, _, _ in pictures(TextFile(VIDEOS / "gmdcsa_s3_adl07_squat.mp4"))]
    decoding_s = (time.process_time() - began_s) / len(one)
    two = [np.hstack([a[:, 200:840], b[:, 200:840]]) for a, b in zip(one, one[::-1], strict=True)]
    for name, shown in (("Nobody", [x[:, :400].copy() for x in one]), ("One", one), ("Two", two)):
        people, recognizer, took_s = People(options), Recognizer(load_model()), []
        began_s = time.process_time()
        for index, picture in enumerate(shown):
            arrived_s = time.perf_counter()
            recognizer.update(people.frame(picture, index / 30))
            took_s.append(time.perf_counter() - arrived_s)
        share = 30 * (decoding_s + (time.process_time() - began_s) / len(shown))
        rows.append(
            [name, f"{share:.2f}", *np.percentile(took_s, [50, 99]).dot(1000).round().astype(int)]
        )
    header = ["In view", "Cores, at 30 pictures a second", "Picture to event, median ms", "p99 ms"]
    publish("camera-speed", header, rows)


SECTIONS = {"labels": labels, "home": home, "speed": speed}

if __name__ == "__main__":
    for section in sys.argv[3:] or SECTIONS:
        SECTIONS[section]()
