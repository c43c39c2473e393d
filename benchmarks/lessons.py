"""Lessons for the benchmarks of teaching: one person's takes, and other people's clips.

The command line begins with DATA and BUILD.
"""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from left_out_movements import known_without

from kinesic.models.pretrained.recipes.left_out import FOLDS
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import join, trial_streams
from kinesic.models.takes.public_sets import as_published, as_takes
from kinesic.sensors.frames import Label

DATA, BUILD = map(Path, sys.argv[1:3])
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
    teachers = [clip for clip in clips if clip.subject == teacher]
    return [clip for label in labels for clip in [c for c in teachers if c.label == label][:count]]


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
