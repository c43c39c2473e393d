"""How `everyday` does on people and rooms that it never saw.

Usage: uv run benchmarks/strangers.py SHARED BUILD [SECTION ...]
       uv run benchmarks/strangers.py SHARED --model FILE [DATA_SET ...]

SHARED holds the folders `data`, `recordings` and `scenarios`. BUILD is the output of
`python -m kinesic.models.pretrained`. The first form rewrites the docs' tables, and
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
from typing import NamedTuple

import numpy as np
from report import publish, show
from threadpoolctl import threadpool_limits

from kinesic.models.evaluation.events import Labelled, Tally
from kinesic.models.evaluation.splits import folds
from kinesic.models.evaluation.streams import run_model, score_once
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.classes import MEANINGS, ORDINARY, SLIDES, VISITORS, meaning
from kinesic.models.pretrained.recipes.clip_labels import action_labels
from kinesic.models.pretrained.recipes.definitions import LABELS, STROKES, SWIPES
from kinesic.models.pretrained.recipes.everyday_takes import (
    meanings,
    published_clips,
    scoring_clips,
)
from kinesic.models.pretrained.recipes.left_out import (
    FOLDS,
    LeftOut,
    calibrated_on,
    clip_tally,
    team,
)
from kinesic.models.storage import load_model
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import as_published
from kinesic.models.takes.transforms import at_speed, noisy, opposite
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.motion import Motion

SHARED, BUILD = Path(sys.argv[1]), Path(sys.argv[2])
DATA = SHARED / "data"
OLDER = ("utkinect", "utd-mhad", "msr-action3d", "florence3d", "g3d", "machete")
# F1 is taken over these. Few data sets have `push` or `raise_hand`.
TWELVE = (*SWIPES, "punch", "kick", "throw", "jump", "squat", "sit_down", "stand_up")
TWELVE += ("wave", "clap", "walk")
IN_FOLDS = f"{VISITORS}, in three folds"


@cache
def ours(name):
    return load_model(BUILD / f"{name}.kinesic")


class Result(NamedTuple):
    clip: Motion
    events: list
    tally: Tally


def live(model, clips):
    """Each clip's result, through `Recognizer`."""
    outcomes = ((clip, run_model(model, Labelled.of(clip)).events) for clip in clips)
    return [Result(c, events, clip_tally(events, c)) for c, events in outcomes]


def pooled(results):
    return Tally.pooled(result.tally for result in results)


def even(results):
    """The subjects on whom nothing was chosen."""
    subjects = folds((team(result.clip) for result in results), 2)[1]
    return [result for result in results if team(result.clip) in subjects]


def f1(results):
    return pooled(results).of(*TWELVE).f1


@cache
def our_rows():
    """The results on all that each fold leaves out, by row of the tables."""
    rows = {}
    for fold in FOLDS:
        for source, clips in fold.clips(DATA).items():
            row = source if source in fold.sources else f"{source}, in three folds"
            rows.setdefault(row, []).extend(live(ours(f"everyday-{fold.name}"), clips))
    return rows


def unseen_results():
    return [result for row in (VISITORS, *OLDER) for result in our_rows()[row]]


def minutes(results):
    """Without the time that was added around each clip."""
    return sum(result.clip.duration_s - 2 for result in results) / 60


def gestures_a_minute(results):
    return f"{len(pooled(results).false_events) / minutes(results):.2f}"


def share(count, total):
    return f"{count / total:.0%} of {total}" if total else ""


def found(tally):
    return share(len(tally.found), len(tally.found + tally.missed))


def wrongly_fires(result):
    """Whether a clip gives a label that is neither its own nor excused by name."""
    name = result.clip.name.partition(":")[0]
    named = meaning(result.clip.subject.partition("/")[0], name).excused
    return [
        event
        for event in result.tally.false_events + result.tally.excused
        if event.label not in named
    ]


def strict_f1(results):
    """Without the excuses that come from the labels' definitions."""
    tally = pooled(results)
    false = [
        e
        for r in results
        for e in wrongly_fires(r)
        if not (e.label in SWIPES and r.clip.labels and r.clip.label == "swipe")
    ]
    return replace(tally, false_events=false).of(*TWELVE).f1


def msrc12():
    return [
        replace(
            Labelled.of(m),
            entries=list(m.frames()),
            truth=[replace(x, name=meaning("msrc12", x.name).label or "") for x in m.labels],
        )
        for m in as_published(DATA, "msrc12")
    ]


