"""Regenerate the tables of docs/models.md: events on people who were not trained on.

Usage: uv run --group peers benchmarks/streams.py SHARED [SECTION ...]

SHARED holds the folders `data` and `recordings`. The sections are named at the end of this file.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from report import publish

from kinesic.models.evaluation.bulk import score_streams
from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.streams import run_model
from kinesic.models.pretrained.recipes import ARCADE, EVERYDAY, REHAB
from kinesic.models.pretrained.sources import as_takes, relabelled
from kinesic.models.storage import load_model
from kinesic.models.takes import transforms
from kinesic.models.takes.joining import trial_streams
from kinesic.models.takes.public_sets import PUBLIC_SETS, as_published
from kinesic.models.takes.reading import unbroken_pieces
from kinesic.models.training.augment.drawn_gestures import drawn_gestures
from kinesic.models.training.settings import TrainingSettings, Variety
from kinesic.models.training.train import train
from kinesic.sensors.datasets import g3d, intellirehab
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import IGNORED
from kinesic.sensors.motion import Motion

SHARED = Path(sys.argv[1])
DATA = SHARED / "data"
UNRELATED = ("utkinect", "g3d")
CHANGES = {
    "turned 30° left": lambda stream: transforms.rotated(stream, turn_deg=30),
    "turned 30° right": lambda stream: transforms.rotated(stream, turn_deg=-30),
    "sensor tilted 20° up": lambda stream: transforms.rotated(stream, tilt_deg=20),
    "sensor tilted 20° down": lambda stream: transforms.rotated(stream, tilt_deg=-20),
    "size 0.7": lambda stream: transforms.resized(stream, 0.7),
    "size 1.15": lambda stream: transforms.resized(stream, 1.15),
    "speed 0.7": lambda stream: transforms.at_speed(stream, 0.7),
    "speed 1.4": lambda stream: transforms.at_speed(stream, 1.4),
    "15 fps": lambda stream: replace(
        stream, times_s=stream.times_s[1::2], joints=stream.joints[1::2]
    ),
}


def live(model, motions):
    """Through `Recognizer.update`."""
    return [run_model(model, Labelled.of(motion)) for motion in motions]


def pooled(outcomes, min_iou=0.25):
    return Tally.pooled(outcome.tally(min_iou) for outcome in outcomes)


def in_bulk(model, motions):
    """The same features, scores and decoder in one batch, which a test shows to agree."""
    pieces = [piece for motion in motions for piece in unbroken_pieces(motion)]
    return Tally.pooled(stream.tally(model, 0.25) for stream in score_streams(model, pieces))


def odd_and_even(motions):
    return ([m for m in motions if int(m.subject[-1]) % 2 == odd] for odd in (1, 0))


def stillness(seated):
    """Ten minutes: first poses of clips, held, with the jitter of their own resting frames."""
    rng = np.random.default_rng(0)
    clips = [c for c in as_takes(DATA, "intellirehab") if intellirehab.is_seated(c) == seated]
    clips += [] if seated else as_takes(DATA, "machete") + as_takes(DATA, "utd-mhad")
    resting = [clip for clip in clips if clip.labels[0].start_s >= 0.25]
    held = []
    for index in rng.permutation(len(resting))[:30]:
        rest = resting[index].joints[:7]
        jitter = rest[1:-1] - (rest[:-2] + rest[2:]) / 2
        held.append(Motion(np.arange(601) / 30, rest[0] + jitter[rng.integers(5, size=601)]))
    return held


def still_events(model):
    return sum(len(o.events) for seated in (False, True) for o in live(model, stillness(seated)))


def utkinect_streams():
    import stream_peers

    training, test = odd_and_even(as_published(DATA, "utkinect"))
    kinds = dict.fromkeys(("walk", "carry", "wave", "clap"), "sustained")
    settings = TrainingSettings(
        kinds=kinds,
        variety=Variety(either_side=True, manner_deg=4),
        performances=30,
        folds=5,
        tried_folds=5,
    )
    model = train(training, "utkinect", settings)
    rows = []
    for name, own in {"kinesic, helped": helped(training, settings), "kinesic": model}.items():
        outcomes = live(own, test)
        strict, loose = pooled(outcomes, 0.5), pooled(outcomes, 0.1)
        print(name, {label: round(strict.of(label).f1, 2) for label in own.labels})
        rows.append([name, f"{strict.f1:.2f}", f"{loose.f1:.2f}"])
    training, test = ([p for m in part for p in unbroken_pieces(m)] for part in (training, test))
    for name, fit in {
        "MiniRocket": stream_peers.minirocket,
        "1-NN DTW": stream_peers.nearest_dtw,
    }.items():
        f1s = stream_peers.best_f1(model, fit(model, training), test, (0.5, 0.1))
        rows.append([name, *(f"{f1:.2f}" for f1 in f1s)])
    publish("models.md", "utkinect", ["UTKinect", "F1, IoU 0.5", "F1, IoU 0.1"], rows)


def helped(training, settings):
    """Also from other data sets' like-named clips and from drawn gestures, as `everyday` is."""
    alike = {name: name for name in ("throw", "clap", "sit_down", "stand_up")}
    msr = {"two_hand_wave": "wave", "hand_clap": "clap", "high_throw": "throw"}
    clips = [
        relabelled(clip, names)
        for source, names in {"utd-mhad": alike, "florence3d": alike, "msr-action3d": msr}.items()
        for clip in as_takes(DATA, source)
        if clip.label in names
    ]
    backwards = {"sit_down": "stand_up", "push": "pull", "wave": "wave", "clap": "clap"}
    variety = Variety(
        either_side=True,
        manner_deg=8,
        aimed=("throw", "push", "pull"),
        one_arm=("throw",),
        backwards=backwards | {after: before for before, after in backwards.items()},
    )
    styles = {"walk": 3, "carry": 3} | dict.fromkeys(("throw", "clap", "push", "pull", "wave"), 2)
    return train(
        training,
        "helped",
        replace(settings, variety=variety, styles=styles, performances=160),
        edit=lambda takes: [
            *takes,
            *clips,
            *(clip for clip in drawn_gestures(takes) if clip.labels),
        ],
    )


