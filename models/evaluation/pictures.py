"""Results as pictures. Labels are users' text, so none is parsed as mathematics."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from kinesic.models.evaluation.accuracy import Accuracy
from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import KinesicError

_SUFFIXES = (".png", ".svg", ".pdf")


def check_picture_path(path: Path) -> None:
    """Worth calling before the long work that the picture shows."""
    if path.suffix.lower() not in _SUFFIXES:
        raise KinesicError(f"{path}: a picture's name must end in {', '.join(_SUFFIXES)}")
    if not path.parent.is_dir():
        raise KinesicError(f"cannot write {path}: there is no folder {path.parent}")


def draw_confusion(accuracy: Accuracy, title: str, path: Path) -> None:
    counts, ticks = accuracy.confusion, range(len(accuracy.labels))
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    figure = Figure(figsize=(3.5 + 0.32 * len(counts),) * 2, layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for row, column in np.argwhere(counts).tolist():
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(column, row, counts[row, column], ha="center", va="center", size=8, color=colour)
    axes.set_xticks(ticks, accuracy.labels, rotation=90, parse_math=False)
    axes.set_yticks(ticks, accuracy.labels, parse_math=False)
    axes.set(xlabel="recognised as", ylabel="performed", title=title)
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    with replacing(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=120)
