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
from kinesic.models.pretrained.recipes.classes import LABELS, MEANINGS, STROKES, SWIPES, meaning
from kinesic.models.pretrained.recipes.clip_labels import ToPeak, action_labels
from kinesic.models.pretrained.recipes.everyday_takes import published_clips, scoring_clips
from kinesic.models.pretrained.recipes.left_out import (
    FOLDS,
    QUIET,
    VISITORS,
    LeftOut,
    calibrated_on,
    clip_tally,
)
from kinesic.models.storage import load_model
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import as_published
from kinesic.models.takes.transforms import at_speed, noisy
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.motion import Motion

SHARED, BUILD = Path(sys.argv[1]), Path(sys.argv[2])
DATA = SHARED / "data"
OLDER = ("utkinect", "utd-mhad", "msr-action3d", "florence3d", "g3d", "machete")
# F1 is taken over these. Few data sets have `push` or `raise_hand`.
TWELVE = (*SWIPES, "punch", "kick", "throw", "jump", "squat", "sit_down", "stand_up")
TWELVE += ("wave", "clap", "walk")
IN_FOLDS = f"{VISITORS}, in three folds by person"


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
    return [Result(c, events, clip_tally(events, c.labels, c.duration_s)) for c, events in outcomes]


def pooled(results):
    return Tally.pooled(result.tally for result in results)


def even(results):
    """The subjects on whom nothing was chosen."""
    subjects = folds((result.clip.subject for result in results), 2)[1]
    return [result for result in results if result.clip.subject in subjects]


def f1(results):
    return pooled(results).of(*TWELVE).f1


@cache
def our_rows():
    """The results on all that each fold leaves out, by row of the tables."""
    rows = {}
    for fold in FOLDS:
        for source, clips in fold.clips(DATA).items():
            if source != "intellirehab":
                row = source if source in fold.sources else IN_FOLDS
                rows.setdefault(row, []).extend(live(ours(f"everyday-{fold.name}"), clips))
    return rows


def unseen_results():
    return [result for row in (VISITORS, *OLDER) for result in our_rows()[row]]


def gestures_a_minute(results):
    """Without the time that was added around each clip."""
    minutes = sum(result.clip.duration_s - 2 for result in results) / 60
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


def milliseconds(delays_s):
    """The median and the 90th centile."""
    return [f"{1000 * delay_s:.0f} ms" for delay_s in np.quantile(delays_s, (0.5, 0.9))]


def msrc12_row(name, outcomes):
    tally = Tally.pooled(outcome.tally(0.25) for outcome in outcomes)
    found = {label: tally.of(label) for label in ("kick", "squat", "swipe_right", "throw")}
    print(name, Counter(event.label for event in tally.false_events))
    recalls = (
        f"{len(tally.found)} of {len(tally.found + tally.missed)}" for tally in found.values()
    )
    print({label: milliseconds(part.delays_s) for label, part in found.items()})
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
        "classes", ["Data set", "Label: classes", "Excused labels: classes"], rows, page="data.md"
    )


def left_out_tables():
    results = our_rows()
    figures = {
        row: [f1(even(results[row])), f1(results[row])] for row in (IN_FOLDS, VISITORS, *OLDER)
    }
    figures["Mean of those six"] = np.mean([figures[row] for row in OLDER], axis=0)
    excused = {row: len(pooled(each).of(*TWELVE).excused) for row, each in results.items()}
    rows = [[row, *(f"{x:.2f}" for x in xs), excused.get(row, "")] for row, xs in figures.items()]
    publish("left-out", ["Clip F1", "Even subjects", "All", "Excused events"], rows)
    rows = [[row, gestures_a_minute(results[row])] for row in QUIET]
    publish("quiet", ["Left out", "False events a minute"], rows)


