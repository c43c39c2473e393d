"""The commands that convert and inspect a recording."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import TypeAdapter
from typer import Argument, Option

from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import open_recording, save_recording
from kinesic.sensors.formats.label_table import with_labels
from kinesic.sensors.formats.summary import GAP_S, Summary, summarise
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.cli import options
from kinesic.service.cli.printing import tell


def convert(
    file: options.RecordingFile,
    out: Annotated[Path, Argument(help="A .jsonl or .csv to write, with .gz to compress it.")],
    labels: Annotated[
        Path | None, Option(help="Attach labels from a table of start,end,label, in seconds.")
    ] = None,
    replace_labels: Annotated[
        bool, Option("--replace-labels", help="Keep none of the recording's own labels.")
    ] = False,
    subject: Annotated[
        str | None, Option(help="Who performs, for `--subjects` and `evaluate`.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace OUT if it exists.")] = False,
    *,
    reading: ReadOptions,
) -> None:
    """Rewrite a recording in kinesic's own format, or as a wide CSV."""
    if replace_labels and not labels:
        raise KinesicError("--replace-labels needs the new labels: give --labels too")
    recording = open_recording(file, reading)
    if out.exists() and not force:
        raise KinesicError(f"{out} exists already: choose another name, or give --force")
    if labels:
        recording = with_labels(recording, labels, replace_labels)
    if subject:
        recording = replace(recording, header=replace(recording.header, subject=subject))
    save_recording(recording, out)
    for assumption in recording.assumptions:
        tell(f"Assumed: {assumption}")


def inspect(
    file: options.RecordingFile, as_json: options.AsJson = False, *, reading: ReadOptions
) -> None:
    """Summarise a recording, and what was assumed to read it."""
    recording = open_recording(file, reading)
    summary = summarise(recording)
    if as_json:
        print(TypeAdapter(Summary).dump_json(summary).decode())
        return
    gaps = f"{summary.gaps} over {GAP_S} s, the longest {summary.longest_gap_s:.1f} s"
    faults = f"{summary.repeated_times} repeated times, {summary.steps_back} steps back"
    duration = f"{summary.duration_s:.1f} s"
    if summary.gaps:
        duration += " without the gaps"
    facts = [
        ("format", summary.format),
        ("layout", summary.layout),
        ("subject", summary.subject),
        ("started", summary.started_at),
        ("frames", str(summary.frames)),
        ("people", f"{summary.people} (at most {summary.most_at_once} at once)"),
        ("duration", duration),
        ("rate", summary.rate_hz and f"{summary.rate_hz:.1f} fps"),
        ("gaps", gaps if summary.gaps else "none"),
        ("faults", faults if summary.repeated_times or summary.steps_back else None),
        ("labels", ", ".join(f"{name} ({count})" for name, count in summary.labels.items())),
        *(("assumed", assumption) for assumption in summary.assumptions),
    ]
    print("\n".join(f"{name:9} {value}" for name, value in facts if value))
