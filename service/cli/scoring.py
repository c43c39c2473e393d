"""The commands that measure accuracy: `evaluate` on clips, and `score` on recordings."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from threadpoolctl import threadpool_limits
from typer import Argument, Option

from kinesic.models.evaluation.splits import Protocol
from kinesic.models.storage import DEFAULT_MODEL, pretrained_names
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.catalogue import Catalogue
from kinesic.service.cli import options
from kinesic.service.cli.options import with_label_options
from kinesic.service.cli.printing import shown_progress, tell
from kinesic.service.settings import DEFAULT_DATA_FOLDER, Settings

T = TypeVar("T")
if TYPE_CHECKING:
    from kinesic.models.evaluation.events import Outcome, Tally


def evaluate(
    dataset: Annotated[
        str,
        Argument(help="msr-action3d, utkinect, florence3d, utd-mhad, g3d, or folder for your own."),
    ],
    data: Annotated[Path, Option(help="The folder that holds the data set, or your takes.")],
    method: Annotated[
        str,
        Option(
            help="msh, srpsfa or fused. As in the papers: msh-published, srpsfa-published, "
            "standard-harmonics, linear-svm, sfa, jl, pjd, mpv."
        ),
    ] = "fused",
    split: Annotated[
        Protocol, Option(help="Odd subjects train; ten seeded halves; leave one subject out.")
    ] = "fixed",
    confusion: Annotated[
        Path | None, Option(help="Draw the confusion matrix to this .png.")
    ] = None,
    as_json: options.AsJson = False,
    *,
    reading: ReadOptions,
) -> None:
    """Train and score a method on a data set of clips."""
    from kinesic.models.evaluation.accuracy import CLIP_SETS, ClipSet, Evaluator, users_folder
    from kinesic.models.evaluation.pictures import check_picture_path, draw_confusion
    from kinesic.models.papers.methods import METHODS

    if dataset in CLIP_SETS:
        reading.refuse("a public data set")
    load_folder = partial(users_folder, options=reading)
    loaders: dict[str, Callable[[Path], ClipSet]] = {**CLIP_SETS, "folder": load_folder}
    load = _choose(loaders, dataset, "data set")
    methods = _choose(METHODS, method, "method")
    if confusion:
        check_picture_path(confusion)
    in_subfolder = dataset != "folder" and (data / dataset).is_dir()
    clip_set = load(data / dataset if in_subfolder else data)
    for note in clip_set.notes:
        tell(note)
    with shown_progress() as progress:
        result = Evaluator(clip_set).accuracy(methods, split, progress)

    headline = f"{method} on {dataset}: {result.mean:.1%}"
    if confusion:
        draw_confusion(result, headline, confusion)
    if as_json:
        summary = {"dataset": dataset, "method": method, "split": split, "accuracy": result.mean}
        details: dict[str, object] = {"deviation": result.deviation, "splits": result.by_split}
        details |= {"subsets": result.by_subset, "classes": result.by_label}
        matrix = {"labels": result.labels, "counts": result.confusion.tolist()}
        clips = [prediction._asdict() for prediction in result.predictions]
        print(json.dumps(summary | details | {"confusion": matrix, "clips": clips}))
        return
    for name, share in (result.by_label | result.by_subset).items():
        print(f"{share:7.1%}  {name}")
    spread = f" ± {100 * result.deviation:.1f} over {len(result.by_split)} splits"
    print(headline + (" on the fixed split" if split == "fixed" else spread))


def _choose(choices: Mapping[str, T], name: str, what: str) -> T:
    if name not in choices:
        raise KinesicError(f"no {what} is called {name}: use one of {', '.join(choices)}")
    return choices[name]


def score(
    folder: Annotated[
        Path,
        Argument(metavar="DIR", help="Labelled recordings, UTKinect, Machete or IntelliRehab."),
    ],
    model: options.ModelName = DEFAULT_MODEL,
    sensitivity: options.Sensitivity = None,
    iou: Annotated[
        float, Option(min=0, max=1, help="The least overlap with a true action that is a hit.")
    ] = 0.25,
    subjects: options.Subjects = None,
    joined: Annotated[
        bool, Option("--joined", help="Join each person's clips into a continuous stream.")
    ] = False,
    timeline: Annotated[Path | None, Option(help="Draw truth and events to this .png.")] = None,
    as_json: options.AsJson = False,
    data_dir: options.DataFolder = DEFAULT_DATA_FOLDER,
    *,
    reading: ReadOptions,
) -> None:
    """Score a model's events against labelled recordings."""
    from kinesic.models.evaluation.events import Tally
    from kinesic.models.evaluation.pictures import check_picture_path, draw_timelines
    from kinesic.models.evaluation.streams import run_model
    from kinesic.models.evaluation.truth import TruthReader

    loaded = Catalogue(data_dir).load(model)
    settings = with_label_options(Settings(), loaded, sensitivity)
    if timeline:
        check_picture_path(timeline)
    with shown_progress() as progress, threadpool_limits(1):
        reader = TruthReader(folder, reading, options.subject_names(subjects), progress)
        outcomes = [
            run_model(loaded, recording, settings.sensitivity, settings.sensitivities)
            for recording in reader.recordings(joined)
        ]
    for note in reader.notes:
        tell(note)
    if not outcomes:
        raise KinesicError(f"{folder} holds no labelled recordings: see `kinesic convert --labels`")
    if model in pretrained_names():
        tell("A pretrained model scores too well on the public data sets that it learned from.")
    if learned := reader.subjects & {x for head in loaded.heads for x in head.card.subjects}:
        tell(
            f"The model learned from {', '.join(sorted(learned))}, so this score is too good. "
            "Score other people with --subjects."
        )
    if unknown := {name for outcome in outcomes for name in outcome.unknown}:
        tell(f"Not in the model, so counted as background: {', '.join(sorted(unknown))}")
    if timeline:
        draw_timelines(outcomes, iou, timeline)

    total = Tally.pooled(outcome.tally(iou) for outcome in outcomes)
    by_label = {name: total.of(name) for name in loaded.labels}
    by_label = {
        name: tally
        for name, tally in by_label.items()
        if tally.found or tally.missed or tally.false_events
    }
    if total.hits and total.median_delay_s is None:
        tell("The clips end before most events would come, so the delay is unknown: use --joined.")
    if as_json:
        about = {"model": loaded.name, "iou": iou, "minutes": total.duration_s / 60}
        labels = {name: _figures(tally) for name, tally in by_label.items()}
        details = {"confusion": _confusion(outcomes, iou), "clips": [*map(_clip, outcomes)]}
        print(json.dumps(about | _figures(total) | {"labels": labels} | details))
        return
    print("precision  recall    F1  hits  missed  false  false/min  after peak  after end")
    for name, tally in [*by_label.items(), (f"all, in {total.duration_s / 60:.1f} min", total)]:
        delays_s = tally.median_peak_delay_s, tally.median_delay_s
        after_peak, after_end = ("" if x is None else f"{x:.2f}" for x in delays_s)
        print(
            f"{tally.precision:9.2f}{tally.recall:8.2f}{tally.f1:6.2f}{len(tally.hits):6}"
            f"{len(tally.missed):8}{len(tally.false_events):7}{tally.false_per_minute:11.2f}"
            f"{after_peak:>12}{after_end:>11}  {name}"
        )


