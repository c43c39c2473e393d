"""The adapters, through the real pykinect2 and pykinect-azure, with fake drivers beneath them."""

import re
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.layouts import AZURE, KINECT_V2
from tests.factories import in_layout, recording_of, saved
from tests.needs import need
from tests.serving import events, eventually, kinesic, labels, recognized, refusal, until


@dataclass
class FakeSensor:
    name: str
    folder: Path
    frames: list

    @property
    def options(self):
        program = [sys.executable, "-m", f"tests.fakes.{self.name}"]
        return {"program": program, "env": {"FAKE_SENSOR": self.folder}}

    @property
    def calls(self):
        return (self.folder / "calls").read_text().split()

    def show(self, frames):
        return saved(recording_of(frames), self.folder / "scene.jsonl")

    def set(self, *flags):
        for flag in flags:
            (self.folder / flag).touch()

    def doctor(self):
        return kinesic("doctor", "--source", self.name, "--seconds", 3, **self.options)


@pytest.fixture
def kinect(show, tmp_path):
    need(sys.platform != "win32", "a system on which Windows can be faked")
    states = {"tracking": (2,) * 23 + (1, 0), "hands": ("closed", "lasso")}
    frames = [in_layout(f, KINECT_V2, "72057594037928243", **states) for f in show.frames()]
    return FakeSensor("kinect", tmp_path, frames)


@pytest.fixture
def azure(show, tmp_path):
    imported = subprocess.run([sys.executable, "-c", "import pykinect_azure"], capture_output=True)
    need(imported.returncode == 0, "the azure extra, and libGL for its OpenCV")
    frames = [replace(in_layout(f, AZURE, tracking=(2,) * 32), floor=None) for f in show.frames()]
    return FakeSensor("azure", tmp_path, frames)


@pytest.fixture(params=["kinect", "azure"])
def sensor(request):
    return request.getfixturevalue(request.param)


def test_absent_then_plugged_then_pulled_mid_gesture_then_replugged(sensor, serve, tmp_path):
    whole = recognized(sensor.show(sensor.frames))
    sensor.show([frame for frame in sensor.frames if frame.time_s <= whole[2]["t"] + 0.2])
    service = serve("--source", sensor.name, "--record", tmp_path / "saved", **sensor.options)
    eventually(lambda: "is connected: check its power" in service.stderr)

    with service.subscribe() as socket:
        assert "check its power" in until(socket, state="waiting")[-1]["detail"]
        sensor.set("pull at the end", "plugged")
        first = until(socket, state="silent")
        assert events(first) == recognized(tmp_path / "scene.jsonl")
        assert [m["type"] for m in first[-3:]] == ["action_end", "body", "status"]

        sensor.show(sensor.frames)
        sensor.set("plugged")
        second = until(socket, state="left")
        assert labels(second) == labels(whole) == ["throw", "wave"]
        assert events(second)[0]["start"] > events(first)[-1]["t"]

    service.stop()
    assert sensor.calls.count("open") == sensor.calls.count("close")
    assert sensor.calls.count("subscribe") == sensor.calls.count("unsubscribe")
    (recording,) = (tmp_path / "saved").iterdir()
    assert recognized(recording) == events(first + second)


def test_record_saves_each_frame_once_with_all_that_the_sensor_gave(sensor, tmp_path):
    """The fake Kinect also repeats frames, raises COM errors and shuffles its slots."""
    first = sensor.frames[0].bodies[0]
    others = tuple(
        replace(first, id=str(n), joints=(first.joints + n).round(4)) for n in range(2, 7)
    )
    frames = [replace(frame, bodies=frame.bodies + others) for frame in sensor.frames[:70]]
    sensor.show(frames)
    sensor.set("plugged")
    out = tmp_path / "out.jsonl.gz"
    result = kinesic("record", out, "--source", sensor.name, "--seconds", 2.31, **sensor.options)
    assert "Saved 70 frames" in result.stderr

    def lines(frames):
        ordered = (tuple(sorted(f.bodies, key=lambda body: body.id)) for f in frames)
        pairs = zip(frames, ordered, strict=True)
        return [to_line(replace(frame, bodies=bodies, view=None)) for frame, bodies in pairs]

    saved = list(open_recording(out).frames())
    assert lines(saved) == lines(frames)
    assert all(frame.view for frame in saved)


@pytest.mark.parametrize(
    ("flags", "people", "finding"),
    [
        (["no runtime"], True, "FAIL  Missing runtime"),
        ([], True, "FAIL  No frames: no"),
        (["plugged"], False, "FAIL  Nobody in view"),
        (["plugged"], True, "All is well"),
    ],
)
def test_the_doctor_tells_the_causes_apart(sensor, flags, people, finding):
    sensor.show(sensor.frames if people else [replace(sensor.frames[0], bodies=())])
    sensor.set(*flags)
    result = sensor.doctor()
    assert finding in result.stdout.splitlines()[-1]
    assert result.returncode == ("FAIL" in finding)


@pytest.mark.parametrize(
    ("flag", "advice"), [("no service", "KinectMonitor"), ("unreadable", "could not be read")]
)
def test_a_failing_kinect_driver_is_explained(kinect, flag, advice):
    kinect.show(kinect.frames)
    kinect.set("plugged", flag)
    assert advice in kinect.doctor().stdout


def test_the_azure_package_exiting_does_not_end_the_service(azure, serve):
    azure.show(azure.frames)
    azure.set("plugged", "no gpu")
    service = serve("--source", "azure", **azure.options)
    eventually(lambda: "did not start" in service.stderr)
    with service.subscribe() as socket:
        (azure.folder / "no gpu").unlink()
        assert labels(until(socket, state="left")) == ["throw", "wave"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows is the right system")
def test_off_windows_the_next_step_is_the_forwarder():
    assert "Wrong operating system" in kinesic("doctor").stdout
    assert "kinesic forward" in refusal("serve", "--source", "kinect")


def test_a_femto_whose_timestamps_are_all_zero_is_timed_by_our_clock(azure):
    azure.show([replace(frame, time_s=0.0) for frame in azure.frames])
    azure.set("plugged")
    frames = re.search(r"Frames arrive, (\d+) a second", (said := azure.doctor().stdout))
    assert int(frames[1]) > 10
    assert "All is well" in said


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda frame: replace(frame, time_s=15 * frame.time_s), "FAIL  Frames arrive, 2 a second"),
        (lambda frame: replace(frame, time_s=5.0), "clock stands still"),
    ],
)
def test_the_doctor_fails_a_sensor_that_is_too_slow_or_whose_clock_is_stuck(
    sensor, change, finding
):
    sensor.show([change(frame) for frame in sensor.frames * 3][: 40 if "2 a" in finding else None])
    sensor.set("plugged")
    assert finding in sensor.doctor().stdout.splitlines()[-1]


def test_the_k4a_library_may_lie_in_a_folder_with_k4a_in_its_name(azure):
    (library := azure.folder / "orbbec-k4a/libk4a.so").parent.mkdir()
    library.touch()
    azure.show(azure.frames)
    azure.set("plugged")
    options = azure.options
    options["env"] |= {"KINESIC_K4A_PATH": library}
    assert "All is well" in kinesic("doctor", "--source", "azure", **options).stdout
