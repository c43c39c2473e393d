"""Run kinesic with the real pykinect-azure on fake k4a and k4abt libraries."""

import ctypes
from pathlib import Path
from types import SimpleNamespace

from kinesic.service.cli import main
from tests.fakes.scene import FOLDER, Scene, is_set, log

SUCCEEDED, FAILED = 0, 1
scene = Scene()
driver = SimpleNamespace(frame=None, unreleased=0)


def give(handle):
    handle.contents = handle._type_()
    return SUCCEEDED


def lend(handle):
    assert driver.unreleased == 0, "a handle was leaked or released twice"
    driver.unreleased += 1
    return give(handle)


def release(_handle):
    driver.unreleased -= 1


def get_capture(_device, capture, timeout_ms):
    driver.frame = scene.next_frame(timeout_ms)
    return lend(capture) if driver.frame else FAILED


def get_skeleton(_frame, index, skeleton):
    for joint, (x, y, z) in zip(skeleton.joints, driver.frame.bodies[index].joints, strict=True):
        joint.position.v[:] = (-1000 * x, -1000 * y, 1000 * z)
        joint.confidence_level = 2
    return SUCCEEDED


FUNCTIONS = {
    "k4a_device_get_installed_count": lambda: int(is_set("plugged")),
    "k4a_device_open": lambda _, device: log("open") or give(device),
    "k4a_device_close": lambda _: log("close"),
    "k4a_device_get_capture": get_capture,
    "k4a_capture_release": release,
    "k4abt_tracker_create": lambda *given: FAILED if is_set("no gpu") else give(given[-1]),
    "k4abt_tracker_pop_result": lambda _, frame, __: lend(frame),
    "k4abt_frame_release": release,
    "k4abt_frame_get_num_bodies": lambda _: len(driver.frame.bodies),
    "k4abt_frame_get_body_id": lambda _, index: int(driver.frame.bodies[index].id),
    "k4abt_frame_get_body_skeleton": get_skeleton,
    "k4abt_frame_get_device_timestamp_usec": lambda _: round(driver.frame.time_s * 1e6),
}


class FakeLibrary:
    def __getattr__(self, name):
        return FUNCTIONS.get(name, lambda *_: SUCCEEDED)


def faking(load):
    def load_or_fake(name, *arguments, **options):
        if not any(part in str(name) for part in ("k4a", "onnxruntime")):
            return load(name, *arguments, **options)
        is_missing = Path(name).is_relative_to(FOLDER.parent) and not Path(name).parent.exists()
        if is_set("no runtime") or is_missing:
            raise OSError(f"{name}: cannot open shared object file")
        return FakeLibrary()

    return load_or_fake


ctypes.CDLL = faking(ctypes.CDLL)
ctypes.cdll.LoadLibrary = faking(ctypes.cdll.LoadLibrary)
main()
