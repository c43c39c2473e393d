"""The commands that save a sensor's frames or send them on."""

import asyncio
import re
from contextlib import aclosing, closing, suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kinesic.sensors.devices.supervisor import Silence
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.feeds import Feed
from kinesic.sensors.frames import Break, Frame
from kinesic.sensors.recorder import Recorder
from kinesic.service.cli import options
from kinesic.service.cli.printing import tell
from kinesic.service.connecting import socket_url
from kinesic.service.messages import STREAM_NAME
from kinesic.service.runtime.forwarder import Forwarder
from kinesic.service.runtime.sources import open_feed
from kinesic.service.settings import DEFAULT_STREAM

Source = Annotated[str, Option(envvar="KINESIC_SOURCE", help="kinect, azure, demo, or a file.")]


def record(
    out: Annotated[Path, Argument(help="A new .jsonl or .jsonl.gz file.")],
    source: Source = "kinect",
    seconds: Annotated[float | None, Option(min=0, help="Stop after this long.")] = None,
    subject: Annotated[str | None, Option(help="Who is being recorded.")] = None,
    speed: options.Speed = 1.0,
    layout: options.LayoutName = None,
    units: options.UnitsName = None,
    fps: options.Fps = None,
    axes: options.FileAxes = None,
) -> None:
    """Save a sensor's frames until Ctrl-C."""
    feed = open_feed(source, speed, False, options.reading(layout, units, fps, axes))
    with closing(Recorder(out, subject)) as recorder, suppress(KeyboardInterrupt):
        tell(f"Recording to {out} (Ctrl-C stops it)")
        asyncio.run(_record(feed, recorder, seconds))
    if not recorder.frames:
        raise KinesicError("no frames came, so nothing was saved: run `kinesic doctor`")
    tell(f"Saved {recorder.frames} frames" + f", and dropped {feed.dropped}" * bool(feed.dropped))


async def _record(feed: Feed, recorder: Recorder, seconds: float | None) -> None:
    first_s = None
    async with aclosing(feed.arrivals()) as arrivals:
        async for arrival in arrivals:
            if isinstance(arrival, Silence):
                tell(arrival.detail)
                arrival = Break()
            elif isinstance(arrival, Frame):
                first_s = arrival.time_s if first_s is None else first_s
                if seconds is not None and arrival.time_s - first_s > seconds:
                    return
            recorder.write(arrival)


def forward(
    urls: Annotated[
        list[str], Argument(metavar="URL...", help="The service. With several, each in turn.")
    ],
    source: Source = "kinect",
    stream: Annotated[
        str, Option(envvar="KINESIC_STREAM", help="Its name there.")
    ] = DEFAULT_STREAM,
    token: options.Token = None,
    loop: options.Loop = False,
    speed: options.Speed = 1.0,
    layout: options.LayoutName = None,
    units: options.UnitsName = None,
    fps: options.Fps = None,
    axes: options.FileAxes = None,
) -> None:
    """Push a sensor's frames to a service on another machine."""
    if not re.fullmatch(STREAM_NAME, stream):
        raise KinesicError(f"a stream's name must match {STREAM_NAME}")
    addresses = [socket_url(url, f"/v1/streams/{stream}/frames") for url in urls]
    feed = open_feed(source, speed, loop, options.reading(layout, units, fps, axes))
    with suppress(KeyboardInterrupt):
        asyncio.run(Forwarder(feed, addresses, token).run())
