"""`kinesic reps`: count and measure exercise repetitions from joint angles."""

import csv
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from math import isnan
from pathlib import Path
from statistics import median
from typing import Annotated

from typer import Option

from kinesic.models.interaction.repetitions import Exercise, measure_exercise
from kinesic.models.messages import JointName
from kinesic.models.tracking.tracker import MAX_PLAYERS, Tracker
from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.parsing.delimited import as_text_cell
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.cli import options
from kinesic.service.cli.printing import tell
from kinesic.service.cli.reps_report import GENERATOR, report_page
from kinesic.service.cli.reps_summary import Series, series_of
from kinesic.service.messages import encode

# A joint that is unseen for a greater share of the time is named to the user.
_GAPS = 0.25
_COLUMNS = "player body joint side count start end peak_deg range_deg up_s hold_s down_s"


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
    *,
    reading: ReadOptions,
) -> None:
    """Count and measure the repetitions of any exercise in a recording."""
    options.check_one_format(as_json, as_csv)
    if report:
        _check_report_path(report)
    recording = open_recording(file, reading)
    measured = measure_exercise(Tracker(max_players, zone).run(recording))
    exercises = [exercise for exercise in measured if joint in (None, exercise.joint)]
    _tell_of_gaps(exercises)
    series = series_of(exercises, target)
    if as_json:
        _print_json(exercises, target)
    elif as_csv:
        _print_table(exercises, target)
    else:
        _print_summary(series, target)
    if report:
        with replacing(report) as draft:
            draft.write(report_page(file.name, series, target).encode(errors="replace"))


def _tell_of_gaps(exercises: Sequence[Exercise]) -> None:
    """Say if nothing was counted, and name the joints that could not be measured."""
    if not any(exercise.repetitions for exercise in exercises):
        tell("No repetitions were found." if exercises else "Nobody was found in the recording.")
    counted = {exercise.joint for exercise in exercises if exercise.repetitions}
    unseen = {x.joint for x in exercises if sum(map(isnan, x.degrees)) > _GAPS * len(x.degrees)}
    if names := ", ".join(f"{joint}s" for joint in sorted(unseen - counted)):
        tell(f"Not counted, because they were often out of view or only guessed at: the {names}.")


def _check_report_path(path: Path) -> None:
    """Refuse to overwrite any file but an earlier report or an empty one."""
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if GENERATOR.encode() not in file.read(500):
                raise KinesicError(f"{path} exists and is not a report: choose another name")


def _print_json(exercises: Sequence[Exercise], target: float | None) -> None:
    pairs = [
        (repetition, exercise) for exercise in exercises for repetition in exercise.repetitions
    ]
    for repetition, exercise in sorted(pairs, key=lambda pair: pair[0].t):
        fields = json.loads(encode(repetition))
        if target is not None:
            fields["short_of_target"] = exercise.falls_short(repetition, target)
        print(json.dumps(fields, ensure_ascii=False, separators=(",", ":")))


def _print_table(exercises: Sequence[Exercise], target: float | None) -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    columns = _COLUMNS.split()
    table.writerow(columns if target is None else [*columns, "short_of_target"])
    for exercise in exercises:
        for repetition in exercise.repetitions:
            cells = asdict(repetition) | {"body": as_text_cell(repetition.body)}
            row = [cells[name] for name in columns]
            if target is not None:
                row.append(str(exercise.falls_short(repetition, target)).lower())
            table.writerow(row)


def _print_summary(all_series: Sequence[Series], target: float | None) -> None:
    for series in all_series:
        if not series.counted:
            continue
        durations_s = [repetition.end - repetition.start for _, repetition, _ in series.counted]
        line = (
            f"{series.title.replace(', ', '  ')}: {len(durations_s)} "
            f"{'repetitions' if len(durations_s) > 1 else 'repetition'}, "
            f"typically to {series.median('peak_deg'):.0f}° "
            f"(range {series.median('range_deg'):.0f}°) in {median(durations_s):.1f} s"
        )
        print(line if target is None else f"{line}; {series.short_count} short of {target:g}°")