def milliseconds(delays_s):
    """The median and the 90th centile."""
    return [f"{1000 * delay_s:.0f} ms" for delay_s in np.quantile(delays_s, (0.5, 0.9))]


def msrc12_row(name, outcomes):
    tally = Tally.pooled(outcome.tally(0.25) for outcome in outcomes)
    parts = {label: tally.of(label) for label in ("kick", "squat", "swipe_right", "throw")}
    print(name, Counter(event.label for event in tally.false_events))
    recalls = (
        f"{len(tally.found)} of {len(tally.found + tally.missed)}" for tally in parts.values()
    )
    print({label: milliseconds(part.delays_s) for label, part in parts.items()})
    delays = " and ".join(milliseconds(tally.delays_s))
    return [name, f"{tally.f1:.2f}", f"{tally.false_per_minute:.2f}", delays, *recalls]


MSRC12_HEADER = ["MSRC-12", "F1", "False a minute", "Delay, median and 90%", "`kick`"]
MSRC12_HEADER += ["`squat`", "`swipe_right`", "`throw`"]


def scenario_results(model_path):
    results = {}
    for script in sorted((SHARED / "scenarios").glob("*.py")):
        if script.stem not in ("common", "teach_both_hands"):
            env = os.environ | {"KINESIC_MODEL": str(model_path)}
            env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
            output = subprocess.check_output([sys.executable, "-B", script], env=env, text=True)
            print(output, end="", flush=True)
            for name, found, false in re.findall(r"(.*): (\d+/\d+) found;.*false (\d+)", output):
                name = re.sub(
                    r",? \(?players [{].*|', |[\[\]']", lambda m: " " * (m[0] == "', "), name
                )
                results[script.stem, name.strip()] = (
                    found.replace("/", " of ") * (found != "0/0"),
                    false,
                )
    return results


def classes_table():
    rows = []
    for source, named in MEANINGS.items():
        means, excused = {}, {}
        for name, (label, doubts) in (
            named if source == "msrc12" else meanings(DATA, source)
        ).items():
            if label:
                means.setdefault(f"`{label}`", []).append(name)
            if doubts:
                excused.setdefault(", ".join(f"`{doubt}`" for doubt in doubts), []).append(
                    name or "all"
                )
        cells = (
            "<br>".join(f"{k}: {', '.join(v)}" for k, v in part.items())
            for part in (means, excused)
        )
        rows.append([source, *cells])
    publish(
        "classes", ["Data set", "Label: classes", "Excused labels: classes"], rows, page="data.md"
    )


def definitions_table():
    rows = [[f"`{x.name}`", x.kind, x.how] for x in ours("everyday").gestures]
    publish("definitions", ["Label", "Kind", "How to do it"], rows, page="models.md")


def left_out_tables():
    results = our_rows()
    figures = {
        row: [f1(even(results[row])), f1(results[row]), strict_f1(results[row])]
        for row in (IN_FOLDS, VISITORS, *OLDER)
    }
    figures["Mean of those six"] = np.mean([figures[row] for row in OLDER], axis=0)
    excused = {row: len(pooled(each).of(*TWELVE).excused) for row, each in results.items()}
    rows = [[row, *(f"{x:.2f}" for x in xs), excused.get(row, "")] for row, xs in figures.items()]
    header = ["Clip F1", "Even subjects", "All", "All, with only the named excuses"]
    publish("left-out", [*header, "Excused events"], rows)

    quiet = {row: results[row] for row in ORDINARY}
    quiet["All"] = [result for row in ORDINARY for result in results[row]]
    rows = [
        [row, f"{minutes(each):.0f}", gestures_a_minute(each), len(pooled(each).excused)]
        for row, each in quiet.items()
    ]
    publish("quiet", ["Left out", "Minutes", "False events a minute", "Excused events"], rows)


def slides_table():
    def during(events, label):
        return {e.label for e in events if label.start_s - 0.2 < e.announced_s < label.end_s + 1}

    published, rows = {m.name: m.labels for m in as_published(DATA, SLIDES)}, []
    for row, name in (
        (f"{SLIDES}, in three folds", "In three folds by team"),
        (SLIDES, "Left out"),
    ):
        results = our_rows()[row]
        heard = [(x.name, during(r.events, x)) for r in results for x in published[r.clip.name]]
        wrong = [opposite(name) in labels for name, labels in heard if name in SWIPES]
        others = [bool(labels) for name, labels in heard if name not in (*SWIPES, "_ignore")]
        shares = (f"{np.mean(each):.1%} of {len(each)}" for each in (wrong, others))
        rows.append([name, found(pooled(results)), found(pooled(even(results))), *shares])
        print(Counter(f"{x}<{name}" for name, labels in heard for x in labels - {name}))
    header = ["`slideshow`", "Swipes found", "By even teams", "Swipes that go the wrong way"]
    publish("slides", [*header, "Other gestures that fire"], rows)


