"""`kinesic reps`: count and measure exercise repetitions from joint angles."""

import csv
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from operator import itemgetter
from pathlib import Path
from statistics import median
from typing import Annotated, Any

from typer import Option

from kinesic.models.interaction.repetitions import measure_exercise
from kinesic.models.messages import JointName
from kinesic.models.tracking.tracker import MAX_PLAYERS, Tracker
from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.parsing.delimited import as_text_cell
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.cli import options
from kinesic.service.cli.printing import tell, tell_if_unmirrored
from kinesic.service.cli.reps_report import GENERATOR_TAG, report_page
from kinesic.service.cli.reps_summary import Series, caveats, series_of

_CSV_COLUMNS = "player body joint side count start end peak_deg range_deg up_s hold_s down_s"


def reps(
    file: options.RecordingFile,
    joint: Annotated[JointName | None, Option(help="Only this joint.")] = None,
    target: Annotated[
        float | None, Option(min=0, max=180, metavar="DEG", help="The angle to be reached.")
    ] = None,
    as_json: options.AsJson = False,
    as_csv: Annotated[bool, Option("--csv", help="Print a row for each repetition.")] = False,
    report: Annotated[Path | None, Option(metavar="OUT.html", help="Write a report.")] = None,
    zone: options.PlayZone = None,
    max_players: options.MaxPlayers = MAX_PLAYERS,
    nearest: options.Nearest = False,
    *,
    reading: ReadOptions,
) -> None:
    """Count and measure the repetitions of any exercise in a recording."""
    options.check_one_format(as_json, as_csv)
    options.check_nearest(nearest, max_players)
    if report:
        _check_report_path(report)
    recording = open_recording(file, reading)
    tell_if_unmirrored(recording)
    measured = measure_exercise(Tracker(max_players, zone, nearest=nearest).run(recording))
    exercises = [exercise for exercise in measured if joint in (None, exercise.joint)]
    series, notes = series_of(exercises, target), list(caveats(exercises))
    if as_json:
        _print_json(series, target)
    elif as_csv:
        _print_csv(series, target)
    else:
        _print_summary(series, target)
    for note in notes:
        tell(note)
    if report:
        with replacing(report) as draft:
            draft.write(report_page(file.name, series, target, notes).encode(errors="replace"))


def _check_report_path(path: Path) -> None:
    """Refuse to overwrite any file but an earlier report or an empty one."""
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if GENERATOR_TAG.encode() not in file.read(500):
                raise KinesicError(f"{path} exists and is not a report: choose another name")


def _rows(all_series: Sequence[Series], target: float | None) -> list[dict[str, Any]]:
    """Each repetition's fields, with `short_of_target` if there is a target."""
    return [
        asdict(repetition) | ({} if target is None else {"short_of_target": is_short})
        for series in all_series
        for _, repetition, is_short in series.counted
    ]


def _print_json(all_series: Sequence[Series], target: float | None) -> None:
    for row in sorted(_rows(all_series, target), key=itemgetter("t")):
        print(json.dumps(row, ensure_ascii=False, separators=(",", ":")))


def _print_csv(all_series: Sequence[Series], target: float | None) -> None:
    flags = ["rough"] if target is None else ["short_of_target", "rough"]
    table = csv.writer(sys.stdout, lineterminator="\n")
    columns = _CSV_COLUMNS.split()
    table.writerow([*columns, *flags])
    for row in _rows(all_series, target):
        row["body"] = as_text_cell(row["body"])
        table.writerow([*map(row.get, columns), *(json.dumps(row[x]) for x in flags)])


def _print_summary(all_series: Sequence[Series], target: float | None) -> None:
    for series in all_series:
        if not series.counted:
            continue
        durations_s = [repetition.end - repetition.start for _, repetition, _ in series.counted]
        print(
            f"player {series.player}  {series.side} {series.joint}: {len(durations_s)} "
            f"{'repetitions' if len(durations_s) > 1 else 'repetition'}, "
            f"{'roughly' if series.is_rough else 'typically'} to {series.median('peak_deg'):.0f}° "
            f"(range {series.median('range_deg'):.0f}°) in {median(durations_s):.1f} s"
            + ("" if target is None else f"; {series.short_count} short of {target:g}°")
        )
