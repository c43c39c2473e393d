"""The commands that measure accuracy: `evaluate` on clips, and `score` on recordings."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from threadpoolctl import threadpool_limits
from typer import Argument, Option

from kinesic.models.evaluation.splits import Protocol
from kinesic.models.storage import DEFAULT_MODEL, pretrained_names
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import portion
from kinesic.service.catalogue import Catalogue
from kinesic.service.cli import options
from kinesic.service.cli.options import with_label_options
from kinesic.service.cli.printing import shown_progress, tell
from kinesic.service.settings import DEFAULT_DATA_FOLDER, Settings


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
    from kinesic.models.evaluation.accuracy import CLIP_SETS, Evaluator, users_folder
    from kinesic.models.evaluation.pictures import check_picture_path, draw_confusion
    from kinesic.models.papers.methods import METHODS

    _check_choice(dataset, [*CLIP_SETS, "folder"], "data set")
    _check_choice(method, METHODS, "method")
    if confusion:
        check_picture_path(confusion)
    with shown_progress() as progress:
        if dataset == "folder":
            clip_set = users_folder(data, reading, portion(progress, 0, 0.3))
        else:
            reading.refuse("a public data set")
            clip_set = CLIP_SETS[dataset](data / dataset if (data / dataset).is_dir() else data)
        for note in clip_set.notes:
            tell(note)
        result = Evaluator(clip_set).accuracy(METHODS[method], split, portion(progress, 0.3, 1))

    headline = f"{method} on {dataset}: {result.mean:.1%}"
    if confusion:
        draw_confusion(result, headline, confusion)
    if as_json:
        print(json.dumps({"dataset": dataset, "method": method, "split": split} | result.report()))
        return
    for name, share in (result.by_label | result.by_subset).items():
        print(f"{share:7.1%}  {name}")
    spread = f"± {100 * result.deviation:.1f} over {len(result.by_split)} splits"
    print(headline, "on the fixed split" if split == "fixed" else spread)


def _check_choice(name: str, choices: Collection[str], what: str) -> None:
    if name not in choices:
        raise KinesicError(f"no {what} is called {name}: use one of {', '.join(choices)}")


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
    from kinesic.models.evaluation.pictures import check_picture_path, draw_timelines
    from kinesic.models.evaluation.scoreboard import scoreboard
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

    report = scoreboard(loaded, outcomes, iou)
    if report["hits"] and report["median_delay_s"] is None:
        tell("The clips end before most events would come, so the delay is unknown: use --joined.")
    if as_json:
        print(json.dumps(report))
    else:
        _print_scores(report)


def _print_scores(report: dict[str, Any]) -> None:
    print("precision  recall    F1  hits  missed  false  false/min  after peak  after end")
    for name, row in [*report["labels"].items(), (f"all, in {report['minutes']:.1f} min", report)]:
        delays_s = row["median_peak_delay_s"], row["median_delay_s"]
        after_peak, after_end = ("" if x is None else f"{x:.2f}" for x in delays_s)
        print(
            f"{row['precision']:9.2f}{row['recall']:8.2f}{row['f1']:6.2f}{row['hits']:6}"
            f"{row['missed']:8}{row['false_events']:7}{row['false_per_minute']:11.2f}"
            f"{after_peak:>12}{after_end:>11}  {name}"
        )
