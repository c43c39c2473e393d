"""How `everyday` does on people and rooms that it never saw, beside release 0.1.0 and MiniRocket.

Usage: uv run --group peers --extra rebuild benchmarks/strangers.py SHARED BUILD [SECTION ...]
       uv run benchmarks/strangers.py SHARED --model FILE [DATA_SET ...]

SHARED holds the folders `data`, `recordings` and `scenarios`. BUILD is the output of
`python -m kinesic.models.pretrained`. The first form rewrites the tables of docs/models.md, and
its sections are named at the end of this file. The second scores any one model, and only prints.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from report import publish, show
from threadpoolctl import threadpool_limits

from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.splits import folds
from kinesic.models.evaluation.streams import run_model
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes import everyday
from kinesic.models.pretrained.recipes.classes import MEANINGS, meaning
from kinesic.models.pretrained.recipes.drawn_gestures import drawn_gestures
from kinesic.models.pretrained.recipes.everyday_takes import scoring_clips
from kinesic.models.pretrained.recipes.head_fitter import RecipeSettings
from kinesic.models.pretrained.recipes.left_out import (
    FOLDS,
    QUIET,
    VISITORS,
    Fold,
    LeftOut,
    calibrated_on,
    clip_tally,
)
from kinesic.models.pretrained.recipes.strokes import SWIPES
from kinesic.models.storage import load_model
from kinesic.models.takes.public_sets import as_published
from kinesic.sensors.formats.files import open_recording

SHARED, BUILD = Path(sys.argv[1]), Path(sys.argv[2])
DATA = SHARED / "data"
RELEASE = "c9f5ebb"
OLDER = ("utkinect", "utd-mhad", "msr-action3d", "florence3d", "g3d", "machete")
# Release 0.1.0's labels, over which all F1 scores are taken.
TWELVE = (*SWIPES, "punch", "kick", "throw", "jump", "squat", "sit_down", "stand_up")
TWELVE += ("wave", "clap", "walk")
IN_FOLDS = f"{VISITORS}, in three folds by person"


@cache
def ours(name):
    return load_model(BUILD / f"{name}.kinesic")


@cache
def released(without):
    """That release's recipe, run by its own code. With no set to leave out, its own model."""
    path = BUILD / f"released-{without or 'everyday'}.kinesic"
    code = f"""
from pathlib import Path
from kinesic.models.pretrained.recipes import EVERYDAY as recipe
from kinesic.models.storage import load_model, save_model
sources = [source for source in recipe.labels if source != {without!r}]
model = recipe.train(recipe.takes(Path({str(DATA)!r}), sources)) if {without!r} else load_model()
save_model(model, Path({str(path)!r}))
"""
    if not path.exists():
        package = f"git+{Path(__file__).resolve().parent.parent.as_uri()}@{RELEASE}"
        subprocess.run(
            ["uv", "run", "--isolated", "--no-project", "--with", package, "python", "-c", code],
            check=True,
        )
    return load_model(path)


def live(model, clips):
    """Each clip's tally, through `Recognizer`."""
    events = (run_model(model, Labelled.of(clip)).events for clip in clips)
    return [
        (clip, clip_tally(own, clip.labels, clip.duration_s))
        for clip, own in zip(clips, events, strict=True)
    ]


def pooled(results):
    return Tally.pooled(tally for _, tally in results)


def even(results):
    """The subjects on whom nothing was chosen."""
    subjects = folds((clip.subject for clip, _ in results), 2)[1]
    return [(clip, tally) for clip, tally in results if clip.subject in subjects]


def f1(results):
    return pooled(results).of(*TWELVE).f1


def by_row(results_of):
    """`results_of(fold, source, clips)` for all that each fold leaves out, by row of the tables."""
    rows = {}
    for fold in FOLDS:
        for source, clips in fold.clips(DATA).items():
            if source != "intellirehab":
                row = source if source in fold.sources else IN_FOLDS
                rows.setdefault(row, []).extend(results_of(fold, source, clips))
    return rows


@cache
def our_rows():
    return by_row(lambda fold, _, clips: live(ours(f"everyday-{fold.name}"), clips))


@cache
def released_rows():
    return by_row(lambda _, source, clips: live(released(source * (source in OLDER)), clips))


def rocket(fold):
    from stream_peers import RocketPeer

    takes = everyday.takes(DATA, fold)
    return RocketPeer(ours("everyday"), [*takes, *drawn_gestures(takes)], everyday.SETTINGS)


@cache
def rockets_left_out():
    left_out = {}
    for fold in FOLDS:
        peer, clips = rocket(fold), fold.clips(DATA)
        scored = {source: peer.score([*map(Labelled.of, own)]) for source, own in clips.items()}
        left_out[fold] = LeftOut(ours("everyday"), scored)
    return left_out


def in_bulk(left_out, limits=everyday.THRESHOLDS):
    """The rows for some folds' scores, each calibrated on the data sets of the other folds."""
    models = {
        fold: calibrated_on(own.model, [*left_out.values()], limits, own.scored)
        for fold, own in left_out.items()
    }

    def results(fold, source, clips):
        events = (scored.outcome(models[fold]).events for scored in left_out[fold].scored[source])
        return [
            (c, clip_tally(e, c.labels, c.duration_s)) for c, e in zip(clips, events, strict=True)
        ]

    return by_row(results)


