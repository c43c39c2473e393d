"""What `--source` can be, and how it feeds a stream."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from pathlib import Path

from kinesic.models.model import Model
from kinesic.models.storage import load_model
from kinesic.sensors.devices.supervisor import Silence
from kinesic.sensors.feeds import DEVICES, DeviceFeed, Feed, FileFeed
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Break, Frame
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.service.publishing.hub import Hub
from kinesic.service.runtime.demo import DemoFeed
from kinesic.service.runtime.stream import Stream

logger = logging.getLogger(__name__)


def open_feed(
    source: str, speed: float, loop: bool, options: ReadOptions, model: Model | None = None
) -> Feed:
    """A sensor by its name, `demo` for the synthesised performer, or a file."""
    if source in DEVICES:
        return DeviceFeed(DEVICES[source]())
    if source == "demo":
        return DemoFeed(model or load_model(), speed, loop)
    return FileFeed(open_recording(Path(source), options), speed, loop)


async def pump(
    feed: Feed,
    stream: Stream,
    hub: Hub,
    take: Callable[[Stream, Frame | Break, bool], Awaitable[None]],
) -> None:
    """A sensor starts at once. A file waits for someone to listen, so that they miss nothing."""
    if not feed.header.live:
        stream.stop("waiting", "the replay starts when a subscriber connects")
        await hub.until_heard()
    async with aclosing(feed.arrivals()) as arrivals:
        async for arrival in arrivals:
            if isinstance(arrival, Silence):
                logger.warning("%s", arrival.detail)
                stream.stop("silent" if stream.frames else "waiting", arrival.detail)
            else:
                stream.dropped_frames = feed.dropped
                await take(stream, arrival, not feed.header.live)
    stream.stop("ended", "the recording is over")
