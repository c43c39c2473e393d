"""The commands that work on recordings."""

import csv
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

from pydantic import TypeAdapter
from threadpoolctl import threadpool_limits
from typer import Argument, Option

from kinesic.models.messages import Action, ActionEnd, Recognition
from kinesic.models.storage import DEFAULT_MODEL
from kinesic.models.tracking.tracker import MAX_PLAYERS
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import open_recording, save_recording
from kinesic.sensors.formats.label_table import with_labels
from kinesic.sensors.formats.summary import GAP_S, Summary, summarise
from kinesic.sensors.parsing.delimited import as_text_cell
from kinesic.service.catalogue import Catalogue
from kinesic.service.cli import options
from kinesic.service.cli.labels import with_label_options
from kinesic.service.cli.printing import tell
from kinesic.service.messages import encode
from kinesic.service.settings import DEFAULT_DATA_FOLDER, Settings


def recognize(
    file: options.RecordingFile,
    model: options.ModelName = DEFAULT_MODEL,
    sensitivity: options.Sensitivity = None,
    only: options.Only = None,
    zone: options.PlayZone = None,
    max_players: options.MaxPlayers = MAX_PLAYERS,
    as_json: options.AsJson = False,
    as_csv: Annotated[
        bool, Option("--csv", help="Print a table with a row for each action.")
    ] = False,
    data_dir: options.DataFolder = DEFAULT_DATA_FOLDER,
    layout: options.LayoutName = None,
    units: options.UnitsName = None,
    fps: options.Fps = None,
    axes: options.FileAxes = None,
) -> None:
    """Print the actions in a recording."""
    if as_json and as_csv:
        raise KinesicError("choose one of --json and --csv")
    recording = open_recording(file, options.reading(layout, units, fps, axes))
    loaded, settings = Catalogue(data_dir).load(model), Settings(zone=zone, max_players=max_players)
    recognizer = with_label_options(settings, loaded, sensitivity, only).recognizer(loaded)
    with threadpool_limits(1):
        events = _events(recognizer.run(recording, windows=False))
        ends = (event for event in events if isinstance(event, ActionEnd))
        if as_json:
            sys.stdout.writelines(f"{encode(event)}\n" for event in events)
        elif as_csv:
            _print_table(ends, recording.header.started_at)
        else:
            for end in ends:
                span = f"{end.start:8.2f} to {end.end:7.2f} s"
                print(f"{span}  player {end.player}  {end.label} ({end.confidence:.2f})")


def _events(messages: Iterable[Recognition]) -> Iterator[Action | ActionEnd]:
    count = 0
    for message in messages:
        if isinstance(message, Action | ActionEnd):
            count += 1
            message.cursor = str(count)
            yield message
    if not count:
        tell("No actions were recognised.")


def _print_table(ends: Iterable[ActionEnd], started_at: datetime | None) -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    wall_clock = ["start_time", "end_time"] if started_at else []
    table.writerow(
        ["start", "end", "label", "confidence", "player", "body", *wall_clock, "side", "peak_t"]
    )
    for end in ends:
        row = [end.start, end.end, as_text_cell(end.label), end.confidence, end.player]
        times = [_wall_time(started_at, s) for s in (end.start, end.end)] if started_at else []
        table.writerow([*row, as_text_cell(end.body), *times, end.side, end.peak_t])


def _wall_time(started_at: datetime, time_s: float) -> str:
    try:
        return (started_at + timedelta(seconds=time_s)).isoformat(timespec="milliseconds")
    except OverflowError:
        return ""


def convert(
    file: options.RecordingFile,
    out: Annotated[Path, Argument(help="A .jsonl or .csv to write, with .gz to compress it.")],
    labels: Annotated[
        Path | None, Option(help="Attach labels from a table of start,end,label, in seconds.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace OUT if it exists.")] = False,
    layout: options.LayoutName = None,
    units: options.UnitsName = None,
    fps: options.Fps = None,
    axes: options.FileAxes = None,
) -> None:
    """Rewrite a recording in kinesic's own format, or as a wide CSV."""
    recording = open_recording(file, options.reading(layout, units, fps, axes))
    if out.exists() and not force:
        raise KinesicError(f"{out} exists already: choose another name, or give --force")
    save_recording(with_labels(recording, labels) if labels else recording, out)
    for assumption in recording.assumptions:
        tell(f"Assumed: {assumption}")


def inspect(
    file: options.RecordingFile,
    as_json: options.AsJson = False,
    layout: options.LayoutName = None,
    units: options.UnitsName = None,
    fps: options.Fps = None,
    axes: options.FileAxes = None,
) -> None:
    """Say what a recording holds, and what was assumed to read it."""
    recording = open_recording(file, options.reading(layout, units, fps, axes))
    summary = summarise(recording)
    if as_json:
        print(TypeAdapter(Summary).dump_json(summary).decode())
        return
    gaps = f"{summary.gaps} over {GAP_S} s, the longest {summary.longest_gap_s:.1f} s"
    faults = f"{summary.repeated_times} repeated times, {summary.steps_back} steps back"
    facts = [
        ("format", summary.format),
        ("layout", summary.layout),
        ("subject", summary.subject),
        ("started", summary.started_at),
        ("frames", str(summary.frames)),
        ("people", f"{summary.people} (at most {summary.most_at_once} at once)"),
        ("duration", f"{summary.duration_s:.1f} s" + " without the gaps" * bool(summary.gaps)),
        ("rate", summary.rate_hz and f"{summary.rate_hz:.1f} fps"),
        ("gaps", gaps if summary.gaps else "none"),
        ("faults", faults if summary.repeated_times or summary.steps_back else None),
        ("labels", ", ".join(f"{name} ({count})" for name, count in summary.labels.items())),
        *(("assumed", assumption) for assumption in summary.assumptions),
    ]
    print("\n".join(f"{name:9} {value}" for name, value in facts if value))
