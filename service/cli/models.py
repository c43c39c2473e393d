"""The commands that list and train models."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from threadpoolctl import threadpool_limits
from typer import Argument, Option

from kinesic.models.heads.head import Kind
from kinesic.models.model import Model
from kinesic.models.spelling import spelled_as
from kinesic.models.storage import DEFAULT_MODEL, load_model, save_model
from kinesic.sensors.errors import KinesicError, ModelError
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import portion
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
        loaded = catalogue.load(model)
        _print_labels(loaded, loaded.name)
        for head in loaded.heads:
            for data in head.card.training_data:
                print(f"  trained on {data}")
            if head.card.subjects:
                print(f"  performed by {', '.join(head.card.subjects)}")
        return
    for name, path in catalogue.paths().items():
        try:
            _print_labels(load_model(path), name)
        except ModelError as error:
            tell(str(error))


def _print_labels(model: Model, name: str) -> None:
    title = f"{name} (default)" if name == DEFAULT_MODEL else name
    print(f"{title}: {model.card.description}")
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
    base_model = Catalogue(data_dir).load(base) if base else None
    base_labels = base_model.labels if base_model else ()
    labels_to_keep = replaced.labels if replaced and not force else ()
    with shown_progress() as progress, threadpool_limits(1):
        names = options.subject_names(subjects)
        takes = read_folder(folder, reading, names, portion(progress, 0, 0.1))
        _check_no_label_lost(labels_to_keep, [*takes.labels, *base_labels], output)
        teaching = portion(progress, 0.1, 1)
        model, report = teach(
            takes, output.stem, kinds, teaching, either_side=either_side or (), base=base_model
        )
    # Again, because a label whose takes are all empty is not learned.
    _check_no_label_lost(labels_to_keep, model.labels, output)
    save_model(model, output)

    if as_json:
        print(json.dumps(asdict(report)))
    else:
        for gesture in report.gestures:
            recognised = f"{gesture.recognised} of {gesture.checked} left-out takes recognised"
            result = recognised if gesture.checked else "not checked"
            print(f"{gesture.name} ({gesture.kind}): {result}. It is {gesture.kind} {gesture.why}.")
        for line in report.advice():
            print(line)
    tell(f"Saved. To use it, give --model {output} to kinesic serve or kinesic recognize.")


def _model_at(output: Path) -> Model | None:
    """Load the model that writing to `output` would replace, if there is one.

    Raises if the folder is missing, or if `output` is anything but a model or an empty file.
    """
    if not output.parent.is_dir():
        raise KinesicError(f"cannot write {output}: there is no folder {output.parent}")
    has_content = output.exists() and (output.is_dir() or output.stat().st_size > 0)
    if not has_content:
        return None
    try:
        return load_model(output)
    except KinesicError:
        raise KinesicError(f"{output} exists and is not a model: choose another name") from None


def _check_no_label_lost(old: Sequence[str], new: Sequence[str], output: Path) -> None:
    """Raise if the new model would lose any label of the model that it replaces."""
    if lost := [label for label in old if spelled_as(label, new) not in new]:
        raise KinesicError(
            f"{output} has labels that the new model lacks ({', '.join(lost)}): keep them with "
            f"--base {output}, choose another name, or replace it with --force"
        )
