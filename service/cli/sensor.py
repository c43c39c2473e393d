"""The commands that read a sensor without recognising: `record`, `forward` and `doctor`."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import aclosing, closing, suppress
from pathlib import Path
from threading import Event, Timer
from typing import Annotated

from typer import Argument, Exit, Option

from kinesic.models.events.limbs import leg_labels
from kinesic.models.storage import load_model
from kinesic.models.tracking.framing import Framing
from kinesic.models.tracking.room import Zone
from kinesic.sensors.checks.plausibility import SLOWEST_HZ, Plausibility
from kinesic.sensors.devices.camera import Camera, is_camera
from kinesic.sensors.devices.device import Device, WrongSystemError
from kinesic.sensors.devices.supervisor import Silence, Supervisor
from kinesic.sensors.errors import KinesicError, MissingRuntimeError
from kinesic.sensors.feeds import Feed, is_device, open_device
from kinesic.sensors.frames import Break, Frame
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.recorder import Recorder
from kinesic.service.cli import options
from kinesic.service.cli.printing import tell
from kinesic.service.connecting import socket_url
from kinesic.service.messages import STREAM_NAME
from kinesic.service.runtime.forwarder import Forwarder
from kinesic.service.runtime.sources import open_feed
from kinesic.service.settings import DEFAULT_STREAM

Source = Annotated[str, Option(envvar="KINESIC_SOURCE", help=options.SOURCES)]
_ADVICE_FOR_SLOW_SENSOR = {
    "kinect": "Give the sensor a USB 3 port of its own.",
    "azure": "Body tracking is that slow on the processor: it needs a graphics card, "
    "with the CUDA libraries of the Body Tracking SDK.",
}
_ADVICE_FOR_SLOW_CAMERA = "Webcams slow down in dim light, and each person takes processor time."


def record(
    out: Annotated[Path, Argument(help="A new .jsonl or .jsonl.gz file.")],
    source: Source = "kinect",
    seconds: Annotated[float | None, Option(min=0, help="Stop after this long.")] = None,
    subject: Annotated[str | None, Option(help="Who is being recorded.")] = None,
    speed: options.Speed = 1.0,
    *,
    reading: ReadOptions,
) -> None:
    """Save a sensor's frames until Ctrl-C."""
    feed = open_feed(source, speed, False, reading)
    with closing(Recorder(out, subject)) as recorder, suppress(KeyboardInterrupt):
        tell(f"Recording to {out} (Ctrl-C stops it)")
        asyncio.run(_record(feed, recorder, seconds))
    if not recorder.frames:
        raise KinesicError("no frames came, so nothing was saved: run `kinesic doctor`")
    dropped = f", and dropped {feed.dropped}" if feed.dropped else ""
    tell(f"Saved {recorder.frames} frames{dropped}")


async def _record(feed: Feed, recorder: Recorder, seconds: float | None) -> None:
    """Write a feed's entries until it ends, or for `seconds` by the sensor's clock."""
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
    *,
    reading: ReadOptions,
) -> None:
    """Push a sensor's frames to a service on another machine."""
    if not re.fullmatch(STREAM_NAME, stream):
        raise KinesicError(f"a stream's name must match {STREAM_NAME}")
    addresses = [socket_url(url, f"/v1/streams/{stream}/frames") for url in urls]
    feed = open_feed(source, speed, loop, reading)
    feed.needs_every_picture = True  # Someone at the other end may want the pointer.
    with suppress(KeyboardInterrupt):
        asyncio.run(Forwarder(feed, addresses, token).run())


def doctor(
    source: Annotated[
        str,
        Option(
            envvar="KINESIC_SOURCE",
            help="kinect, azure, webcam, webcam:N, or a network camera's address.",
        ),
    ] = "kinect",
    seconds: Annotated[float, Option(min=3, help="How long to wait for someone.")] = 10,
    zone: options.PlayZone = None,
    pose_models: options.PoseModels = None,
) -> None:
    """Check a sensor, and say how to fix what is wrong."""
    if not is_device(source):
        raise KinesicError("--source must be kinect, azure, webcam, webcam:N or a camera's address")
    for passed, finding in _examine(source, seconds, zone, ReadOptions(pose_models=pose_models)):
        print(f"{'ok  ' if passed else 'FAIL'}  {finding}")
        if not passed:
            raise Exit(1)
    print(f"All is well. Next: kinesic serve --source {'ADDRESS' if '://' in source else source}")


def _examine(
    source: str, seconds: float, zone: Zone | None, reading: ReadOptions
) -> Iterator[tuple[bool, str]]:
    """Run the checks in order, and yield whether each passed and what it found."""
    try:
        device = open_device(source, reading)
    except WrongSystemError as error:
        yield False, f"Wrong operating system. {error}"
        return
    except MissingRuntimeError as error:
        yield False, f"Missing runtime. {error}"
        return
    if isinstance(device, Camera):
        device.needs_every_picture = True  # To tell its true rate.
    yield True, "The runtime is installed."

    tell(f"Stand in front of the sensor. Waiting for up to {seconds:g} s.")
    frames, advice = _collect_frames(device, seconds)
    if len(frames) < 2:
        yield False, f"No frames: {advice}."
        return
    plausibility, framing = Plausibility(), Framing(zone, leg_labels(load_model()))
    for frame in frames:
        plausibility.see(frame)
        framing.see(frame)
    rate_hz = (len(frames) - 1) / (frames[-1].time_s - frames[0].time_s)
    finding = f"Frames arrive, {rate_hz:.0f} a second."
    if rate_hz < SLOWEST_HZ:
        remedy = _ADVICE_FOR_SLOW_SENSOR.get(source, _ADVICE_FOR_SLOW_CAMERA)
        finding += f" Actions need {SLOWEST_HZ} or more. {remedy}"
    yield rate_hz >= SLOWEST_HZ, finding
    if plausibility.finding:
        yield False, f"The frames make no sense: {plausibility.finding}."
    if people := max(len(frame.bodies) for frame in frames):
        yield True, f"People in view: {people}."
        if framing.advice:
            yield True, f"Note that {framing.advice}."
    elif framing.advice:
        yield False, f"Nobody in view, and {framing.advice}."
    else:
        kinect = "Stand 1.5 to 4 m away, facing the sensor, head to feet in sight."
        camera = "Face the camera, with at least your head and chest in the picture."
        yield False, f"Nobody in view. {camera if is_camera(source) else kinect}"


def _collect_frames(device: Device, seconds: float) -> tuple[list[Frame], str]:
    """Collect frames until someone is seen or the time is up.

    Returns the frames, and the last reason that the device gave for sending none.
    """
    stop = Event()
    timer = Timer(seconds, stop.set)
    timer.daemon = True
    timer.start()
    frames, advice = [], "the sensor did not start in time"
    for arrival in Supervisor(device, stop).run():
        if isinstance(arrival, Silence):
            advice = arrival.detail
        elif isinstance(arrival, Frame):
            frames.append(arrival)
            if arrival.bodies and len(frames) > 30:
                stop.set()
    return frames, advice
