"""A live camera as the service's sensor, from real pixels to events."""

import sys

import pytest

from tests.fakes.network_camera import PASSWORD, NetworkCamera
from tests.serving import kinesic, until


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
