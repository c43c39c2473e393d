"""Scores `arcade`, `rehab`, and heads that are trained on a whole data set.

Usage: uv run --group peers benchmarks/streams.py DATA BUILD [SECTION ...]

BUILD is the output of `python -m kinesic.models.pretrained`. The sections are named at the end.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from left_out_movements import known_without, recipe_without
from report import publish
from resting import is_seated, stillness

from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.splits import folds
from kinesic.models.evaluation.streams import run_model
from kinesic.models.pretrained.recipes.arcade_and_rehab import ARCADE, REHAB
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import trial_streams
from kinesic.models.takes.public_sets import G3D_REPETITIVE, as_published, as_takes
from kinesic.models.takes.reading import unbroken_pieces
from kinesic.models.takes.spans import actions_in
from kinesic.models.training.teach import teach

DATA, BUILD = map(Path, sys.argv[1:3])
UNRELATED = ("utkinect", "g3d")
CHANGES = {
    "sensor tilted 20° up": lambda stream: transforms.rotated(stream, tilt_deg=20),
    "sensor tilted 20° down": lambda stream: transforms.rotated(stream, tilt_deg=-20),
    "speed 0.7": lambda stream: transforms.at_speed(stream, 0.7),
    "speed 1.4": lambda stream: transforms.at_speed(stream, 1.4),
    "15 fps": lambda stream: replace(
        stream, times_s=stream.times_s[1::2], joints=stream.joints[1::2]
    ),
}


def live(model, motions):
    """Through `Recognizer`."""
    return [run_model(model, Labelled.of(motion)) for motion in motions]


def pooled(outcomes, min_iou=0.25):
    return Tally.pooled(outcome.tally(min_iou) for outcome in outcomes)


def odd_and_even(motions):
    odd, even = folds((motion.subject for motion in motions), 2)
    training = [piece for m in motions if m.subject in odd for piece in unbroken_pieces(m)]
    return training, [motion for motion in motions if motion.subject in even]


def taught(recordings, source, sustained, either_side=()):
    """As `kinesic train` would teach these labelled recordings."""
    kinds, known = dict.fromkeys(sustained, "sustained"), known_without(DATA, BUILD, source)
    return teach(Folder(recordings=recordings), "m", kinds, either_side=either_side, known=known)[0]


def still_events(model):
    return sum(
        len(o.events) for seated in (False, True) for o in live(model, stillness(DATA, seated))
    )


def utkinect_streams():
    import stream_peers

    training, test = odd_and_even(as_published(DATA, "utkinect"))
    names = {label.name for recording in training for label in actions_in(recording)}
    model = taught(training, "utkinect", ("walk", "carry", "wave", "clap"), either_side=names)
    outcomes = live(model, test)
    strict, loose = pooled(outcomes, 0.5), pooled(outcomes, 0.1)
    print({label: round(strict.of(label).f1, 2) for label in model.labels})
    rows = [["kinesic", f"{strict.f1:.2f}", f"{loose.f1:.2f}"]]
    f1s = stream_peers.best_f1(model, stream_peers.DtwPeer(model, training), test, (0.5, 0.1))
    rows.append(["1-NN DTW", *(f"{f1:.2f}" for f1 in f1s)])
    publish("utkinect", ["UTKinect", "F1, IoU 0.5", "F1, IoU 0.1"], rows)


def g3d_points():
    training, _ = odd_and_even(as_takes(DATA, "g3d"))
    _, test = odd_and_even(as_published(DATA, "g3d"))
    held = ("defend", "steer_centre", "steer_left", "steer_right")
    tally = pooled(live(taught(training, "g3d", (*G3D_REPETITIVE, *held)), test))
    figures = (tally.precision, tally.recall, tally.f1, tally.false_per_minute)
    header = ["G3D action points", "Precision", "Recall", "F1", "False a minute"]
    publish("g3d", header, [["kinesic", *(f"{x:.2f}" for x in figures)]])


def three_folds(recipe):
    """Each fold's head has not seen its people, and its encoder has not seen the data set."""
    takes = recipe.takes(DATA, [recipe.source])
    results = {name: [] for name in ("plain", "seated", "unrelated", *CHANGES)}
    still = 0
    for fold in folds(clip.subject for clip in takes):
        model = recipe_without(DATA, BUILD, recipe, recipe.source, fold)
        clips = [clip for clip in takes if clip.subject in fold]
        seated, standing = (
            trial_streams([c for c in clips if is_seated(c) == sits]) for sits in (1, 0)
        )
        of_seated = pooled(live(model, seated))
        results["seated"].append(of_seated)
        results["plain"] += [of_seated, pooled(live(model, standing))]
        still += still_events(model)
        for name, change in CHANGES.items():
            results[name].append(pooled(live(model, map(change, seated + standing))))
    for source in UNRELATED:
        unaware = recipe_without(DATA, BUILD, recipe, source)
        results["unrelated"].append(pooled(live(unaware, recipe.takes(DATA, [source]))))

    results = {name: Tally.pooled(tallies) for name, tallies in results.items()}
    plain = results["plain"]
    rows = [["F1 on joined clips", f"{plain.f1:.3f}"]]
    rows += [["F1, seated people", f"{results['seated'].f1:.3f}"]] * bool(results["seated"].hits)
    rows += [[f"F1, {name}", f"{results[name].f1:.3f}"] for name in CHANGES]
    rows += [
        ["False events a minute on joined clips", f"{plain.false_per_minute:.2f}"],
        [
            "False events a minute on unrelated movement",
            f"{results['unrelated'].false_per_minute:.2f}",
        ],
        ["Events in 20 minutes of stillness, summed over the folds", still],
        ["Median delay", f"{1000 * plain.median_delay_s:.0f} ms"],
        ["Median delay of the slowest label", f"{1000 * slowest_delay_s(plain, model):.0f} ms"],
        ["Mean confidence, and share of events that were right", calibration(plain)],
    ]
    publish(recipe.name, [f"`{recipe.name}`", ""], rows)


def slowest_delay_s(tally, model):
    return max(tally.of(name).median_delay_s or 0 for name in model.labels)


def calibration(tally):
    mean = np.mean([event.confidence for event in tally.hits + tally.false_events])
    return f"{mean:.2f}, {tally.precision:.2f}"


SECTIONS = {
    "utkinect": utkinect_streams,
    "g3d": g3d_points,
    "arcade": lambda: three_folds(ARCADE),
    "rehab": lambda: three_folds(REHAB),
}

if __name__ == "__main__":
    for section in sys.argv[3:] or SECTIONS:
        SECTIONS[section]()
