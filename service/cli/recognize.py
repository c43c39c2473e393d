"""`kinesic recognize`: print the actions in recordings."""

import csv
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from glob import glob
from itertools import chain
from pathlib import Path
from typing import Annotated, NamedTuple

from threadpoolctl import threadpool_limits
from typer import Argument, Exit, Option

from kinesic.models.messages import Action, ActionEnd, Recognition
from kinesic.models.storage import DEFAULT_MODEL
from kinesic.models.takes.folder_layout import recording_files
from kinesic.models.tracking.tracker import MAX_PLAYERS
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.parsing.delimited import as_text_cell
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import reporting
from kinesic.service.catalogue import Catalogue
from kinesic.service.cli import options
from kinesic.service.cli.options import with_label_options
from kinesic.service.cli.printing import shown_progress, tell, tell_if_unmirrored
from kinesic.service.messages import encode
from kinesic.service.settings import DEFAULT_DATA_FOLDER, Settings

Event = Action | ActionEnd


class Found(NamedTuple):
    """A file's events, and the wall-clock time at which the file's clock was 0."""

    events: Iterable[Event]
    started_at: datetime | None

    def action_ends(self) -> Iterator[ActionEnd]:
        return (event for event in self.events if isinstance(event, ActionEnd))


# Prints a file's events. It gets the file's name too, unless the user named only that file.
Printer = Callable[[Found, str | None], None]


def recognize(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", help="Recordings in any format, or folders of them."),
    ],
    model: options.ModelName = DEFAULT_MODEL,
    sensitivity: options.Sensitivity = None,
    only: options.Only = None,
    poses: options.WithPoses = False,
    zone: options.PlayZone = None,
    max_players: options.MaxPlayers = MAX_PLAYERS,
    nearest: options.Nearest = False,
    as_json: options.AsJson = False,
    as_csv: Annotated[
        bool, Option("--csv", help="Print a table with a row for each action.")
    ] = False,
    data_dir: options.DataFolder = DEFAULT_DATA_FOLDER,
    *,
    reading: ReadOptions,
) -> None:
    """Print the actions in recordings."""
    options.check_one_format(as_json, as_csv)
    options.check_nearest(nearest, max_players)
    files = _files_in(paths)
    show_file_names = files != paths[:1]
    loaded = Catalogue(data_dir).load(model)
    settings = Settings(zone=zone, max_players=max_players, nearest=nearest, poses=poses)
    settings = with_label_options(settings, loaded, sensitivity, only)

    def found_in(file: Path) -> Found:
        recording = open_recording(file, reading)
        tell_if_unmirrored(recording)
        messages = settings.recognizer(loaded).run(recording, windows=False)
        events = _events(messages, file if show_file_names else None)
        return Found(events, recording.header.started_at)

    show: Printer = _print_lines
    if as_json:
        show = _print_json
    elif as_csv:
        show = _CsvPrinter()
    with threadpool_limits(1):
        if show_file_names:
            _show_each(files, found_in, show)
        else:
            show(found_in(files[0]), None)


def _files_in(paths: Sequence[Path]) -> list[Path]:
    """Expand patterns and folders into a list of files, without duplicates."""
    files = []
    for path in chain.from_iterable(map(_expand_pattern, paths)):
        recordings = list(recording_files(path)) if path.is_dir() else [path]
        if not recordings:
            raise KinesicError(f"{path} holds no recordings")
        files += recordings
    return list(dict.fromkeys(files))


def _expand_pattern(path: Path) -> list[Path]:
    """Expand a pattern such as `*.csv`, because Windows' shells pass it on unexpanded."""
    found = [] if path.exists() else sorted(glob(str(path)))  # noqa: PTH207
    return [*map(Path, found)] or [path]


def _show_each(files: Sequence[Path], found_in: Callable[[Path], Found], show: Printer) -> None:
    """Print each file's events, and exit with status 1 if any file could not be read.

    A file that fails halfway prints no rows, and does not stop the others.
    """
    failures = 0
    with shown_progress() as progress:
        for file in reporting(files, "Recognising", progress):
            try:
                events, started_at = found_in(file)
                show(Found(list(events), started_at), str(file).encode(errors="replace").decode())
            except KinesicError as error:
                failures += 1
                tell(f"kinesic: {error}")
    if failures:
        tell(f"kinesic: {failures} of {len(files)} files could not be read")
        raise Exit(1)


def _events(messages: Iterable[Recognition], file: Path | None) -> Iterator[Event]:
    """Yield the actions and their ends with numbered cursors, and say so if there are none."""
    count = 0
    for message in messages:
        if isinstance(message, Action | ActionEnd):
            count += 1
            message.cursor = str(count)
            yield message
    if not count:
        where = f" in {file}" if file else ""
        tell(f"No actions were recognised{where}.")


def _print_json(found: Found, file: str | None) -> None:
    for event in found.events:
        print(encode({"file": file} | asdict(event) if file else event))


def _print_lines(found: Found, file: str | None) -> None:
    if file:
        print(file)
    for end in found.action_ends():
        span = f"{end.start:8.2f} to {end.end:7.2f} s"
        print(f"{span}  player {end.player}  {end.label} ({end.confidence:.2f})")


class _CsvPrinter:
    """Prints actions as CSV rows under one header.

    With several files it always has the wall-clock columns, since any file may fill them.
    """

    _has_header = False

    def __call__(self, found: Found, file: str | None) -> None:
        table, started_at = csv.writer(sys.stdout, lineterminator="\n"), found.started_at
        wall_clock = ["start_time", "end_time"] if started_at or file else []
        if not self._has_header:
            columns = ["start", "end", "label", "confidence", "player", "body", *wall_clock]
            file_column = ["file"] if file else []
            table.writerow([*file_column, *columns, "side", "peak_t"])
            self._has_header = True
        for end in found.action_ends():
            row = [end.start, end.end, as_text_cell(end.label), end.confidence, end.player]
            row.append(as_text_cell(end.body))
            if wall_clock:
                row += [_wall_time(started_at, end.start), _wall_time(started_at, end.end)]
            if file:
                row.insert(0, as_text_cell(file))
            table.writerow([*row, end.side, end.peak_t])


def _wall_time(started_at: datetime | None, time_s: float) -> str:
    """A time in a recording as an ISO timestamp, or "" if that is unknown or out of range."""
    try:
        moment = started_at and started_at + timedelta(seconds=time_s)
        return moment.isoformat(timespec="milliseconds") if moment else ""
    except OverflowError:
        return ""
