"""A live camera as the service's sensor, from real pixels to events."""

import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from kinesic.sensors.devices.camera import Camera
from kinesic.sensors.devices.device import DeviceError
from kinesic.sensors.parsing.raw import ReadOptions
from tests.fakes.network_camera import PASSWORD, NetworkCamera
from tests.needs import SQUATS, program
from tests.serving import PATIENCE_S, eventually, free_port, kinesic, until


def test_a_network_camera_gives_actions_and_its_status_follows_it(serve, cv2, pose_models, squats):
    jpegs = [cv2.imencode(".jpg", picture)[1].tobytes() for picture in squats]
    dark = [cv2.imencode(".jpg", squats[0] // 20)[1].tobytes()]
    with NetworkCamera(jpegs) as camera:
        service = serve("--source", camera.address, "--pose-models", pose_models)
        with service.subscribe("types=action,status") as socket:
            until(socket, label="squat")
            camera.jpegs = []
            assert "has stopped" in until(socket, state="silent")[-1]["detail"]
            camera.jpegs = dark
            while "is dark" not in until(socket, state="silent")[-1]["detail"]:
                pass
            camera.jpegs = jpegs
            until(socket, state="running")
            until(socket, label="squat")
        service.stop()
        wrong = camera.address.replace("ann:", "bob:")
        results = [
            kinesic(
                "doctor", "--source", address, "--pose-models", pose_models, "--seconds", time_s
            )
            for address, time_s in ((camera.address, 30), (wrong, 3))
        ]
    assert "All is well" in results[0].stdout
    assert "its address and password" in results[1].stdout
    assert PASSWORD not in "".join([service.stderr, *(x.stdout + x.stderr for x in results)])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not tell the cause")
def test_an_absent_webcam_is_named(serve, pose_models):
    service = serve("--source", "webcam:77", "--pose-models", pose_models)
    with service.subscribe("types=status") as socket:
        while "no webcam at /dev/video77" not in until(socket, state="waiting")[-1]["detail"]:
            pass


def test_an_rtsp_camera_gives_actions_at_15_hz(start, serve, pose_models, tmp_path):
    address, settings = f"127.0.0.1:{free_port()}", tmp_path / "mediamtx.yml"
    others_off = "".join(f"{name}: no\n" for name in ("rtmp", "hls", "webrtc", "srt"))
    settings.write_text(
        f"rtspAddress: {address}\nrtspTransports: [tcp]\n{others_off}paths:\n  hall:\n"
    )
    server = start(settings, program=[program("mediamtx")])
    eventually(lambda: "RTSP" in server.stdout)
    sending = "-v error -re -stream_loop -1 -i", "-an -c copy -f rtsp -rtsp_transport tcp"
    url = f"rtsp://{address}/hall"
    start(*sending[0].split(), SQUATS, *sending[1].split(), url, program=[program("ffmpeg")])
    service = serve("--source", url, "--pose-models", pose_models)
    with service.subscribe("types=action,skeleton") as socket:
        until(socket, label="squat")
        times_s = [x["t"] for x in until(socket, label="squat") if x["type"] == "skeleton"]
    assert (len(times_s) - 2) / (times_s[-1] - times_s[0]) < 16


@pytest.fixture
def capturing(cv2, pose_models, monkeypatch):
    """Connects to a camera whose driver is a stand-in with this `retrieve`."""

    def capturing(source, retrieve):
        driver = SimpleNamespace(isOpened=lambda: True, grab=lambda: True, release=lambda: None)
        driver.retrieve = retrieve
        monkeypatch.setattr(cv2, "VideoCapture", lambda *_: driver)
        return Camera(source, ReadOptions(pose_models=pose_models)).connect()

    return capturing


def test_a_busy_camera_on_windows_is_not_called_dark(capturing, monkeypatch):
    """DirectShow's `grab` succeeds, and its `retrieve` fails but leaves a black picture."""
    with capturing("webcam", lambda: (False, np.zeros((48, 64, 3), np.uint8))) as camera:
        monkeypatch.setattr(sys, "platform", "win32")
        with pytest.raises(DeviceError, match="close other programs"):
            camera.read(PATIENCE_S)


def test_a_network_cameras_skipped_pictures_are_counted_and_its_stall_is_its_own(capturing):
    def slowly():
        time.sleep(0.02)
        return True, np.full((48, 64, 3), 128, np.uint8)

    with capturing("rtsp://127.0.0.1/hall", slowly) as camera:
        eventually(lambda: camera.dropped >= 2)
        assert "check its network" in camera.explain_silence()
