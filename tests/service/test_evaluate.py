import json

import pytest

from kinesic.sensors.motion import Motion
from tests.factories import recording_of, saved, wandering
from tests.serving import kinesic, refusal


@pytest.fixture
def takes(tmp_path):
    for kind, label in enumerate(["cost $5^", "héllo"]):
        for number in range(4):
            frames = Motion.clip(wandering(30 + number, kind), 30, label, "").frames()
            saved(recording_of(frames), tmp_path / "takes" / label / f"{number}.jsonl")
    (tmp_path / "takes" / "héllo" / ".DS_Store").write_bytes(b"\0")
    return tmp_path / "takes"


def test_a_users_folder_is_evaluated_and_drawn(takes, tmp_path):
    picture = tmp_path / "confusion.png"
    result = kinesic("evaluate", "folder", "--data", takes, "--json", "--confusion", picture)
    report = json.loads(result.stdout)
    assert (report["accuracy"], report["classes"]) == (1, {"cost $5^": 1, "héllo": 1})
    assert "says nothing about other people" in result.stderr
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_msr_is_the_mean_of_its_three_subsets(data):
    result = kinesic("evaluate", "msr-action3d", "--data", data, "--method", "jl", "--json")
    report = json.loads(result.stdout)
    assert list(report["subsets"]) == ["AS1", "AS2", "AS3"]
    assert report["accuracy"] == pytest.approx(sum(report["subsets"].values()) / 3)


def test_mistakes_name_the_choices(takes):
    assert "utkinect" in refusal("evaluate", "ntu", "--data", takes)
    assert "srpsfa" in refusal("evaluate", "folder", "--data", takes, "--method", "best")
    assert "holds no files named like" in refusal("evaluate", "utd-mhad", "--data", takes)
