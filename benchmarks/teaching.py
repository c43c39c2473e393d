"""Regenerate the table of docs/teaching.md: models taught from a few takes by one person.

Usage: uv run --group peers benchmarks/teaching.py DATA
"""

import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from report import publish

from kinesic.models.evaluation.bulk import score_in_bulk
from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.pretrained.recipes import ARCADE, BACKGROUND_SOURCES, background_motions
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import join, trial_streams
from kinesic.models.takes.public_sets import as_published, as_takes
from kinesic.models.takes.reading import unbroken_pieces
from kinesic.models.training.teaching.background import load_background, save_background
from kinesic.models.training.teaching.teach import teach
from kinesic.sensors.frames import Label

# The settings were chosen with u015, u017 and u019 teaching one another, and with the odd subjects
# of the unrelated movement. None of those is here.
PEOPLE = [f"machete/u0{number}" for number in (16, 18, 20, 21)]
UNRELATED = ("utkinect", "g3d")
LONE_GESTURES = ("hook_right", "kick_left", "duck", "cartwheel_left", "push", "golf_swing")


def padded(clip, rng):
    """With 1 to 2 s of idle time at either end, and nothing to say where the gesture lies."""
    take = transforms.noisy(join([clip], rng.uniform(1, 2, 2).tolist()), rng, 0.002)
    whole = Label(clip.label, 0.0, take.duration_s)
    return replace(take, labels=(whole,), subject="", name=clip.name)


def is_taught(clip, teacher, count):
    return clip.subject == teacher and int(clip.name.split("ex_")[1][0]) < count


def lesson(data, teacher, count, labels=None):
    rng = np.random.default_rng(0)
    clips = [c for c in as_published(data, "machete") if is_taught(c, teacher, count)]
    return Folder([padded(clip, rng) for clip in clips if not labels or clip.label in labels])


def tally(model, streams):
    scored = score_in_bulk(model, [Labelled.of(stream) for stream in streams])
    return Tally.pooled(own.outcome(model).tally(0.25) for own in scored)


def peer_f1(data, model, teacher, count, streams):
    import stream_peers

    taught = [clip for clip in as_takes(data, "machete") if is_taught(clip, teacher, count)]
    peer = stream_peers.DtwPeer(model, trial_streams(taught), 2 * count, of_background=40)
    return stream_peers.best_f1(model, peer, streams, [0.25])[0]


def whole_sets(data, figures):
    clips = as_takes(data, "machete")
    for teacher in PEOPLE:
        others = trial_streams([c for c in clips if c.subject in PEOPLE and c.subject != teacher])
        for count in (3, 1):
            folder, began = lesson(data, teacher, count), time.perf_counter()
            model, _ = teach(folder, "taught", {})
            takes = f"{count} take{'s' * (count > 1)} each"
            figures[f"{takes}: seconds to train"].append(time.perf_counter() - began)
            figures[f"{takes}: F1 on other people"].append(tally(model, others).f1)
            figures[f"{takes}: the same, 1-NN DTW"].append(
                peer_f1(data, model, teacher, count, others)
            )
            if count == 3:
                own = [c for c in clips if c.subject == teacher and not is_taught(c, teacher, 3)]
                own = trial_streams(own)
                figures[f"{takes}: F1 on the teacher's other takes"].append(tally(model, own).f1)
                figures[f"{takes}: those, 1-NN DTW"].append(peer_f1(data, model, teacher, 3, own))


def lone_gestures(data, figures):
    """Against a background that is built without the unrelated movement."""
    with TemporaryDirectory() as folder:
        sources = [name for name in BACKGROUND_SOURCES if name not in UNRELATED]
        save_background(background_motions(data, sources), Path(folder) / "background")
        background = load_background(Path(folder) / "background")
    unrelated = [t for t in ARCADE.takes(data, UNRELATED) if int(t.subject[-1]) % 2 == 0]
    unrelated = [piece for take in unrelated for piece in unbroken_pieces(take)]
    for index, label in enumerate(LONE_GESTURES):
        teacher = PEOPLE[index % len(PEOPLE)]
        model, _ = teach(lesson(data, teacher, 3, [label]), "lone", {}, background=background)
        others = [c for c in as_takes(data, "machete") if c.subject in set(PEOPLE) - {teacher}]
        found = tally(model, trial_streams([clip for clip in others if clip.label == label]))
        figures["One gesture: recall on other people"].append(found.recall)
        figures["One gesture: false events a minute on unrelated movement"].append(
            tally(model, unrelated).false_per_minute
        )


if __name__ == "__main__":
    figures = defaultdict(list)
    whole_sets(Path(sys.argv[1]), figures)
    lone_gestures(Path(sys.argv[1]), figures)
    rows = [
        [name, f"{np.mean(v):.2f}", f"{min(v):.2f} to {max(v):.2f}"] for name, v in figures.items()
    ]
    publish("teaching.md", "teaching", ["", "Mean", "Range"], rows)
