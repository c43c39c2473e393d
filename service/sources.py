"""What `--source` can be."""

from collections.abc import Iterable

from kinesic.sensors.frames import Entry
from kinesic.sensors.replay import replay
from kinesic.service.core import Source
from kinesic.service.hub import Hub
from kinesic.service.stream import Stream


def replaying(recording: Iterable[Entry], speed: float = 1.0, loop: bool = False) -> Source:
    """Starts when the first subscriber connects, so that they miss nothing."""

    async def source(stream: Stream, hub: Hub) -> None:
        stream.stop("waiting", "the replay starts when a subscriber connects")
        await hub.first_subscriber.wait()
        async for entry in replay(recording, speed, loop):
            stream.feed(entry)
        stream.stop("ended", "the recording is over")

    return source
