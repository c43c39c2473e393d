"""Scores models that one person taught from a few takes, and times their training.

Usage: uv run --group peers benchmarks/teaching.py DATA BUILD [SECTION ...]

BUILD is the output of `python -m kinesic.models.pretrained`. The sections are named at the end.
"""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from lessons import DATA, TAKES, folder_of, known, lessons, people, strangers, takes_of
from report import publish, show

from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.streams import score_once
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import trial_streams
from kinesic.models.takes.public_sets import as_published, as_takes
from kinesic.models.training.teach import teach
from kinesic.sensors.formats.files import save_recording
from kinesic.sensors.frames import Header, Recording
from kinesic.sensors.layouts import KINECT_V1

SETS = ("machete", "utd-mhad", "msr-action3d", "intellirehab")


def tally(model, streams):
    known_labels = set(model.labels)
    labelled = [
        Labelled.of(replace(s, labels=[x for x in s.labels if x.name in known_labels]))
        for s in streams
    ]
    return Tally.pooled(scored.outcome(model).tally(0.25) for scored in score_once(model, labelled))


def write_takes(folder, root):
    for number, take in enumerate(folder.clips):
        (root / take.label).mkdir(exist_ok=True)
        recording = Recording(Header(KINECT_V1), take.frames, "take")
        save_recording(recording, root / take.label / f"{number}.jsonl")


def peer_f1(model, source, teacher, streams):
    """It has the takes and their idle ends, and the threshold that suits each lesson best."""
    import stream_peers

    taught = takes_of(as_takes(DATA, source), teacher, model.labels)
    peer = stream_peers.DtwPeer(model, trial_streams(taught), TAKES, of_background=10)
    kept = [replace(s, labels=[x for x in s.labels if x.name in model.labels]) for s in streams]
    return stream_peers.best_f1(model, peer, kept, [0.25])[0]


def one_lesson(lesson):
    source, teacher, labels = lesson
    streams, folder = strangers(source, teacher), folder_of(source, teacher, labels)
    model = teach(folder, "three", known=known(source))[0]
    single = teach(folder_of(source, teacher, labels, 1), "one", known=known(source))[0]
    ours = tally(model, streams)
    f1s = [ours.f1, tally(single, streams).f1]
    return [*f1s, peer_f1(model, source, teacher, streams)], ours


def other_people(pool):
    rows, tallies = [], []
    for source in SETS:
        f1s, by_lesson = zip(
            *pool.map(one_lesson, [(source, *x) for x in lessons(source)]), strict=True
        )
        ours, means = np.array(f1s)[:, 0], [f"{mean:.2f}" for mean in np.mean(f1s, axis=0)]
        spread = f"{min(ours):.2f} to {max(ours):.2f}"
        hits = Tally.pooled(by_lesson)
        delays = (f"{1000 * x:.0f} ms" for x in (hits.median_peak_delay_s, hits.median_delay_s))
        rows.append([source, len(ours), means[0], spread, *means[1:], *delays])
        tallies += by_lesson
        print(rows[-1], flush=True)
    header = ["F1", "Lessons", "Three takes", "Their range", "One take", "1-NN DTW"]
    publish("teaching", [*header, "After the peak", "After the end"], rows)
    pooled, rows = Tally.pooled(tallies), []
    for low, high in ((0, 0.7), (0.7, 0.9), (0.9, 1)):
        right, wrong = (
            sum(low < event.confidence <= high for event in events)
            for events in (pooled.hits, pooled.false_events)
        )
        rows.append([f"{low} to {high}", right + wrong, f"{right / max(right + wrong, 1):.0%}"])
    publish("confidence", ["Confidence", "Events", "Right"], rows)


def noise_f1(job):
    source, teacher, labels, seed = job
    model = teach(folder_of(source, teacher, labels, seed=seed), "m", known=known(source))[0]
    return tally(model, strangers(source, teacher)).f1


def mirror_recalls(job):
    teacher, label = job
    folder, others = folder_of("machete", teacher, [label]), set(people("machete")) - {teacher}
    clips = [c for c in as_takes(DATA, "machete") if c.subject in others and c.label == label]
    streams = trial_streams([*map(transforms.mirrored, clips)])
    models = (teach(folder, "m", either_side=s, known=known("machete"))[0] for s in ([label], []))
    return [tally(model, streams).recall for model in models]


def dependability(pool):
    rows = []
    for source in SETS[:2]:
        f1s = [*pool.map(noise_f1, [(source, *next(lessons(source)), seed) for seed in range(5)])]
        rows.append(
            [f"F1 over five seeds of 2 mm noise, {source}", f"{min(f1s):.3f} to {max(f1s):.3f}"]
        )
    jobs = zip(
        people("machete"),
        ("hook_right", "kick_left", "uppercut_left", "sidekick_right"),
        strict=True,
    )
    recalls = " and ".join(f"{r:.2f}" for r in np.mean([*pool.map(mirror_recalls, jobs)], axis=0))
    rows.append(["Recall in a mirror, with and without `--either-side`", recalls])
    show(["", ""], rows)


def hundred_gestures():
    """No data set has so many, so each class of UTD-MHAD is one gesture for each of four people."""
    clips = as_published(DATA, "utd-mhad")
    takes = [
        replace(take, labels=(replace(take.labels[0], name=f"{take.label} {number}"),))
        for number, teacher in enumerate(people("utd-mhad"))
        for take in folder_of("utd-mhad", teacher, sorted({x.label for x in clips})[:25]).clips
    ]
    return Folder(takes)


def cost(_):
    """The whole command, on top of `everyday`."""
    rows, (teacher, labels) = [], next(lessons("machete"))
    folders = [folder_of("machete", teacher, labels[:count]) for count in (3, 17)]
    for folder in (*folders, hundred_gestures()):
        with TemporaryDirectory() as root:
            write_takes(folder, Path(root))
            count = len(folder.labels)
            command = ["train", root, "--base", "everyday", "-o", Path(root, "m.kinesic")]
            began = time.perf_counter()
            process = subprocess.Popen([sys.executable, "-m", "kinesic.service", *command])
            usage = os.wait4(process.pid, 0)[2]
            rows.append([count, f"{time.perf_counter() - began:.1f}", usage.ru_maxrss // 1024])
    show(["Gestures", "Seconds", "Peak memory, MB"], rows)


SECTIONS = {"cost": cost, "people": other_people, "dependability": dependability}

if __name__ == "__main__":
    with ProcessPoolExecutor(2) as workers:
        for section in sys.argv[3:] or SECTIONS:
            SECTIONS[section](workers)
