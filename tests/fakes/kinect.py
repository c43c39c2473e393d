"""Run kinesic with the real pykinect2 on a fake Windows, COM and Kinect20.dll.

It alters ctypes, so it needs a process of its own: `python -m tests.fakes.kinect serve ...`.
"""

import _ctypes
import ctypes
import sys
from types import ModuleType, SimpleNamespace

from kinesic.service.cli import main
from tests.fakes.scene import Scene, is_set, log

HAND_STATES = {None: 0, "open": 2, "closed": 3, "lasso": 4}
scene = Scene()
driver = SimpleNamespace(frame=None, arrivals=0)
objects = {}


class COMError(Exception):
    pass


def point_at(pointer, address, target):
    """Make a ctypes pointer stand for a Python object, as comtypes makes it for a COM one."""
    objects[address] = target
    pointer.contents = pointer._type_.from_address(address)
    type(pointer).__getattr__ = lambda self, name: getattr(
        objects[ctypes.addressof(self.contents)], name
    )
    return pointer


def com_body(body):
    def get_joints(capacity, joints):
        for index in range(capacity):
            position = joints[index].Position
            position.x, position.y, position.z = body.joints[index]
            joints[index].TrackingState = body.tracking[index]

    if body is None:
        return SimpleNamespace(IsTracked=False)
    unused = ("IsRestricted", "Engaged", "Lean", "LeanTrackingState", "ClippedEdges")
    return SimpleNamespace(
        IsTracked=True,
        TrackingId=int(body.id),
        HandLeftState=HAND_STATES[body.hands[0]],
        HandRightState=HAND_STATES[body.hands[1]],
        GetJoints=get_joints,
        GetJointOrientations=lambda *_: None,
        **dict.fromkeys((*unused, "HandLeftConfidence", "HandRightConfidence"), 0),
    )


def acquire_frame():
    frame = driver.frame

    def fill(capacity, slots):
        assert not any(slots[slot] for slot in range(capacity)), "released bodies were reused"
        for slot in range(capacity):
            index = (slot + driver.arrivals) % capacity  # A slot is no identity.
            body = frame.bodies[index] if index < len(frame.bodies) else None
            slots[slot] = point_at(slots._type_(), 0x1000 + slot, com_body(body))

    return SimpleNamespace(
        GetAndRefreshBodyData=fill,
        RelativeTime=round(frame.time_s * 1e7),
        FloorClipPlane=SimpleNamespace(**dict(zip("xyzw", frame.floor, strict=True))),
    )


def event_data(_handle):
    if is_set("unreadable") or driver.arrivals % 50 == 0:
        raise COMError
    return SimpleNamespace(FrameReference=SimpleNamespace(AcquireFrame=acquire_frame))


def wait_for_frame(_handle, timeout_ms):
    """Two arrivals in fifty are spurious: one fails with a COM error, one repeats a frame."""
    driver.arrivals += 1
    if driver.frame is None or driver.arrivals % 25:
        driver.frame = scene.next_frame(timeout_ms)
    return 0 if driver.frame else 0x102


class Sensor:
    BodyFrameSource = SimpleNamespace(
        OpenReader=lambda: SimpleNamespace(
            SubscribeFrameArrived=lambda: log("subscribe") or 7,
            UnsubscribeFrameArrived=lambda _: log("unsubscribe"),
            GetFrameArrivedEventData=event_data,
        )
    )
    IsAvailable = property(lambda _: is_set("plugged"))
    Open = staticmethod(lambda: log("open"))
    Close = staticmethod(lambda: log("close"))


def get_default_sensor(reference):
    if is_set("no service"):
        raise OSError("E_FAIL")
    point_at(reference._obj, 0x100, Sensor())


class FakeDll:
    GetDefaultKinectSensor = staticmethod(get_default_sensor)
    WaitForSingleObject = staticmethod(wait_for_frame)

    def __init__(self, name):
        if name == "Kinect20" and is_set("no runtime"):
            raise FileNotFoundError(name)

    def __getattr__(self, name):
        return lambda *_: 0


def wrong_version(_):
    raise ImportError("Wrong version")


def install():
    class Guid(ctypes.Structure):
        _fields_ = [("data", ctypes.c_uint32 * 4)]

        def __init__(self, text=""):
            pass

    comtypes = sys.modules["comtypes"] = ModuleType("comtypes")
    vars(comtypes).update(
        IUnknown=type("IUnknown", (ctypes.Structure,), {}),
        GUID=Guid,
        hresult=SimpleNamespace(),
        _check_version=wrong_version,
        **dict.fromkeys(("COMMETHOD", "helpstring", "dispid"), lambda *_: None),
    )
    ctypes.WinDLL, ctypes.HRESULT, _ctypes.COMError = FakeDll, ctypes.c_int32, COMError


install()
main()
