"""Files that users stored with release 0.1.0 open whole, and give what they gave then."""

import json
import shutil
from datetime import UTC, datetime

import numpy as np
import pytest

from kinesic.models.scoring.live import BodyMemory, LiveHop
from kinesic.models.storage import load_model
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from tests.needs import ROOT
from tests.serving import events, kinesic, labels, recognized

RELEASE = ROOT / "tests/released/0.1.0"
MODEL = RELEASE / "data/models/taught.kinesic"
RECORDINGS = ["recording.jsonl", "recording.jsonl.gz", "recording.csv"]
LABELS = ["cut/chop", "lasso", "point up"]


def lines(name):
    return [json.loads(line) for line in (RELEASE / name).read_text("utf-8").splitlines()]


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_recording_opens_whole(name):
    recording = open_recording(RELEASE / name)
    assert recording.header.started_at == datetime(2026, 1, 1, 12, tzinfo=UTC)
    assert [json.loads(to_line(x)) for x in (recording.header, *recording)] == lines(RECORDINGS[0])


@pytest.mark.parametrize("name", RECORDINGS)
def test_the_model_gives_the_same_events(name):
    now, then = recognized(RELEASE / name, "--model", MODEL), events(lines("events.jsonl"))
    for new, old in zip(now, then, strict=True):
        assert {field: new[field] for field in old} == pytest.approx(old, abs=0.0015)


def test_the_features_are_the_same():
    model, golden = load_model(MODEL), np.load(RELEASE / "features.npz")
    body = BodyMemory(model)
    for pose in golden["poses"]:
        ((harmonics, histograms),) = LiveHop(model, [body], pose[None], [None]).features([0])
    np.testing.assert_allclose(harmonics[0, 0], golden["harmonics"], atol=1e-5)
    np.testing.assert_allclose(histograms[0, 0], golden["histograms"], atol=1e-5)


def test_the_data_folder_is_listed_and_its_takes_still_teach(serve, tmp_path):
    folder = shutil.copytree(RELEASE / "data", tmp_path / "data")
    service = serve("--data-dir", folder)
    takes = service.http("/v1/takes")[1]
    assert {label: len(own) for label, own in takes.items()} == dict.fromkeys(LABELS, 2)
    assert service.http("/v1/model", "PUT", {"name": "taught"})[0] == 204
    assert service.http("/v1/model")[1]["labels"] == LABELS

    assert kinesic("train", folder / "takes", "-o", tmp_path / "new.kinesic").returncode == 0
    found = recognized(RELEASE / RECORDINGS[0], "--model", tmp_path / "new.kinesic")
    assert labels(found) == labels(lines("events.jsonl"))
