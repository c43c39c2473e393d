"""Draw evaluation results: confusion matrices and timelines.

Labels are users' text, so none is parsed as mathematics.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kinesic.models.evaluation.accuracy import Accuracy
from kinesic.models.evaluation.events import Outcome
from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import KinesicError

_FILE_SUFFIXES = (".png", ".svg", ".pdf")
_MOST_TIMELINES = 12
_FOUND_COLOUR, _MISSED_COLOUR, _FALSE_COLOUR = "#2e9e6b", "#f0a030", "#d64545"


def check_picture_path(path: Path) -> None:
    """Raise if the path has the wrong suffix or no folder. Call it before a long evaluation."""
    if path.suffix.lower() not in _FILE_SUFFIXES:
        raise KinesicError(f"{path}: a picture's name must end in {', '.join(_FILE_SUFFIXES)}")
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


def draw_timelines(outcomes: Sequence[Outcome], min_iou: float, path: Path) -> None:
    """Draw true actions above recognised events, for the recordings with the most mistakes."""
    tallies = [(outcome, outcome.tally(min_iou)) for outcome in outcomes]
    tallies.sort(key=lambda pair: -len(pair[1].missed) - len(pair[1].false_events))
    shown = tallies[:_MOST_TIMELINES]
    figure = Figure(figsize=(15, 0.7 + 1.25 * len(shown)), layout="constrained")
    figure.suptitle(
        f"{len(shown)} of {len(outcomes)} recordings, in seconds. "
        "Green: found. Orange: missed. Red: false."
    )
    rows = figure.subplots(len(shown), squeeze=False)[:, 0]
    for axes, (outcome, tally) in zip(rows, shown, strict=True):
        for labels, colour in ((tally.found, _FOUND_COLOUR), (tally.missed, _MISSED_COLOUR)):
            for label in labels:
                _draw_bar(axes, 1, label.start_s, label.end_s, label.name, colour)
        for events, colour in ((tally.hits, _FOUND_COLOUR), (tally.false_events, _FALSE_COLOUR)):
            for event in events:
                _draw_bar(axes, 0, event.start_s, event.end_s, event.label, colour)
        axes.set_yticks([0, 1], ["events", "truth"])
        axes.set_ylim(-0.4, 1.8)
        axes.set_title(outcome.name, loc="left", size=9, parse_math=False)
    _save(figure, path)


def _draw_bar(axes: Axes, row: int, start_s: float, end_s: float, name: str, colour: str) -> None:
    axes.barh(row, max(end_s - start_s, 0.1), 0.45, start_s, color=colour, edgecolor="white")
    axes.text(start_s, row + 0.27, name, size=7, va="bottom", parse_math=False)


def _save(figure: Figure, path: Path) -> None:
    with replacing(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=120)
