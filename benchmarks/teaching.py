"""Regenerate the tables of docs/teaching.md: models taught from a few takes by one person.

Usage: uv run --group peers benchmarks/teaching.py DATA BUILD [SECTION ...]

BUILD is the output of `python -m kinesic.models.pretrained`. The sections are named at the end.
"""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from left_out_movements import known_without
from report import publish

from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.streams import score_once
from kinesic.models.pretrained.recipes.everyday_takes import scoring_clips
from kinesic.models.pretrained.recipes.left_out import FOLDS, clip_tally
from kinesic.models.storage import load_model
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import join, trial_streams
from kinesic.models.takes.public_sets import as_published, as_takes
from kinesic.models.training.teach import teach
from kinesic.sensors.formats.files import save_recording
from kinesic.sensors.frames import Header, Label, Recording
from kinesic.sensors.layouts import KINECT_V1

DATA, BUILD = map(Path, sys.argv[1:3])
SETS = ("machete", "utd-mhad", "msr-action3d", "intellirehab")
TAKES, GESTURES, TEACHERS = 3, 5, 4


def unseen_by(source):
    """The file of the `everyday` model that never saw `source`."""
    fold = next(fold for fold in FOLDS if source in fold.sources)
    return BUILD / f"everyday-{fold.name}.kinesic"


@cache
def known(source):
    return known_without(DATA, BUILD, source)


def people(source):
    """The other half chose the settings."""
    subjects = sorted({clip.subject for clip in as_published(DATA, source)})
    if source == "machete":
        return [f"machete/u0{number}" for number in (16, 18, 20, 21)]
    return subjects[1::2]


def takes_of(clips, teacher, labels, count=TAKES):
    own = [clip for clip in clips if clip.subject == teacher]
    return [clip for label in labels for clip in [c for c in own if c.label == label][:count]]


def lessons(source):
    """Each teacher's gestures: all of Machete's, or else seeded fives of those they did thrice."""
    clips, rng = as_published(DATA, source), np.random.default_rng(0)
    names = sorted({clip.label for clip in clips})
    for teacher in people(source)[:TEACHERS]:
        done = [name for name in names if len(takes_of(clips, teacher, [name])) == TAKES]
        if source == "machete":
            yield teacher, done
            continue
        order = rng.permutation(done).tolist()
        for first in range(0, min(len(order) - GESTURES + 1, 2 * GESTURES), GESTURES):
            yield teacher, order[first : first + GESTURES]


def folder_of(source, teacher, labels, count=TAKES, seed=0):
    """With 1 to 2 s of idle time at either end, and nothing to say where the gesture lies."""
    rng, idle, takes = np.random.default_rng(seed), np.random.default_rng(0), []
    for clip in takes_of(as_published(DATA, source), teacher, labels, count):
        take = transforms.noisy(join([clip], idle.uniform(1, 2, 2).tolist()), rng, 0.002)
        whole = Label(clip.label, 0.0, take.duration_s)
        takes.append(replace(take, labels=(whole,), subject="", name=clip.name))
    return Folder(takes)


def strangers(source, teacher):
    """Every clip of the others. Those of the classes that were not taught must give no event."""
    others = set(people(source)) - {teacher}
    return trial_streams([clip for clip in as_takes(DATA, source) if clip.subject in others])


def tally(model, streams):
    known_labels = set(model.labels)
    labelled = [
        Labelled.of(replace(s, labels=[x for x in s.labels if x.name in known_labels]))
        for s in streams
    ]
    return Tally.pooled(own.outcome(model).tally(0.25) for own in score_once(model, labelled))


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
        f1s, own = zip(*pool.map(one_lesson, [(source, *x) for x in lessons(source)]), strict=True)
        ours, means = np.array(f1s)[:, 0], [f"{mean:.2f}" for mean in np.mean(f1s, axis=0)]
        rows.append(
            [source, len(ours), means[0], f"{min(ours):.2f} to {max(ours):.2f}", *means[1:]]
        )
        tallies += own
        print(rows[-1], flush=True)
    header = ["F1", "Lessons", "Three takes", "Their range", "One take", "1-NN DTW"]
    publish("teaching.md", "teaching", header, rows)
    pooled, rows = Tally.pooled(tallies), []
    for low, high in ((0, 0.7), (0.7, 0.9), (0.9, 1)):
        right, wrong = (
            sum(low < event.confidence <= high for event in events)
            for events in (pooled.hits, pooled.false_events)
        )
        rows.append([f"{low} to {high}", right + wrong, f"{right / max(right + wrong, 1):.0%}"])
    publish("teaching.md", "confidence", ["Confidence", "Events", "Right"], rows)


