"""Teaches every class of three data sets under a new name, and checks what the report says of it.

Usage: uv run benchmarks/losses.py DATA

The base is the shipped `everyday`. A label is lost if other people keep under 90% of its hits in
any one of the data sets.
"""

import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from report import publish
from threadpoolctl import threadpool_limits

from kinesic.models.engine import Engine
from kinesic.models.evaluation.events import Labelled
from kinesic.models.evaluation.streams import score_once
from kinesic.models.pretrained.recipes.everyday_takes import scoring_clips
from kinesic.models.pretrained.recipes.left_out import clip_tally
from kinesic.models.storage import load_model
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import as_published
from kinesic.models.takes.spans import actions_in
from kinesic.models.training.teach import teach
from kinesic.sensors.frames import Label

DATA = Path(sys.argv[1])
SETS = ("ui-prmd", "utd-mhad", "kinder-gator")
BASE = load_model()


@cache
def base_hits():
    """Each clip in which the base finds its action: its data set, person, label and frames."""
    hits = []
    for source in SETS:
        clips = [clip for clip in scoring_clips(DATA, source) if actions_in(clip)]
        for clip, scored in zip(clips, score_once(BASE, map(Labelled.of, clips)), strict=True):
            found = clip_tally(scored.outcome(BASE).events, clip).hits
            hits += [(source, clip.subject, hit.label, scored) for hit in found]
    return hits


def lessons():
    """Three takes of each class, by one of the even subjects, or by three where each has one."""
    rng = np.random.default_rng(0)
    for source in SETS:
        clips = as_published(DATA, source)
        even = sorted({clip.subject for clip in clips})[1::2]
        for name in sorted({clip.label for clip in clips}):
            shown = [clip for clip in clips if clip.label == name]
            yield [x for person in rng.permutation(even) for x in shown if x.subject == person][:3]


def one_lesson(clips):
    takes = [join([clip], [1, 1]) for clip in clips]
    takes = [replace(take, labels=(Label("new", 0, take.duration_s),)) for take in takes]
    model, report = teach(Folder(takes), "m", base=BASE)
    engine, kept = Engine(model), defaultdict(list)
    for source, person, label, scored in base_hits():
        if person not in {clip.subject for clip in clips}:
            again = replace(scored, scores=engine.score(scored.frames), engine=engine)
            kept[source, label].append(label in {x.label for x in again.outcome(model).events})
    lost = {label for (_, label), each in kept.items() if np.mean(each) < 0.9}
    asked, near = {loss.label for loss in report.losses}, {*report.gestures[0].near_labels}
    print(clips[0].label, "lost", *lost, "| asked", *asked, "| near", *near, flush=True)
    return Counter(
        lessons=1,
        asked=len(lost & asked),
        near=len(lost & near - asked),
        silent=len(lost - near - asked),
        needless=len(asked - lost),
        harmless=len(near - lost - asked),
    )


if __name__ == "__main__":
    with ProcessPoolExecutor(2, initializer=threadpool_limits, initargs=[1]) as workers:
        counts = sum(workers.map(one_lesson, lessons()), Counter())
    rows = [
        ["The report says that it will be lost", counts["asked"], counts["needless"]],
        ["The report says that it comes near", counts["near"], counts["harmless"]],
        ["The report does not name it", counts["silent"], ""],
    ]
    publish("losses", [f"Labels, in {counts['lessons']} lessons", "Lost", "Kept"], rows)
