"""The options that name labels: `--sensitivity` and `--only`."""

from collections.abc import Sequence
from dataclasses import replace

from typer import BadParameter

from kinesic.models.model import Model
from kinesic.models.takes.folder_layout import spelled_as
from kinesic.sensors.errors import KinesicError
from kinesic.service.settings import Settings


def with_label_options(
    settings: Settings, model: Model, sensitivities: Sequence[str] | None, only: str | None = None
) -> Settings:
    levels: dict[str, float] = {}
    for text in sensitivities or ():
        label, equals, number = text.rpartition("=")
        name = _known(label, model, "--sensitivity") if equals else ""
        if name in levels:
            raise KinesicError(f"--sensitivity is given more than once for {name or 'all labels'}")
        levels[name] = _level(number)
    # A label may hold a comma itself.
    names = [] if only is None else [only] if only in model.labels else only.split(",")
    return replace(
        settings,
        sensitivity=levels.pop("", settings.sensitivity),
        sensitivities=levels,
        only=tuple(_known(name, model, "--only") for name in names),
    )


def _known(text: str, model: Model, option: str) -> str:
    if (label := spelled_as(text.strip(), model.labels)) not in model.labels:
        known = ", ".join(model.labels)
        raise KinesicError(f"{option}: {model.name} has no label {label!r}. It has {known}")
    return label


def _level(text: str) -> float:
    try:
        if 0 <= (level := float(text)) <= 1:
            return level
    except ValueError:
        pass
    raise BadParameter(f"{text} is not a number from 0 to 1", param_hint="--sensitivity")
