"""Open whatever `--source` names."""

from pathlib import Path

from kinesic.models.model import Model
from kinesic.models.storage import load_model
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.feeds import DEVICES, DeviceFeed, Feed, FileFeed
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.runtime.demo import DemoFeed


def open_feed(
    source: str, speed: float, loop: bool, options: ReadOptions, model: Model | None = None
) -> Feed:
    """A sensor by its name, `demo` for the synthesised performer, or a file."""
    if source in DEVICES:
        refuse_replay_options(speed, loop, options, "a live sensor")
        return DeviceFeed(DEVICES[source]())
    if source == "demo":
        options.refuse_for("the demo")
        return DemoFeed(model or load_model(), speed, loop)
    return FileFeed(open_recording(Path(source), options), speed, loop)


def refuse_replay_options(speed: float, loop: bool, options: ReadOptions, what: str) -> None:
    """Raise if any option for a file is given, because it cannot apply to `what`."""
    options.refuse_for(what)
    if loop or speed != 1:
        option = "--loop" if loop else "--speed"
        raise KinesicError(f"{option} says how to replay a file, and is no use for {what}")
