"""Sensors and replayed files behind one interface, for the event loop."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from dataclasses import replace
from threading import Event
from typing import Protocol

from kinesic.sensors.backlog import Backlog
from kinesic.sensors.devices.azure import AzureKinect
from kinesic.sensors.devices.camera import Camera, is_camera
from kinesic.sensors.devices.device import Device
from kinesic.sensors.devices.kinect import KinectV2
from kinesic.sensors.devices.supervisor import Silence, Supervisor
from kinesic.sensors.frames import Break, Frame, Header, Recording
from kinesic.sensors.parsing.raw import SKELETON_OPTIONS, ReadOptions
from kinesic.sensors.replay import replay

DEVICES: dict[str, Callable[[], Device]] = {"kinect": KinectV2, "azure": AzureKinect}


def is_device(source: str) -> bool:
    return source in DEVICES or is_camera(source)


def open_device(source: str, options: ReadOptions) -> Device:
    """Create the device that `source` names: a Kinect or a camera."""
    if is_camera(source):
        options.refuse("a live camera", SKELETON_OPTIONS)
        return Camera(source, options)
    options.refuse("a Kinect")
    return DEVICES[source]()


Arrival = Frame | Break | Silence


class Feed(Protocol):
    """An asynchronous source of frames. `dropped` counts those lost to a slow reader.

    A camera gives fifteen frames a second, unless `needs_every_picture` is set, as for a pointer.
    """

    header: Header
    dropped: int
    needs_every_picture: bool = False

    def arrivals(self) -> AsyncGenerator[Arrival, None]: ...


class FileFeed(Feed):
    """A feed that replays a recording, at `speed` times its original pace."""

    def __init__(self, recording: Recording, speed: float = 1.0, loop: bool = False) -> None:
        self.header = replace(recording.header, live=False)
        self.dropped = 0
        self.speed = speed
        self._recording = recording
        self._loop = loop

    def arrivals(self) -> AsyncGenerator[Arrival, None]:
        return replay(self._recording, self.speed, self._loop)


class DeviceFeed(Feed):
    """A feed that reads a live sensor. It uses a separate thread, because drivers block."""

    def __init__(self, device: Device) -> None:
        self.header = Header(device.layout, live=True)
        self.dropped = 0
        self._device = device

    async def arrivals(self) -> AsyncGenerator[Arrival, None]:
        loop, stop = asyncio.get_running_loop(), Event()
        backlog: Backlog[Arrival] = Backlog()

        def read() -> None:
            for arrival in Supervisor(self._device, stop).run():
                loop.call_soon_threadsafe(backlog.put, arrival)

        reader = loop.run_in_executor(None, read)
        reader.add_done_callback(lambda _: backlog.put(Break()))  # Wakes us if the thread dies.
        try:
            while not reader.done():
                yield await backlog.get()
                self.dropped = backlog.dropped
                if isinstance(self._device, Camera):
                    self._device.needs_every_picture = self.needs_every_picture
                    self.dropped += self._device.dropped
        finally:
            stop.set()
            await reader
