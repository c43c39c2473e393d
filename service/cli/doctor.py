"""`kinesic doctor`: why a sensor gives nothing."""

from collections.abc import Iterator
from threading import Event, Timer
from typing import Annotated, Literal

from typer import Exit, Option

from kinesic.sensors.checks.plausibility import SLOWEST_HZ, Plausibility
from kinesic.sensors.devices.device import Device, MissingRuntimeError, WrongSystemError
from kinesic.sensors.devices.supervisor import Silence, Supervisor
from kinesic.sensors.feeds import DEVICES
from kinesic.sensors.frames import Frame
from kinesic.service.cli.printing import tell

_NEEDED = f" Actions need {SLOWEST_HZ} or more."
_TOO_SLOW = {
    "kinect": f"{_NEEDED} Give the sensor a USB 3 port of its own.",
    "azure": f"{_NEEDED} Body tracking is that slow on the processor: it needs a graphics card, "
    "with the CUDA libraries of the Body Tracking SDK.",
}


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
    if len(frames) < 2:
        yield False, f"No frames: {advice}."
        return
    plausibility = Plausibility()
    for frame in frames:
        plausibility.see(frame)
    rate_hz = (len(frames) - 1) / (frames[-1].time_s - frames[0].time_s)
    yield (
        rate_hz >= SLOWEST_HZ,
        f"Frames arrive, {rate_hz:.0f} a second." + _TOO_SLOW[source] * (rate_hz < SLOWEST_HZ),
    )
    if plausibility.finding:
        yield False, f"The frames make no sense: {plausibility.finding}."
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
