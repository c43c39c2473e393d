"""`kinesic doctor`: why a sensor gives nothing."""

from collections.abc import Iterator
from threading import Event, Timer
from typing import Annotated, Literal

from typer import Exit, Option

from kinesic.sensors.devices.device import Device, MissingRuntimeError, WrongSystemError
from kinesic.sensors.devices.supervisor import Silence, Supervisor
from kinesic.sensors.feeds import DEVICES
from kinesic.sensors.frames import Frame
from kinesic.service.cli.printing import tell


def doctor(
    source: Literal["kinect", "azure"] = "kinect",
    seconds: Annotated[float, Option(min=3, help="How long to wait for someone.")] = 10,
) -> None:
    """Say why a sensor gives nothing, and what to do."""
    for passed, finding in _examine(source, seconds):
        print(f"{'ok  ' if passed else 'FAIL'}  {finding}")
        if not passed:
            raise Exit(1)
    print(f"All is well. Next: kinesic serve --source {source}")


def _examine(source: str, seconds: float) -> Iterator[tuple[bool, str]]:
    try:
        device = DEVICES[source]()
    except (WrongSystemError, MissingRuntimeError) as error:
        kind = (
            "Wrong operating system" if isinstance(error, WrongSystemError) else "Missing runtime"
        )
        yield False, f"{kind}. {error}"
        return
    yield True, "The runtime is installed."

    tell(f"Stand in front of the sensor. Waiting for up to {seconds:g} s.")
    frames, advice = _watch(device, seconds)
    if not frames:
        yield False, f"No frames: {advice}."
        return
    span_s = frames[-1].time_s - frames[0].time_s
    yield True, f"Frames arrive, {(len(frames) - 1) / (span_s or 1):.0f} a second."
    if people := max(len(frame.bodies) for frame in frames):
        yield True, f"People in view: {people}."
    else:
        yield (
            False,
            "Nobody in view. Stand 1.5 to 4 m away, facing the sensor, head to feet in sight.",
        )


def _watch(device: Device, seconds: float) -> tuple[list[Frame], str]:
    """The frames until someone has been seen, and the last reason given for silence."""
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
