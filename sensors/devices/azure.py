"""Azure Kinect and Orbbec Femto, through pykinect-azure.

Its wrappers call `sys.exit` on any failure, a timeout included, and then release a handle twice.
So they only open the device, and frames are read through its plain bindings.
"""

import io
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from importlib import import_module
from typing import Any

import numpy as np

from kinesic.sensors.devices.device import DECIMALS, DeviceError
from kinesic.sensors.errors import MissingRuntimeError, how_to_install
from kinesic.sensors.frames import INFERRED, NOT_TRACKED, TRACKED, Body, Frame, View
from kinesic.sensors.layouts import AZURE, from_azure_axes

_SUCCEEDED, _TIMED_OUT = 0, 2
_TRACKER_TIMEOUT_MS = 5000
# Its narrow depth mode sees 75° across and 65° up and down.
_FIELD_OF_VIEW = View(0.767, 0.637)
_TRACKING_BY_CONFIDENCE = (NOT_TRACKED, INFERRED, TRACKED, TRACKED)


class AzureKinect:
    """An Azure Kinect or an Orbbec Femto as a `Device`."""

    layout = AZURE

    def __init__(self) -> None:
        try:
            self._package: Any = import_module("pykinect_azure")
        except ImportError as error:
            raise MissingRuntimeError(
                f"pykinect-azure cannot be imported ({error}). {how_to_install('azure')}"
            ) from None
        try:
            with redirect_stdout(io.StringIO()) as printed:
                # Not `initialize_libraries`, which looks for a recording library that we do not
                # need, by replacing every "k4a" in the path.
                package = self._package
                package.init_k4a(os.getenv("KINESIC_K4A_PATH") or package.get_k4a_module_path())
                tracker_path = os.getenv("KINESIC_K4ABT_PATH") or package.get_k4abt_module_path()
                package.init_k4abt(tracker_path)
        except (SystemExit, OSError) as error:
            raise MissingRuntimeError(
                f"The Azure Kinect runtime is missing ({printed.getvalue().strip() or error}). "
                "Install its Sensor and Body Tracking SDKs, or name their libraries in "
                "KINESIC_K4A_PATH and KINESIC_K4ABT_PATH."
            ) from None

    @contextmanager
    def connect(self) -> Iterator["_Connection"]:
        package = self._package
        k4a, k4abt = package.k4a._k4a, package.k4abt._k4abt
        if not k4a.k4a_device_get_installed_count():
            raise DeviceError("no Azure Kinect is connected: check its power and its USB 3 cable")
        configuration = package.Configuration()
        configuration.color_resolution = package.K4A_COLOR_RESOLUTION_OFF
        configuration.depth_mode = package.K4A_DEPTH_MODE_NFOV_UNBINNED
        configuration.camera_fps = package.K4A_FRAMES_PER_SECOND_30
        configuration.synchronized_images_only = False
        with ExitStack() as undo:
            try:
                device = package.Device()
                undo.callback(device.close)
                device.start(configuration)
                tracker = package.start_body_tracker()
                undo.callback(tracker.destroy)
                undo.callback(tracker.shutdown)
            except SystemExit:
                raise DeviceError(
                    "the Azure Kinect or its body tracker did not start: close other programs "
                    "that use it, and check that Microsoft's k4abt_simple_3d_viewer works"
                ) from None
            yield _Connection(k4a, k4abt, device.handle(), tracker.handle())


class _Connection:
    def __init__(self, k4a: Any, k4abt: Any, device: Any, tracker: Any) -> None:
        self._k4a, self._k4abt, self._device, self._tracker = k4a, k4abt, device, tracker
        self._first_s = 0.0

    def read(self, timeout_s: float) -> Frame | None:
        k4a, k4abt = self._k4a, self._k4abt
        capture, result = k4a.k4a_capture_t(), k4abt.k4abt_frame_t()
        outcome = k4a.k4a_device_get_capture(self._device, capture, round(timeout_s * 1000))
        if outcome == _TIMED_OUT:
            return None
        _raise_if_failed(outcome, "stopped: check its cables")
        arrived_s = time.perf_counter()
        self._first_s = self._first_s or arrived_s
        try:
            outcome = k4abt.k4abt_tracker_enqueue_capture(
                self._tracker, capture, _TRACKER_TIMEOUT_MS
            )
        finally:
            k4a.k4a_capture_release(capture)
        _raise_if_failed(outcome, "body tracker took no frame")
        outcome = k4abt.k4abt_tracker_pop_result(self._tracker, result, _TRACKER_TIMEOUT_MS)
        _raise_if_failed(outcome, "body tracker gave no result")
        try:
            count = k4abt.k4abt_frame_get_num_bodies(result)
            bodies = tuple(self._copy_body(result, index) for index in range(count))
            # A Femto's own time is 0 until Orbbec's metadata script has been run on this machine.
            time_s = k4abt.k4abt_frame_get_device_timestamp_usec(result) / 1e6
            return Frame(time_s or arrived_s - self._first_s, AZURE, bodies, view=_FIELD_OF_VIEW)
        finally:
            k4abt.k4abt_frame_release(result)

    def explain_silence(self) -> str:
        return "the Azure Kinect is open but sends no frames: use a USB 3 port of its own"

    def _copy_body(self, result: Any, index: int) -> Body:
        k4abt = self._k4abt
        skeleton = k4abt.k4abt_skeleton_t()
        outcome = k4abt.k4abt_frame_get_body_skeleton(result, index, skeleton)
        _raise_if_failed(outcome, "lost a skeleton")
        millimetres = np.array([joint.position.v for joint in skeleton.joints], dtype=float)
        return Body(
            str(k4abt.k4abt_frame_get_body_id(result, index)),
            from_azure_axes(millimetres / 1000).round(DECIMALS),
            tuple(_TRACKING_BY_CONFIDENCE[joint.confidence_level] for joint in skeleton.joints),
        )


def _raise_if_failed(outcome: int, complaint: str) -> None:
    if outcome != _SUCCEEDED:
        raise DeviceError(f"the Azure Kinect {complaint}")
