"""Kinect v2, through pykinect2's COM interfaces.

Its `PyKinectRuntime` is not used to read: it hides errors, repeats frames and has no timestamps.
"""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np

from kinesic.sensors.devices.device import DECIMALS, DeviceError
from kinesic.sensors.devices.pykinect2_loader import load_pykinect2
from kinesic.sensors.frames import Body, Frame, HandState, View
from kinesic.sensors.layouts import KINECT_V2

_BODY_SLOTS = 6
# Its depth camera sees 70.6° across and 60° up and down.
_FIELD_OF_VIEW = View(0.708, 0.577)
_TICKS_PER_S = 10_000_000
_HAND_STATES: dict[int, HandState] = {2: "open", 3: "closed", 4: "lasso"}
_SIGNALLED, _TIMED_OUT = 0, 0x102


class KinectV2:
    """A Kinect v2 as a `Device`. It works only on Windows."""

    layout = KINECT_V2

    def __init__(self) -> None:
        self._api, self._runtime = load_pykinect2()

    @contextmanager
    def connect(self) -> Iterator["_Connection"]:
        """Open the sensor. This succeeds even with nothing plugged in, but no frames come."""
        api = self._api
        try:
            with ExitStack() as undo:
                sensor = ctypes.POINTER(api.IKinectSensor)()
                api.DefaultKinectSensor._GetDefaultKinectSensorProto(ctypes.byref(sensor))
                sensor.Open()
                undo.callback(sensor.Close)
                connection = _Connection(api, self._runtime, sensor)
                undo.callback(connection.close)
                yield connection
        except (OSError, ValueError, api.COMError) as error:  # ValueError: a null COM pointer.
            raise DeviceError(
                f"the Kinect runtime failed ({error}): check that its KinectMonitor service runs"
            ) from None


class _Connection:
    def __init__(self, api: Any, runtime: Any, sensor: Any) -> None:
        self._api, self._runtime, self._sensor = api, runtime, sensor
        self._reader = sensor.BodyFrameSource.OpenReader()
        self._arrival = self._reader.SubscribeFrameArrived()
        self._unreadable = 0

    def close(self) -> None:
        reader, self._reader = self._reader, None
        reader.UnsubscribeFrameArrived(self._arrival)

    def read(self, timeout_s: float) -> Frame | None:
        result = self._api._WaitForSingleObject(self._arrival, round(timeout_s * 1000))
        if result == _TIMED_OUT:
            return None
        if result != _SIGNALLED:
            raise DeviceError(f"waiting for the Kinect failed (code {result:#x})")
        try:
            frame = self._copy_frame()
        except (self._api.COMError, ValueError):  # Usually the frame expired before we got to it.
            self._unreadable += 1
            return None
        self._unreadable = 0
        return frame

    def explain_silence(self) -> str:
        if self._unreadable:
            return f"the Kinect's last {self._unreadable} frames could not be read: replug it"
        if self._sensor.IsAvailable:
            return (
                "the Kinect is connected but sends no frames: use a USB 3 port of its own, and "
                "enable its microphone in Windows, or the driver keeps restarting"
            )
        return "no Kinect is connected: check its power adapter and its USB 3 cable"

    def _copy_frame(self) -> Frame:
        """Copy the driver's newest frame into a `Frame`.

        The driver's frame is released on return, which lets it deliver the next one.
        """
        frame = self._reader.GetFrameArrivedEventData(self._arrival).FrameReference.AcquireFrame()
        # A new array each time, each slot indexed once: every indexing makes an object that
        # releases the body when it is dropped.
        body_pointer = ctypes.POINTER(self._api.IBody)
        slots = ctypes.cast((body_pointer * _BODY_SLOTS)(), ctypes.POINTER(body_pointer))
        frame.GetAndRefreshBodyData(_BODY_SLOTS, slots)
        pointers = [slots[index] for index in range(_BODY_SLOTS)]
        people = [self._runtime.KinectBody(pointer) for pointer in pointers if pointer]
        plane = frame.FloorClipPlane
        x, y, z, w = (round(value, DECIMALS) for value in (plane.x, plane.y, plane.z, plane.w))
        has_floor = 0.9 < x * x + y * y + z * z < 1.1 and abs(w) < 100
        return Frame(
            frame.RelativeTime / _TICKS_PER_S,
            KINECT_V2,
            tuple(_copy_body(person) for person in people if person.is_tracked),
            (x, y, z, w) if has_floor else None,
            _FIELD_OF_VIEW,
        )


def _copy_body(person: Any) -> Body:
    joints = [person.joints[index] for index in range(len(KINECT_V2))]  # A pointer has no length.
    return Body(
        str(person.tracking_id),
        np.round([(j.Position.x, j.Position.y, j.Position.z) for j in joints], DECIMALS),
        tuple(joint.TrackingState for joint in joints),
        (_HAND_STATES.get(person.hand_left_state), _HAND_STATES.get(person.hand_right_state)),
    )
