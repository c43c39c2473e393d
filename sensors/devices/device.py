"""The interface of a live sensor, and its errors."""

from contextlib import AbstractContextManager
from typing import Protocol

from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Frame
from kinesic.sensors.layouts import Layout

# 0.01 mm, far finer than a sensor measures. The rest of a float32's digits only bloat recordings.
DECIMALS = 5


class WrongSystemError(KinesicError):
    """The sensor cannot work on this operating system."""


class DeviceError(KinesicError):
    """The sensor is absent or has failed. Opening it again may help."""


class Connection(Protocol):
    """An open sensor, from which frames are read."""

    def read(self, timeout_s: float) -> Frame | None:
        """Return the next frame, or `None` if none comes in time."""

    def explain_silence(self) -> str:
        """The likely reason why no frames come, and what to do."""


class Device(Protocol):
    """A live sensor, which can be connected to again after a failure.

    Creating one loads its runtime. One thread must do all the connecting and reading.
    """

    layout: Layout

    def connect(self) -> AbstractContextManager[Connection]: ...