ROCKET_THRESHOLDS = (0.1, 0.5)


def gestures_a_minute(results):
    """Without the time that was added around each clip."""
    minutes = sum(clip.duration_s - 2 for clip, _ in results) / 60
    return f"{len(pooled(results).false_events) / minutes:.2f}"


def msrc12():
    return [
        replace(
            Labelled.of(m),
            entries=list(m.frames()),
            truth=[replace(x, name=meaning("msrc12", x.name).label or "") for x in m.labels],
        )
        for m in as_published(DATA, "msrc12")
    ]


def msrc12_row(name, outcomes):
    tally = Tally.pooled(outcome.tally(0.25) for outcome in outcomes)
    found = {label: tally.of(label) for label in ("kick", "squat", "swipe_right", "throw")}
    print(name, Counter(event.label for event in tally.false_events))
    recalls = (f"{len(own.found)} of {len(own.found + own.missed)}" for own in found.values())
    delay = f"{1000 * tally.median_delay_s:.0f} ms"
    return [name, f"{tally.f1:.2f}", f"{tally.false_per_minute:.2f}", delay, *recalls]


MSRC12_HEADER = ["MSRC-12", "F1", "False a minute", "Median delay", "`kick`", "`squat`"]
MSRC12_HEADER += ["`swipe_right`", "`throw`"]


def scenario_results(model_path):
    results = {}
    for script in sorted((SHARED / "scenarios").glob("*.py")):
        if script.stem not in ("common", "teach_both_hands"):
            env = os.environ | {"KINESIC_MODEL": str(model_path)}
            env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
            output = subprocess.check_output([sys.executable, "-B", script], env=env, text=True)
            print(output, end="", flush=True)
            for name, found, false in re.findall(r"(.*): (\d+/\d+) found;.*false (\d+)", output):
                name = re.sub(r", players.*|', |[\[\]']", lambda m: " " * (m[0] == "', "), name)
                results[script.stem, name.strip()] = (
                    found.replace("/", " of ") * (found != "0/0"),
                    false,
                )
    return results


def classes_table():
    rows = []
    for source, meanings in MEANINGS.items():
        means, excused = {}, {}
        for name, (label, doubts) in meanings.items():
            if label:
                means.setdefault(f"`{label}`", []).append(name)
            if doubts:
                excused.setdefault(", ".join(f"`{doubt}`" for doubt in doubts), []).append(name)
        cells = (
            "<br>".join(f"{k}: {', '.join(v)}" for k, v in part.items())
            for part in (means, excused)
        )
        rows.append([source, *cells])
    publish(
        "classes.md", "classes", ["Data set", "Label: classes", "Excused labels: classes"], rows
    )


def left_out_tables():
    own, peers = our_rows(), [released_rows(), in_bulk(rockets_left_out(), ROCKET_THRESHOLDS)]
    figures = {
        row: [f1(even(own[row])), f1(own[row]), *(f1(peer[row]) for peer in peers)]
        for row in (IN_FOLDS, VISITORS, *OLDER)
    }
    figures["Mean of those six"] = np.mean([figures[row] for row in OLDER], axis=0)
    rows = [
        [
            row,
            *(f"{x:.2f}" for x in xs),
            len(pooled(own[row]).of(*TWELVE).excused) if row in own else "",
        ]
        for row, xs in figures.items()
    ]
    header = ["Clip F1", "`everyday`, even subjects", "`everyday`", "0.1.0", "MiniRocket"]
    publish("models.md", "left-out", [*header, "Excused events"], rows)
    rows = [[row, *(gestures_a_minute(each[row]) for each in (own, *peers))] for row in QUIET]
    publish("models.md", "quiet", ["False events a minute", *header[2:]], rows)


def labels_table():
    own = our_rows()
    others = pooled(result for row in OLDER for result in own[row])
    tallies = [pooled(own[IN_FOLDS]), pooled(own[VISITORS]), others]
    groups = {"swipes": SWIPES} | {
        f"`{n}`": (n,) for n in ours("everyday").labels if n not in SWIPES
    }
    rows = [
        [
            name,
            *(
                f"{t.f1:.2f}" if t.found or t.missed else ""
                for t in (x.of(*names) for x in tallies)
            ),
        ]
        for name, names in groups.items()
    ]
    header = ["Clip F1", "Kinder-Gator, in folds", "Kinder-Gator, left out", "The six older sets"]
    publish("models.md", "labels", header, rows)
    for row, results in own.items():
        mistakes = Counter(
            f"{e.label}<{c.name.split(':')[0]}" for c, t in results for e in t.false_events
        )
        print(row, mistakes.most_common(12))


