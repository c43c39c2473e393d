"""Files that users stored with a release open whole, and give what they gave then."""

import json
import shutil
from datetime import UTC, datetime

import numpy as np
import pytest

from kinesic.models.heads.svm import HISTOGRAMS
from kinesic.models.messages import Action
from kinesic.models.recognizer import Recognizer
from kinesic.models.storage import load_model, save_model
from kinesic.models.training.training_set import StoredWindows
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.motion import Motion
from tests.needs import ROOT
from tests.serving import events, kinesic, labels, recognized

RELEASE = ROOT / "tests/released/0.1.0"
MODEL = RELEASE / "data/models/taught.kinesic"
RECORDINGS = ["recording.jsonl", "recording.jsonl.gz", "recording.csv"]
LABELS = ["cut/chop", "lasso", "point up"]

SECOND = ROOT / "tests/released/0.2.0"
FORMAT_2 = {path.stem: path for path in sorted(SECOND.glob("data/models/*"))}
THIRD = ROOT / "tests/released/0.3.0"
LATER_MODELS = [*FORMAT_2.values(), *sorted(THIRD.glob("data/models/*"))]
HOP_S = 1 / 15


def lines(name, release=RELEASE):
    return [json.loads(line) for line in (release / name).read_text("utf-8").splitlines()]


def assert_same_events(now, then, fields=("label", "t", "side")):
    for kind, compared in (("action", fields), ("action_end", set(fields) - {"t"})):
        new, old = (
            [{x: m[x] for x in compared if x in then[0]} for m in messages if m["type"] == kind]
            for messages in (now, then)
        )
        assert new == [pytest.approx(message, abs=0.0015) for message in old]


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_recording_opens_whole(name):
    recording = open_recording(RELEASE / name)
    assert recording.header.started_at == datetime(2026, 1, 1, 12, tzinfo=UTC)
    assert [json.loads(to_line(x)) for x in (recording.header, *recording)] == lines(RECORDINGS[0])


@pytest.mark.parametrize("name", RECORDINGS)
def test_the_model_gives_the_same_events(name):
    assert_same_events(recognized(RELEASE / name, "--model", MODEL), events(lines("events.jsonl")))


def release_and_name(path):
    return f"{path.parents[2].name} {path.stem}"


@pytest.mark.parametrize("path", LATER_MODELS, ids=release_and_name)
def test_a_later_model_gives_the_same_events_and_so_does_its_saved_copy(path, tmp_path):
    release = path.parents[2]
    # Before format 3, an action's times were those of a window, and now they are measured.
    measured = ("start", "peak_t", "confidence") if release == THIRD else ()
    save_model(load_model(path), tmp_path / "copy")
    for model in (path, tmp_path / "copy"):
        now = recognized(release / "recording.jsonl.gz", "--model", model)
        then = lines(f"events/{path.stem}.jsonl", release)
        assert_same_events(now, then, ("label", "t", "side", *measured))


@pytest.mark.parametrize("path", [MODEL, *LATER_MODELS], ids=release_and_name)
def test_a_released_model_gives_the_same_labels_on_real_recordings(path, data):
    listed = (THIRD if THIRD in path.parents else SECOND) / "events/real.json"
    model = load_model(path)
    for recording, then in json.loads(listed.read_text("utf-8"))[path.stem].items():
        messages = Recognizer(model).run(open_recording(data / recording), windows=False)
        now = [[message.t, message.label] for message in messages if isinstance(message, Action)]
        assert now == [[pytest.approx(t, abs=2 * HOP_S + 0.01), label] for t, label in then]


def test_the_features_are_the_same():
    (head,), golden = load_model(MODEL).heads, np.load(RELEASE / "features.npz")
    signals = head.front_end.signals(Motion(np.arange(30) / 15, golden["poses"]))
    for name, signal, layout in (
        ("harmonics", "harmonics", head.layout),
        ("histograms", "votes", HISTOGRAMS),
    ):
        windows = StoredWindows([signals[signal]], head.window_frames[:1], layout)
        np.testing.assert_allclose(windows.means(np.array([29]))[0], golden[name], atol=1e-5)


def test_the_data_folder_is_listed_and_its_takes_still_teach(serve, tmp_path):
    folder = shutil.copytree(RELEASE / "data", tmp_path / "data")
    service = serve("--data-dir", folder)
    takes = service.http("/v1/takes")[1]
    assert {label: len(paths) for label, paths in takes.items()} == dict.fromkeys(LABELS, 2)
    assert service.http("/v1/model", "PUT", {"name": "taught"})[0] == 204
    assert service.http("/v1/model")[1]["labels"] == LABELS

    assert kinesic("train", folder / "takes", "-o", tmp_path / "new.kinesic").returncode == 0
    found = recognized(RELEASE / RECORDINGS[0], "--model", tmp_path / "new.kinesic")
    assert labels(found) == labels(lines("events.jsonl"))


def test_the_ticks_of_a_data_folder_are_shown_and_still_apply(serve, tmp_path):
    folder = shutil.copytree(SECOND / "data", tmp_path / "data")
    studio = serve("--data-dir", folder).http("/v1/studio")[1]
    ticked = {(label, tick) for label, c in studio["choices"].items() for tick in c if c[tick]}
    assert ticked == {("hook", "either_side"), ("point up", "sustained")}
    assert set(studio["taught"]) == set(FORMAT_2)
    counts = {label: len(takes) for label, takes in studio["takes"].items()}
    assert counts == {"_background": 1, "golf": 2, "hook": 2, "point up": 2}

    # The takes show a right hook, and the recording a left one.
    assert kinesic("train", folder / "takes", "-o", tmp_path / "new.kinesic").returncode == 0
    found = recognized(SECOND / "recording.jsonl.gz", "--model", tmp_path / "new.kinesic")
    assert labels(found) == ["golf", "hook", "point up"]
