"""A webcam or a network camera as a sensor."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, Queue
from threading import Event, Thread
from typing import Any

from kinesic.sensors.arrays import Picture
from kinesic.sensors.camera.pacing import Pace
from kinesic.sensors.camera.runtime import load_libraries
from kinesic.sensors.devices.device import DeviceError
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.frames import Frame
from kinesic.sensors.layouts import MEDIAPIPE
from kinesic.sensors.parsing.raw import ReadOptions

_CAMERA_SOURCE = re.compile(r"webcam(:.*)?|(rtsps?|https?)://.*", re.IGNORECASE)
_NETWORK_TIMEOUT_MS = 5000
# A picture is dark if 99 in 100 of its values are under this, out of 255.
_BRIGHTNESS_OF_DARK_PICTURE = 24
_PERMISSION_ADVICE = {
    "darwin": "allow your terminal under System Settings, Privacy & Security, Camera",
    "win32": "allow desktop apps under Settings, Privacy & security, Camera",
}


def is_camera(source: str) -> bool:
    return bool(_CAMERA_SOURCE.fullmatch(source))


class Camera:
    """A webcam or a network camera as a `Device`, which is also its own `Connection`.

    `source` is `webcam`, `webcam:N` or an address. No message ever repeats an address.
    People are looked for in fifteen pictures a second, or in all if `needs_every_picture` is set.
    `dropped` counts those that a newer picture replaced while the machine was busy.
    """

    layout = MEDIAPIPE

    def __init__(self, source: str, options: ReadOptions) -> None:
        number = re.fullmatch(r"webcam(?::([0-9]{1,2}))?", source.lower())
        if not number and source.lower().startswith("webcam"):
            raise KinesicError("a webcam's number goes after a colon, as in --source webcam:1")
        self._number = int(number[1] or 0) if number else None
        self._address = source
        load_libraries()
        from kinesic.sensors.camera.people import People

        self._people, self._pace = People(options), Pace()
        self.needs_every_picture, self.dropped = False, 0
        self._started_s = time.perf_counter()
        if sys.platform == "darwin" and self._number is not None:
            self._open().release()  # Only the main thread can ask the user for the camera.

    @contextmanager
    def connect(self) -> Iterator["Camera"]:
        capture = self._open()
        if not capture.isOpened():
            raise DeviceError(self._why_no_video())
        self._newest: Queue[tuple[Picture, float] | None] = Queue()
        self._has_sent = self._is_dark = False
        stop = Event()
        reader = Thread(target=self._keep_newest, args=(capture, self._newest, stop), daemon=True)
        reader.start()
        try:
            yield self
        finally:
            stop.set()
            reader.join(_NETWORK_TIMEOUT_MS / 1000 + 1)

    def read(self, timeout_s: float) -> Frame | None:
        try:
            arrival = self._newest.get(timeout=timeout_s)
        except Empty:
            return None
        if arrival is None:
            stopped = "the camera has stopped: check its cable or its network"
            raise DeviceError(stopped if self._has_sent else self._why_no_video())
        picture, arrived_s = arrival
        self._has_sent = True
        self._is_dark = (picture[::8, ::8] < _BRIGHTNESS_OF_DARK_PICTURE).mean() > 0.99
        return None if self._is_dark else self._people.frame(picture, arrived_s - self._started_s)

    def explain_silence(self) -> str:
        if self._is_dark:
            return "the camera's picture is dark: open its shutter, or turn on a light"
        if self._number is None:
            return "the network camera has stopped sending pictures: check its network"
        return "the camera is open but sends no pictures: close other programs that use it"

    def _keep_newest(
        self, capture: Any, newest: Queue[tuple[Picture, float] | None], stop: Event
    ) -> None:
        """Read pictures until stopped. Only the newest stays queued, so that no lag builds up."""
        try:
            # Not `read`, which on Windows gives a black picture if the camera is busy.
            while not stop.is_set() and capture.grab():
                if not (self._pace.takes(time.perf_counter()) or self.needs_every_picture):
                    time.sleep(0.002)  # On Windows `grab` does not wait for a picture.
                    continue
                is_retrieved, picture = capture.retrieve()
                if not is_retrieved:
                    break
                with suppress(Empty):
                    newest.get_nowait()
                    self.dropped += 1
                newest.put((picture, time.perf_counter()))
        finally:
            capture.release()
            newest.put(None)

    def _open(self) -> Any:
        import cv2

        if self._number is not None:
            return cv2.VideoCapture(self._number)
        timeouts = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC)
        settings = [value for name in timeouts for value in (name, _NETWORK_TIMEOUT_MS)]
        # Each further decoding thread would hold back one more picture.
        settings += [cv2.CAP_PROP_N_THREADS, 1]
        return cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, settings)

    def _why_no_video(self) -> str:
        if self._number is None:
            return (
                "the network camera gives no video: check that it is on, its address and password"
            )
        if advice := _PERMISSION_ADVICE.get(sys.platform):
            return (
                f"webcam {self._number} is absent, busy or not allowed: plug it in, close other "
                f"programs that use it, and {advice}"
            )
        device = Path(f"/dev/video{self._number}")
        if not device.exists():
            return f"there is no webcam at {device}: plug one in, or choose another with webcam:N"
        if not os.access(device, os.R_OK | os.W_OK):
            return f"you may not use {device}: add yourself to the group `video`, and log in again"
        return (
            f"{device} is busy or is no camera: close other programs that use it, or try webcam:N"
        )
