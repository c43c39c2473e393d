"""Open whatever `--source` names."""

from dataclasses import replace
from pathlib import Path

from kinesic.models.model import Model
from kinesic.models.storage import load_model
from kinesic.sensors.camera import video
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.feeds import DeviceFeed, Feed, FileFeed, is_device, open_device
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.runtime.demo import DemoFeed


def open_feed(
    source: str, speed: float, loop: bool, options: ReadOptions, model: Model | None = None
) -> Feed:
    """Open a source: a Kinect or a camera, `demo` for the synthesised performer, or a file."""
    if is_device(source):
        refuse_replay_options(speed, loop, "a live sensor")
        return DeviceFeed(open_device(source, options))
    if source == "demo":
        options.refuse("the demo")
        return DemoFeed(model or load_model(), speed, loop)
    recording = open_recording(Path(source), options)
    if recording.format == video.FORMAT:
        # Read it all now, because pose estimation is too slow for the event loop.
        recording = replace(recording, read=list(recording).__iter__)
    return FileFeed(recording, speed, loop)


def refuse_replay_options(speed: float, loop: bool, what: str) -> None:
    """Raise if an option for replaying a file is given, because it cannot apply to `what`."""
    if loop or speed != 1:
        option = "--loop" if loop else "--speed"
        raise KinesicError(f"{option} does not apply to {what}: leave it out")