def g3d_points():
    training, _ = odd_and_even(as_takes(DATA, "g3d"))
    _, test = odd_and_even(as_published(DATA, "g3d"))
    held = ("defend", "steer_centre", "steer_left", "steer_right")
    settings = TrainingSettings(
        kinds=dict.fromkeys((*g3d.REPETITIVE, *held), "sustained"), held=held
    )
    tally = pooled(live(train(training, "g3d", settings), test))
    figures = (tally.precision, tally.recall, tally.f1, tally.false_per_minute)
    header = ["G3D action points", "Precision", "Recall", "F1", "False a minute"]
    publish("models.md", "g3d", header, [["kinesic", *(f"{x:.2f}" for x in figures)]])


def three_folds(recipe):
    """Each fold's model has seen neither its people nor the unrelated movement."""
    source = next(iter(recipe.labels))
    takes = recipe.takes(DATA, [name for name in recipe.labels if name not in UNRELATED])
    subjects = sorted({clip.subject for clip in as_takes(DATA, source)})
    results = {name: Tally() for name in ("plain", "seated", "unrelated", *CHANGES)}
    still = 0
    for fold in range(3):
        model = recipe.train([take for take in takes if take.subject not in subjects[fold::3]])
        clips = [clip for clip in as_takes(DATA, source) if clip.subject in subjects[fold::3]]
        seated, standing = (
            trial_streams([c for c in clips if intellirehab.is_seated(c) == sits])
            for sits in (1, 0)
        )
        of_seated = pooled(live(model, seated))
        results["seated"] += of_seated
        results["plain"] += Tally.pooled([of_seated, pooled(live(model, standing))])
        results["unrelated"] += in_bulk(model, recipe.takes(DATA, UNRELATED))
        still += still_events(model)
        for name, change in CHANGES.items():
            results[name] += in_bulk(model, map(change, seated + standing))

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
    publish("models.md", recipe.name, [f"`{recipe.name}`", ""], rows)


def slowest_delay_s(tally, model):
    return max(tally.of(name).median_delay_s or 0 for name in model.labels)


def calibration(tally):
    mean = np.mean([event.confidence for event in tally.hits + tally.false_events])
    return f"{mean:.2f}, {tally.precision:.2f}"


def everyday_without(source):
    model = EVERYDAY.train(EVERYDAY.takes(DATA, [s for s in EVERYDAY.labels if s != source]))
    takes = [
        replace(
            t,
            labels=tuple(
                x if x.name in model.labels else replace(x, name=IGNORED) for x in t.labels
            ),
        )
        for t in EVERYDAY.takes(DATA, [source])
    ]
    odd, even = (
        in_bulk(model, own if PUBLIC_SETS[source].continuous else trial_streams(own))
        for own in odd_and_even(takes)
    )
    tally = Tally.pooled([odd, even])
    names = sorted({label.name for label in tally.found + tally.missed})
    print(source, {name: round(tally.of(name).f1, 2) for name in names})
    counted = tally.of(*(g.name for g in model.metadata.gestures if g.kind == "counted"))
    figures = (tally.f1, even.f1, tally.precision, tally.recall)
    return [
        source,
        *(f"{x:.2f}" if tally.found else "" for x in figures),
        f"{tally.false_per_minute:.2f}",
        f"{1000 * counted.median_delay_s:.0f} ms" if counted.hits else "",
        ", ".join(f"`{name}`" for name in names if tally.of(name).f1 < 0.5),
    ]


def everyday_left_out():
    header = ["Left out", "F1", "F1, even subjects", "Precision", "Recall", "False a minute"]
    header += ["Median delay", "F1 under 0.5"]
    publish("models.md", "everyday", header, [everyday_without(name) for name in EVERYDAY.labels])


def shipped_models():
    everyday, rows = load_model("everyday"), []
    for pattern in ("node-kinect2/*.json", "headerless-csv/*.csv"):
        for path in sorted((SHARED / "recordings").glob(pattern)):
            events = run_model(everyday, Labelled(path.name, open_recording(path), (), 0)).events
            counts = Counter(event.label for event in events).most_common()
            rows.append(
                [f"`{path.name}`", ", ".join(f"{n} {name}" for name, n in counts) or "none"]
            )
    rows.append(["20 minutes of stillness", still_events(everyday) or "none"])
    publish("models.md", "shipped", ["Input", "Events from the shipped `everyday`"], rows)


SECTIONS = {
    "utkinect": utkinect_streams,
    "g3d": g3d_points,
    "arcade": lambda: three_folds(ARCADE),
    "rehab": lambda: three_folds(REHAB),
    "everyday": everyday_left_out,
    "shipped": shipped_models,
}

if __name__ == "__main__":
    for section in sys.argv[2:] or SECTIONS:
        SECTIONS[section]()