def delays_s(results):
    """For each label, from each peak to its `action`, or from each sustained action's start."""
    delays = {label: [] for label in LABELS}
    for clip, events, tally in results:
        for label in (hit.label for hit in tally.hits):
            spans = action_labels(clip, label, repeated=True)
            if label in STROKES:
                due_s = [span.end_s for span in spans if isinstance(span, ToPeak)]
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
    """On all the left-out data sets."""
    scored = []
    for fold in FOLDS:
        model = ours(f"everyday-{fold.name}")
        for source in set(fold.sources) - {"intellirehab"}:
            clips = score_once(model, map(Labelled.of, scoring_clips(DATA, source)))
            scored += [(model, source in QUIET, clip) for clip in clips]
    rows = []
    for sensitivity in (0, 0.25, 0.5, 0.75, 1):
        tallies = {True: [], False: []}
        for model, is_quiet, clip in scored:
            events, labelled = clip.outcome(model, sensitivity).events, clip.labelled
            tallies[is_quiet].append(clip_tally(events, labelled.truth, labelled.duration_s - 2))
        busy, quiet = Tally.pooled(tallies[False]), Tally.pooled(tallies[True])
        least = min(busy.of(label).recall for label in LABELS)
        shares = (f"{share:.0%}" for share in (busy.recall, least, busy.precision))
        rows.append([sensitivity, *shares, f"{quiet.false_per_minute:.2f}"])
    header = ["Sensitivity", "Actions found", "Found of the weakest label", "Events that are right"]
    publish("sensitivity", [*header, "False a minute in daily life"], rows)


def labels_table():
    by_row = our_rows()
    others = pooled(result for row in OLDER for result in by_row[row])
    tallies = [pooled(by_row[IN_FOLDS]), pooled(by_row[VISITORS]), others]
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
    header = ["Clip F1", "Kinder-Gator, in folds", "Kinder-Gator, left out", "The six other sets"]
    publish("labels", header, rows)
    for row, results in by_row.items():
        mistakes = Counter(
            f"{e.label}<{c.name.split(':')[0]}" for c, _, t in results for e in t.false_events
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
    unknown = [result.tally for result in unseen_results() if not result.clip.labels]
    passing = sum(bool(tally.false_events) for tally in unknown)
    name = "Clips of other deliberate movements that raise an event"
    rows.append([name, f"{passing / len(unknown):.0%} of {len(unknown)}"])
    publish("trust", ["On left-out data sets", ""], rows)


def msrc12_table():
    outcomes = [run_model(ours("everyday"), recording) for recording in msrc12()]
    publish("msrc12", MSRC12_HEADER, [msrc12_row("`everyday`", outcomes)])


def scenarios_table():
    results = scenario_results(BUILD / "everyday.kinesic")
    rows = [[f"`{script}`", name, *cells] for (script, name), cells in results.items()]
    publish("scenarios", ["Script", "Situation", "Found", "False"], rows)


def recordings_table():
    rows = []
    for pattern in ("node-kinect2/*.json", "headerless-csv/*.csv"):
        for path in sorted((SHARED / "recordings").glob(pattern)):
            events = run_model(ours("everyday"), Labelled("", open_recording(path), (), 0)).events
            counts = Counter(event.label for event in events).most_common()
            rows.append([f"`{path.name}`", ", ".join(f"{n} {x}" for x, n in counts) or "none"])
    publish("shipped", ["Input", "Events from the shipped `everyday`"], rows)


def with_svm(model, **changes):
    (head,) = model.heads
    return Model.of(replace(head, svm=replace(head.svm, **changes)))


def ablation_table():
    """On one fold, with each variant's thresholds set on that fold's own clips."""
    fold, model = FOLDS[0], ours(f"everyday-{FOLDS[0].name}")
    clips = fold.clips(DATA)
    variants = {
        "Nothing": model,
        "The SVM": with_svm(model, share=0.0),
        "The ELM": with_svm(model, share=1.0, least_elm_score=-np.inf),
    }
    rows = []
    for name, variant in variants.items():
        left_out = LeftOut.of(variant, clips)
        best = calibrated_on(left_out.model, [left_out], (0.15, 0.9))
        (head,) = best.heads
        events = [scored.outcome(best).events for scored in left_out.scored[VISITORS]]
        repeats = sum(len(each) - len({event.label for event in each}) for each in events)
        others = sum(len(left_out.tally(source, head).false_events) for source in fold.sources[1:])
        rows.append([name, f"{left_out.tally(VISITORS, head).of(*TWELVE).f1:.2f}", repeats, others])
        print(rows[-1], flush=True)
    header = ["Taken away", "Clip F1", "Repeated events", "Events in talk and exercises"]
    publish("ablation", header, rows)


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
    show(MSRC12_HEADER, [msrc12_row(path, [run_model(model, recording) for recording in msrc12()])])
    scenario_results(path)


SECTIONS = {
    "classes": classes_table,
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