def noise_f1(job):
    source, teacher, labels, seed = job
    model = teach(folder_of(source, teacher, labels, seed=seed), "m", known=known(source))[0]
    return tally(model, strangers(source, teacher)).f1


def base_f1(model, labels, source):
    """Clip F1 of the base's labels, on the classes of `source` that were not taught."""
    clips = [
        clip
        for clip in scoring_clips(DATA, source)
        if clip.subject in people(source) and clip.name.partition(":")[0] not in labels
    ]
    return Tally.pooled(
        clip_tally(own.outcome(model).events, own.labelled.truth, own.labelled.duration_s)
        for own in score_once(model, [*map(Labelled.of, clips)])
    ).of(*load_model(unseen_by(source)).labels)


def on_a_base(job):
    """The labels get names of their own, so that none replaces one of the base's."""
    source, teacher, labels = job
    folder, base = folder_of(source, teacher, labels), load_model(unseen_by(source))

    def renamed(motion):
        own = [replace(x, name=f"my {x.name}") for x in motion.labels if x.name in labels]
        return replace(motion, labels=tuple(own))

    folder = Folder([*map(renamed, folder.clips)])
    model = teach(folder, "m", base=base, known=known(source))[0]
    streams = [Labelled.of(renamed(stream)) for stream in strangers(source, teacher)]
    found = doubled = 0
    for outcome in (own.outcome(model) for own in score_once(model, streams)):
        for action in outcome.tally(0.25).found:
            found += 1
            doubled += any(
                e.label in base.labels and action.start_s < (e.start_s + e.end_s) / 2 < action.end_s
                for e in outcome.events
            )
    return base_f1(base, labels, source), base_f1(model, labels, source), found, doubled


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
    jobs = [("utd-mhad", teacher, labels[:2]) for teacher, labels in lessons("utd-mhad")]
    alone, beneath, found, doubled = zip(*pool.map(on_a_base, jobs), strict=True)
    f1s = " and ".join(f"{Tally.pooled(tallies).f1:.3f}" for tallies in (alone, beneath))
    rows.append(["`everyday`'s clip F1 on utd-mhad, alone and beneath two taught gestures", f1s])
    rows.append(
        ["Those gestures that also gave a built-in label", f"{sum(doubled)} of {sum(found)}"]
    )
    jobs = zip(
        people("machete"),
        ("hook_right", "kick_left", "uppercut_left", "sidekick_right"),
        strict=True,
    )
    recalls = " and ".join(f"{r:.2f}" for r in np.mean([*pool.map(mirror_recalls, jobs)], axis=0))
    rows.append(["Recall in a mirror, with and without `--either-side`", recalls])
    publish("teaching.md", "dependability", ["", ""], rows)


def cost(_):
    """The whole command, on top of `everyday`."""
    rows, (teacher, labels) = [], next(lessons("machete"))
    for count in (3, 17):
        with TemporaryDirectory() as root:
            write_takes(folder_of("machete", teacher, labels[:count]), Path(root))
            command = ["train", root, "--base", "everyday", "-o", Path(root, "m.kinesic")]
            began = time.perf_counter()
            process = subprocess.Popen([sys.executable, "-m", "kinesic.service", *command])
            usage = os.wait4(process.pid, 0)[2]
            rows.append([count, f"{time.perf_counter() - began:.1f}", usage.ru_maxrss // 1024])
    publish("teaching.md", "cost", ["Gestures", "Seconds", "Peak memory, MB"], rows)


SECTIONS = {"cost": cost, "people": other_people, "dependability": dependability}

if __name__ == "__main__":
    with ProcessPoolExecutor(2) as workers:
        for section in sys.argv[3:] or SECTIONS:
            SECTIONS[section](workers)
