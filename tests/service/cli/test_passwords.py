"""No command shows the password in a camera's address, however it is misused or mistyped."""

import pytest

from kinesic.sensors.errors import without_passwords
from tests.serving import kinesic

ADDRESS = "rtsp://admin:hun@ter2@127.0.0.1:9/live"


@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} {ADDRESS}" for name in ("recognize", "inspect", "reps", "serve", "train")),
        f"recognize {ADDRESS} {ADDRESS}2",
        f"convert {ADDRESS} out.jsonl",
        f"serve --port 0 --model {ADDRESS}",
        f"serve --port {ADDRESS}",
        *(
            f"serve --port 0 --source {ADDRESS.replace('rtsp://', scheme)}"
            for scheme in ("rtps://", "rtsp:/", "rtsp//", "rtsp:", "")
        ),
        "inspect http://127.0.0.1:9/video.cgi?user=admin&pwd=hunter2",
    ],
)
def test_a_refusal_shows_no_password(command, tmp_path):
    result = kinesic(*command.split(), cwd=tmp_path, timeout=60)
    assert result.returncode
    assert not any(part in result.stdout + result.stderr for part in ("hun", "ter2"))


@pytest.mark.parametrize(
    "text", [r"C:\Users\ann@home\a.csv: line 3: bad", "mqtt://[USER:PASSWORD@]HOST", "a@b.csv: x"]
)
def test_other_text_is_left_alone(text):
    assert without_passwords(text) == text


def test_doctor_takes_its_source_from_the_environment():
    assert "--source must be" in kinesic("doctor", env={"KINESIC_SOURCE": "take.csv"}).stderr