def trust_table():
    results = [result for row in (VISITORS, *OLDER, *QUIET) for result in our_rows()[row]]
    tally, rows = pooled(results), []
    for least, most in ((0, 0.65), (0.65, 0.85), (0.85, 0.95), (0.95, 1.01)):
        right, wrong = (
            sum(least <= e.confidence < most for e in es) for es in (tally.hits, tally.false_events)
        )
        name = f"Events with a confidence from {least} to {min(most, 1)} that are right"
        rows.append([name, f"{right / max(right + wrong, 1):.0%} of {right + wrong}"])
    unknown = [t for row in (VISITORS, *OLDER) for c, t in our_rows()[row] if not c.labels]
    passing = sum(bool(own.false_events) for own in unknown)
    name = "Clips of other deliberate movements that raise an event"
    rows.append([name, f"{passing / len(unknown):.0%} of {len(unknown)}"])
    publish("models.md", "trust", ["On left-out data sets", ""], rows)


def msrc12_table():
    recordings = msrc12()
    models = {"`everyday`": ours("everyday"), "0.1.0": released("")}
    rows = [msrc12_row(n, [run_model(m, own) for own in recordings]) for n, m in models.items()]
    peer = calibrated_on(ours("everyday"), [*rockets_left_out().values()], ROCKET_THRESHOLDS)
    scored = rocket(Fold("all")).score(recordings)
    rows.append(msrc12_row("MiniRocket", [own.outcome(peer) for own in scored]))
    publish("models.md", "msrc12", MSRC12_HEADER, rows)


def scenarios_table():
    results = scenario_results(BUILD / "everyday.kinesic")
    rows = [[f"`{script}`", name, *cells] for (script, name), cells in results.items()]
    publish("trackers.md", "scenarios", ["Script", "Situation", "Found", "False"], rows)


def recordings_table():
    rows = []
    for pattern in ("node-kinect2/*.json", "headerless-csv/*.csv"):
        for path in sorted((SHARED / "recordings").glob(pattern)):
            events = run_model(ours("everyday"), Labelled("", open_recording(path), (), 0)).events
            counts = Counter(event.label for event in events).most_common()
            rows.append([f"`{path.name}`", ", ".join(f"{n} {x}" for x, n in counts) or "none"])
    publish("models.md", "shipped", ["Input", "Events from the shipped `everyday`"], rows)


def with_svm(model, **changes):
    (head,) = model.heads
    return Model.of(replace(head, svm=replace(head.svm, **changes)))


def ablation_table():
    """On one fold, with each variant's thresholds set on that fold's own clips."""
    fold, settings, model = FOLDS[0], everyday.SETTINGS, ours(f"everyday-{FOLDS[0].name}")
    takes, clips = everyday.takes(DATA, fold), fold.clips(DATA)
    deaf = replace(settings, encoder=replace(settings.encoder, hears_votes=False))
    linear = replace(settings, encoder=None, layout=RecipeSettings.layout, projected=96)
    linear = replace(linear, performances=400, background_minutes=500, hidden=1000, sharpness=1.8)
    variants = {
        "Nothing": lambda: model,
        "The SVM": lambda: with_svm(model, share=0.0),
        "The ELM": lambda: with_svm(model, share=1.0, least_elm_score=-np.inf),
        "The key postures' votes, from the encoder's input": lambda: everyday.trained(takes, deaf),
        "The encoder": lambda: everyday.trained(takes, replace(linear, shrinkage=0.6)),
    }
    rows = []
    for name, variant in variants.items():
        own = LeftOut.of(variant(), clips)
        best = calibrated_on(own.model, [own], (0.15, 0.9))
        (head,) = best.heads
        events = [scored.outcome(best).events for scored in own.scored[VISITORS]]
        repeats = sum(len(each) - len({event.label for event in each}) for each in events)
        others = sum(len(own.tally(source, head).false_events) for source in fold.sources[1:])
        rows.append([name, f"{own.tally(VISITORS, head).of(*TWELVE).f1:.2f}", repeats, others])
        print(rows[-1], flush=True)
    header = ["Taken away", "Clip F1", "Repeated events", "Events in talk and exercises"]
    publish("methods.md", "ablation", header, rows)


def one_model(path, sources):
    model = load_model(path)
    rows = [
        [s, f"{f1(live(model, scoring_clips(DATA, s))):.2f}"] for s in sources or (VISITORS, *OLDER)
    ]
    show(["Meaningful only if the model never saw it", "Clip F1"], rows)
    rows = [
        [source, gestures_a_minute(live(model, scoring_clips(DATA, source)))] for source in QUIET
    ]
    show(["Likewise", "False events a minute"], rows)
    show(MSRC12_HEADER, [msrc12_row(path, [run_model(model, own) for own in msrc12()])])
    scenario_results(path)


SECTIONS = {
    "classes": classes_table,
    "labels": labels_table,
    "trust": trust_table,
    "recordings": recordings_table,
    "scenarios": scenarios_table,
    "left-out": left_out_tables,
    "msrc12": msrc12_table,
    "ablation": ablation_table,
}

if __name__ == "__main__":
    with threadpool_limits(1):
        if sys.argv[2] == "--model":
            one_model(sys.argv[3], sys.argv[4:])
        else:
            for section in sys.argv[3:] or SECTIONS:
                SECTIONS[section]()