def _figures(tally: "Tally") -> dict[str, float | None]:
    return {
        "precision": tally.precision,
        "recall": tally.recall,
        "f1": tally.f1,
        "hits": len(tally.hits),
        "missed": len(tally.missed),
        "false_events": len(tally.false_events),
        "false_per_minute": tally.false_per_minute,
        "median_peak_delay_s": tally.median_peak_delay_s,
        "median_delay_s": tally.median_delay_s,
    }


def _confusion(outcomes: Sequence["Outcome"], iou: float) -> dict[str, object]:
    """The confusion matrix `counts[true][predicted]`, in the order of `labels`.

    The last label, null, stands for no action.
    """
    counts = Counter(pair for outcome in outcomes for pair in outcome.predictions(iou))
    labels = [*sorted({name for pair in counts for name in pair if name}), None]
    matrix = [[counts[true, predicted] for predicted in labels] for true in labels]
    return {"labels": labels, "counts": matrix}


def _clip(outcome: "Outcome") -> dict[str, object]:
    """One recording's true labels and events. `predicted` is the most confident event's label."""
    surest = max(outcome.events, key=lambda event: event.confidence, default=None)
    return {
        "clip": outcome.name,
        "predicted": surest and surest.label,
        "truth": [
            {"label": span.name, "start": span.start_s, "end": span.end_s} for span in outcome.truth
        ],
        "events": [
            {
                "label": event.label,
                "start": event.start_s,
                "end": event.end_s,
                "confidence": event.confidence,
            }
            for event in outcome.events
        ],
    }