def delays_s(results):
    """For each label, from each peak to its `action`, or from each sustained action's start."""
    delays = {label: [] for label in LABELS}
    for clip, events, tally in results:
        for label in (hit.label for hit in tally.hits):
            spans = action_labels(clip, label, repeated=True)
            if label in STROKES:
                due_s = [span.end_s for span in spans if span.role == "to_peak"]
            else:
                due_s = [spans[0].start_s]
            # A clip may show its action several times, so take the nearest pair.
            pairs = [e.announced_s - t for e in events if e.label == label for t in due_s]
            delays[label] += [min(pairs, key=abs)] if pairs else []
    return delays


def delay_table():
    delays = delays_s(unseen_results())
    counted = [delay_s for label in STROKES for delay_s in delays[label]]
    groups = {f"`{label}`": delays[label] for label in STROKES} | {"All of those": counted}
    groups |= {f"`{x}`, from its start": delays[x] for x in LABELS if x not in STROKES}
    rows = [[name, len(each), *milliseconds(each)] for name, each in groups.items()]
    publish("delay", ["From the peak to `action`", "Hits", "Median", "90%"], rows)


def duration_s(model, clip, speed):
    """Of the event for a clip's action when it is played at this speed, or NaN if there is none."""
    paced = at_speed(clip, speed)
    times_s = np.arange(paced.times_s[0], paced.times_s[-1], 1 / 30)
    paced = join([replace(paced, times_s=times_s, joints=paced.at(times_s))], [1, 2])
    events = run_model(model, Labelled.of(noisy(paced, np.random.default_rng(0), 0.002))).events
    label = meaning(clip.subject.partition("/")[0], clip.label).label
    return next((e.end_s - e.start_s for e in events if e.label == label), np.nan)


def slow_table():
    rows = []
    for label in ("stand_up", "sit_down", "squat"):
        usual_s, slow_s = np.transpose(
            [
                [duration_s(ours(f"everyday-{fold.name}"), clip, speed) for speed in (1, 0.25)]
                for fold in FOLDS
                for source in fold.sources
                for clip in published_clips(DATA, source)
                if meaning(source, clip.label).label == label
            ]
        )
        errors = np.abs(slow_s / usual_s / 4 - 1)
        found = (f"{np.isfinite(each).mean():.0%}" for each in (usual_s, slow_s))
        scaled = f"{np.mean(errors[np.isfinite(errors)] <= 0.25):.0%}"
        rows.append([f"`{label}`", len(usual_s), *found, scaled])
    header = [
        "",
        "Clips",
        "Found",
        "Found when four times slower",
        "Timed as four times as long",
    ]
    publish("slow", header, rows)


def sensitivity_table():
    scored = []
    for fold in FOLDS:
        model = ours(f"everyday-{fold.name}")
        for source in set(fold.sources) & {VISITORS, *OLDER, *ORDINARY}:
            clips = scoring_clips(DATA, source)
            pairs = zip(clips, score_once(model, map(Labelled.of, clips)), strict=True)
            scored += [(model, source in ORDINARY, *pair) for pair in pairs]
    rows = []
    for sensitivity in (0, 0.25, 0.5, 0.75, 1):
        results = {True: [], False: []}
        for model, is_quiet, clip, scores in scored:
            events = scores.outcome(model, sensitivity).events
            results[is_quiet].append(Result(clip, events, clip_tally(events, clip)))
        busy = pooled(results[False])
        least = min(busy.of(label).recall for label in LABELS)
        shares = (f"{share:.0%}" for share in (busy.recall, least, busy.precision))
        rows.append([sensitivity, *shares, gestures_a_minute(results[True])])
    header = ["Sensitivity", "Actions found", "Found of the weakest label", "Events that are right"]
    publish("sensitivity", [*header, "False a minute in daily life"], rows)


