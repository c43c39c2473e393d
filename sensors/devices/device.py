"""What a live sensor must offer, and the ways in which it can fail."""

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
    def read(self, timeout_s: float) -> Frame | None:
        """The next frame, if one comes in time."""

    def explain_silence(self) -> str:
        """The likely reason why no frames come, and what to do."""


class Device(Protocol):
    """Making one loads its runtime. One thread must do all the connecting and reading."""

    layout: Layout

    def connect(self) -> AbstractContextManager[Connection]: ...
