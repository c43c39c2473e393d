"""`kinesic score`: events on continuous recordings."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from threadpoolctl import threadpool_limits
from typer import Argument, Option

from kinesic.models.storage import DEFAULT_MODEL, pretrained_names
from kinesic.sensors.errors import KinesicError
from kinesic.service.catalogue import Catalogue
from kinesic.service.cli import options
from kinesic.service.cli.labels import with_label_options
from kinesic.service.cli.printing import tell
from kinesic.service.cli.progress import shown_progress
from kinesic.service.settings import DEFAULT_DATA_FOLDER, Settings

if TYPE_CHECKING:
    from kinesic.models.evaluation.events import Tally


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
    timeline: Annotated[Path | None, Option(help="Draw truth and events to this .png.")] = None,
    as_json: options.AsJson = False,
    data_dir: options.DataFolder = DEFAULT_DATA_FOLDER,
    layout: options.LayoutName = None,
    units: options.UnitsName = None,
    fps: options.Fps = None,
    axes: options.FileAxes = None,
) -> None:
    """Score a model's events against labelled recordings."""
    from kinesic.models.evaluation.events import Tally
    from kinesic.models.evaluation.pictures import check_picture_path, draw_timelines
    from kinesic.models.evaluation.streams import labelled_recordings, run_model

    loaded = Catalogue(data_dir).load(model)
    settings = with_label_options(Settings(), loaded, sensitivity)
    if timeline:
        check_picture_path(timeline)
    with shown_progress() as progress, threadpool_limits(1):
        recordings = labelled_recordings(
            folder, options.reading(layout, units, fps, axes), progress
        )
        outcomes = [
            run_model(loaded, recording, settings.sensitivity, settings.sensitivities)
            for recording in recordings
        ]
    if not outcomes:
        raise KinesicError(f"{folder} holds no labelled recordings: see `kinesic convert --labels`")
    if model in pretrained_names():
        tell("Pretrained models learned from the public data sets, so scores there flatter.")
    if unknown := {name for outcome in outcomes for name in outcome.unknown}:
        tell(f"Not in the model, so counted as background: {', '.join(sorted(unknown))}")
    if timeline:
        draw_timelines(outcomes, iou, timeline)

    total = Tally.pooled(outcome.tally(iou) for outcome in outcomes)
    by_label = {name: total.of(name) for name in loaded.labels}
    by_label = {name: t for name, t in by_label.items() if t.found or t.missed or t.false_events}
    if as_json:
        about = {"model": loaded.name, "iou": iou, "minutes": total.duration_s / 60}
        labels = {name: _figures(tally) for name, tally in by_label.items()}
        print(json.dumps(about | _figures(total) | {"labels": labels}))
        return
    print("precision  recall    F1  hits  missed  false  false/min  delay")
    for name, tally in [*by_label.items(), (f"all, in {total.duration_s / 60:.1f} min", total)]:
        delay = "" if tally.median_delay_s is None else f"{tally.median_delay_s:.2f}"
        print(
            f"{tally.precision:9.2f}{tally.recall:8.2f}{tally.f1:6.2f}{len(tally.hits):6}"
            f"{len(tally.missed):8}{len(tally.false_events):7}{tally.false_per_minute:11.2f}"
            f"{delay:>7}  {name}"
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
        "median_delay_s": tally.median_delay_s,
    }