def labels_table():
    by_row, unseen = our_rows(), unseen_results()
    groups = {"swipes": SWIPES} | {f"`{n}`": (n,) for n in LABELS if n not in SWIPES}
    tallies = [pooled(each) for each in (unseen, by_row[IN_FOLDS], by_row["imu-arm"])]
    rows = [
        [
            name,
            found(tallies[0].of(*names)),
            f"{tallies[0].of(*names).precision:.0%}",
            *(found(x.of(*names)) for x in tallies[1:]),
        ]
        for name, names in (groups | {"All": LABELS}).items()
    ]
    header = ["Label", "Found in the seven sets", "Events that are right"]
    publish("labels", [*header, "Found in Kinder-Gator's folds", "Found in `imu-arm`"], rows)
    print(
        "Even subjects:", found(pooled(x for row in (VISITORS, *OLDER) for x in even(by_row[row])))
    )
    for row, results in by_row.items():
        mistakes = Counter(
            f"{e.label}<{c.name.split(':')[0]}" for c, _, t in results for e in t.false_events
        )
        print(row, mistakes.most_common(12))


def trust_table():
    results = [result for row in (VISITORS, *OLDER, *ORDINARY) for result in our_rows()[row]]
    tally, rows = pooled(results), []
    for least, most in ((0, 0.65), (0.65, 0.85), (0.85, 1.01)):
        right, wrong = (
            sum(least <= e.confidence < most for e in es) for es in (tally.hits, tally.false_events)
        )
        name = f"Events with a confidence from {least} to {min(most, 1)} that are right"
        rows.append([name, share(right, right + wrong)])
    unknown = [r for r in unseen_results() if not (r.tally.found or r.tally.missed)]
    passing = sum(bool(result.tally.false_events) for result in unknown)
    rows.append(
        ["Clips of other deliberate movements that raise an event", share(passing, len(unknown))]
    )
    passing = sum(bool(wrongly_fires(result)) for result in unknown)
    rows.append(["The same, with only the named excuses", share(passing, len(unknown))])
    publish("trust", ["On left-out data sets", ""], rows)


def msrc12_table():
    outcomes = [run_model(ours("everyday"), recording) for recording in msrc12()]
    publish("msrc12", MSRC12_HEADER, [msrc12_row("`everyday`", outcomes)])


def scenarios_table():
    results = scenario_results(BUILD / "everyday.kinesic")
    rows = [[f"`{script}`", name, *cells] for (script, name), cells in results.items()]
    show(["Script", "Situation", "Found", "False"], rows)


def recordings_table():
    rows = []
    for pattern in ("node-kinect2/*.json", "headerless-csv/*.csv"):
        for path in sorted((SHARED / "recordings").glob(pattern)):
            events = run_model(ours("everyday"), Labelled("", open_recording(path), (), 0)).events
            counts = Counter(event.label for event in events).most_common()
            rows.append([f"`{path.name}`", ", ".join(f"{n} {x}" for x, n in counts) or "none"])
    show(["Input", "Events from the shipped `everyday`"], rows)


def with_svm(model, **changes):
    (head,) = model.heads
    return Model.of(replace(head, svm=replace(head.svm, **changes)))


def ablation_table():
    """On one fold, with each variant's thresholds set on that fold's own ordinary movement."""
    fold, model = FOLDS[0], ours(f"everyday-{FOLDS[0].name}")
    clips = {
        source: scoring_clips(DATA, source) for source in fold.sources if source != "intellirehab"
    }
    variants = {
        "Nothing": model,
        "The SVM": with_svm(model, share=0.0),
        "The ELM": with_svm(model, share=1.0, least_elm_score=-np.inf),
    }
    rows = []
    for name, variant in variants.items():
        left_out = LeftOut(variant, clips)
        (head,) = calibrated_on(variant, [left_out]).heads
        f1s = (left_out.tally(source, head).of(*TWELVE).f1 for source in (VISITORS, SLIDES))
        rows.append([name, *(f"{x:.2f}" for x in f1s)])
    show(["Taken away", "Clip F1 on Kinder-Gator", "F1 on `slideshow`"], rows)


def one_model(path, sources):
    model = load_model(path)
    rows = [
        [s, f"{f1(live(model, scoring_clips(DATA, s))):.2f}"] for s in sources or (VISITORS, *OLDER)
    ]
    show(["Meaningful only if the model never saw it", "Clip F1"], rows)
    rows = [
        [source, gestures_a_minute(live(model, scoring_clips(DATA, source)))] for source in ORDINARY
    ]
    show(["Likewise", "False events a minute"], rows)
    show(MSRC12_HEADER, [msrc12_row(path, [run_model(model, recording) for recording in msrc12()])])
    scenario_results(path)


SECTIONS = {
    "classes": classes_table,
    "definitions": definitions_table,
    "slides": slides_table,
    "labels": labels_table,
    "delay": delay_table,
    "slow": slow_table,
    "sensitivity": sensitivity_table,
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
