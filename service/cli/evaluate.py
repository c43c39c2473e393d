"""`kinesic evaluate`: accuracy on clips."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

from kinesic.models.evaluation.splits import Protocol
from kinesic.sensors.errors import KinesicError
from kinesic.service.cli import options
from kinesic.service.cli.printing import tell
from kinesic.service.cli.progress import shown_progress

T = TypeVar("T")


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
    layout: options.LayoutName = None,
    units: options.UnitsName = None,
    fps: options.Fps = None,
    axes: options.FileAxes = None,
) -> None:
    """Train and score a method on a data set of clips."""
    from kinesic.models.evaluation.accuracy import Evaluator
    from kinesic.models.evaluation.clip_sets import CLIP_SETS, ClipSet, users_folder
    from kinesic.models.evaluation.pictures import check_picture_path, draw_confusion
    from kinesic.models.papers.catalogue import METHODS

    own = partial(users_folder, options=options.reading(layout, units, fps, axes))
    loaders: dict[str, Callable[[Path], ClipSet]] = {**CLIP_SETS, "folder": own}
    load = _choose(loaders, dataset, "data set")
    methods = _choose(METHODS, method, "method")
    if confusion:
        check_picture_path(confusion)
    clip_set = load(data / dataset if dataset != "folder" and (data / dataset).is_dir() else data)
    for note in clip_set.notes:
        tell(note)
    with shown_progress() as progress:
        result = Evaluator(clip_set).accuracy(methods, split, progress)

    headline = f"{method} on {dataset}: {result.mean:.1%}"
    if confusion:
        draw_confusion(result, headline, confusion)
    if as_json:
        summary = {"dataset": dataset, "method": method, "split": split, "accuracy": result.mean}
        details = {"deviation": result.deviation, "splits": result.by_split}
        print(
            json.dumps(
                summary | details | {"subsets": result.by_subset, "classes": result.by_label}
            )
        )
        return
    for name, share in (result.by_label | result.by_subset).items():
        print(f"{share:7.1%}  {name}")
    spread = f" ± {100 * result.deviation:.1f} over {len(result.by_split)} splits"
    print(headline + (" on the fixed split" if split == "fixed" else spread))


def _choose(choices: Mapping[str, T], name: str, what: str) -> T:
    if name not in choices:
        raise KinesicError(f"no {what} is called {name}: use one of {', '.join(choices)}")
    return choices[name]
