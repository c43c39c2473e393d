"""Open whatever `--source` names."""

from pathlib import Path

from kinesic.models.model import Model
from kinesic.models.storage import load_model
from kinesic.sensors.feeds import DEVICES, DeviceFeed, Feed, FileFeed
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.runtime.demo import DemoFeed


def open_feed(
    source: str, speed: float, loop: bool, options: ReadOptions, model: Model | None = None
) -> Feed:
    """A sensor by its name, `demo` for the synthesised performer, or a file."""
    if source in DEVICES:
        return DeviceFeed(DEVICES[source]())
    if source == "demo":
        return DemoFeed(model or load_model(), speed, loop)
    return FileFeed(open_recording(Path(source), options), speed, loop)
