"""The commands that work on recordings."""

from pathlib import Path
from typing import Annotated

from threadpoolctl import threadpool_limits
from typer import Argument

from kinesic.models.messages import Action, ActionEnd
from kinesic.models.model import DEFAULT_SENSITIVITY
from kinesic.models.recognizer import MAX_PLAYERS, Recognizer
from kinesic.models.storage import DEFAULT_MODEL, load_model
from kinesic.sensors.formats.files import open_recording, save_recording
from kinesic.service.cli import options
from kinesic.service.cli.printing import tell
from kinesic.service.messages import encode

RecordingFile = Annotated[Path, Argument(help="A recording in any supported format.")]


def recognize(
    file: RecordingFile,
    model: options.ModelName = DEFAULT_MODEL,
    sensitivity: options.Sensitivity = DEFAULT_SENSITIVITY,
    zone: options.PlayZone = None,
    max_players: options.MaxPlayers = MAX_PLAYERS,
    as_json: options.AsJson = False,
) -> None:
    """Print the actions in a recording."""
    recognizer = Recognizer(
        load_model(model), sensitivity=sensitivity, max_players=max_players, zone=zone
    )
    messages = recognizer.run(open_recording(file))
    events = (message for message in messages if isinstance(message, Action | ActionEnd))
    count = 0
    with threadpool_limits(1):
        for count, event in enumerate(events, start=1):
            event.cursor = str(count)
            if as_json:
                print(encode(event))
            elif isinstance(event, ActionEnd):
                span = f"{event.start:8.2f} to {event.end:7.2f} s"
                print(f"{span}  player {event.player}  {event.label} ({event.confidence:.2f})")
    if not count:
        tell("No actions were recognised.")


def convert(
    file: RecordingFile, out: Annotated[Path, Argument(help="A .jsonl or .jsonl.gz to write.")]
) -> None:
    """Rewrite a recording in kinesic's own format."""
    save_recording(open_recording(file), out)
