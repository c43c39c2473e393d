"""The commands that list and train models."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kinesic.models.heads.head import Kind
from kinesic.models.model import Model
from kinesic.models.storage import DEFAULT_MODEL, load_model, save_model
from kinesic.models.takes.folder_layout import spelled_as
from kinesic.sensors.errors import KinesicError, ModelError
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.catalogue import Catalogue
from kinesic.service.cli import options
from kinesic.service.cli.printing import shown_progress, tell
from kinesic.service.settings import DEFAULT_DATA_FOLDER


def models(
    model: Annotated[str | None, Argument(help="Show this model's whole card instead.")] = None,
    data_dir: options.DataFolder = DEFAULT_DATA_FOLDER,
) -> None:
    """List the pretrained models and those taught in the page, with their labels."""
    catalogue = Catalogue(data_dir)
    if model:
        _describe(loaded := catalogue.load(model), loaded.name)
        credits = (data for head in loaded.heads for data in head.card.training_data)
        print(*(f"  trained on {data}\n" for data in credits), sep="", end="")
        return
    for name, path in catalogue.paths().items():
        try:
            _describe(load_model(path), name)
        except ModelError as error:
            tell(str(error))


def _describe(model: Model, name: str) -> None:
    print(f"{name}{' (default)' * (name == DEFAULT_MODEL)}: {model.card.description}")
    for kind in ("counted", "sustained"):
        if labels := [gesture.name for gesture in model.gestures if gesture.kind == kind]:
            print(f"  {kind}: {', '.join(labels)}")


def train(
    folder: Annotated[
        Path, Argument(metavar="DIR", help="DIR/<label>/<takes>, labelled recordings, or both.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The model file to write.")],
    sustained: Annotated[
        list[str] | None, Option(help="A label that lasts, such as a wave. Repeatable.")
    ] = None,
    counted: Annotated[
        list[str] | None, Option(help="A label to count, though it looks like a held pose.")
    ] = None,
    either_side: Annotated[
        list[str] | None, Option(help="A label that counts with either hand or foot. Repeatable.")
    ] = None,
    base: Annotated[
        str | None, Option(metavar="MODEL", help="Keep this model's labels too, as in everyday.")
    ] = None,
    subjects: options.Subjects = None,
    force: Annotated[
        bool,
        Option("--force", help="Replace a model even if it has labels that the new one lacks."),
    ] = False,
    as_json: options.AsJson = False,
    data_dir: options.DataFolder = DEFAULT_DATA_FOLDER,
    *,
    reading: ReadOptions,
) -> None:
    """Learn your own gestures from a few takes. DIR/_background/ may hold motion to ignore."""
    from kinesic.models.takes.folder import read_folder
    from kinesic.models.training.teach import teach

    replaced = _model_at(output)
    kinds: dict[str, Kind] = dict.fromkeys(sustained or (), "sustained")
    for name in counted or ():
        if kinds.setdefault(spelled_as(name, kinds), "counted") != "counted":
            raise KinesicError(f"{name} cannot be both --sustained and --counted")
    beneath = Catalogue(data_dir).load(base) if base else None
    takes = read_folder(folder, reading, options.subject_names(subjects))
    kept = replaced.labels if replaced and not force else ()
    _check_kept(kept, [*takes.labels, *(beneath.labels if beneath else ())], output)
    with shown_progress() as progress:
        model, report = teach(
            takes, output.stem, kinds, progress, either_side=either_side or (), base=beneath
        )
    _check_kept(kept, model.labels, output)  # A label whose takes are all empty is not learned.
    save_model(model, output)

    if as_json:
        print(json.dumps(asdict(report)))
    else:
        for gesture in report.gestures:
            result = f"{gesture.recognised} of {gesture.checked} left-out takes recognised"
            print(
                f"{gesture.name} ({gesture.kind}): {result if gesture.checked else 'not checked'}"
            )
        print(*(f"{line}\n" for line in report.advice()), sep="", end="")
    tell(f"Saved. Try it: kinesic serve --source kinect --model {output}")


def _model_at(output: Path) -> Model | None:
    """The model that would be replaced. Refuses a path that cannot or must not be written."""
    if not output.parent.is_dir():
        raise KinesicError(f"cannot write {output}: there is no folder {output.parent}")
    if not (output.exists() and (output.is_dir() or output.stat().st_size)):
        return None
    try:
        return load_model(output)
    except KinesicError:
        raise KinesicError(f"{output} exists and is not a model: choose another name") from None


def _check_kept(old: Sequence[str], new: Sequence[str], output: Path) -> None:
    if lost := [label for label in old if spelled_as(label, new) not in new]:
        raise KinesicError(
            f"{output} has labels that the new model lacks ({', '.join(lost)}): keep them with "
            f"--base {output}, choose another name, or replace it with --force"
        )
