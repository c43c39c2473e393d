"""The routes that record takes, train and change the model."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import pytest

from kinesic.models.storage import load_model
from kinesic.models.tracking.room import Zone
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Frame, Header
from kinesic.sensors.layouts import KINECT_V1
from kinesic.service.messages import Refusal
from kinesic.service.studio import library
from kinesic.service.studio.takes import save_take
from tests.factories import acted, recording_of, taught_folder, together
from tests.needs import linux_only, program
from tests.serving import KINESIC, environment, eventually, labels, patched, until

HEADER, LABEL = to_line(Header(KINECT_V1)).encode(), b'[{"label":"a","from":0,"to":1}]\n'


def test_a_model_with_none_of_the_only_labels_is_not_chosen(serve):
    service = serve("--only", "wave,push")
    status, answer = service.http("/v1/model", "PUT", {"name": "rehab"})
    assert (status, "--only wave,push" in answer["detail"]) == (400, True)
    assert service.http("/v1/model", "PUT", {"name": "arcade"})[0] == 204
    service.push("hall", recording_of([Frame(0, KINECT_V1)]))
    assert service.http("/v1/model")[1]["labels"] == ["push"]


@pytest.mark.parametrize(
    ("method", "path", "body", "cause"),
    [
        ("POST", "/v1/training", {"name": "a", "bsae": None}, "bsae"),
        ("POST", "/v1/takes", {"label": "a", "seconds": float("nan")}, "seconds"),
        ("PATCH", "/v1/choices?label=a", {"sustaind": True}, "sustaind"),
        ("POST", "/v1/replay?fps=15", b"", "no parameter 'fps'"),
        ("POST", "/v1/replay/labelled", b'[{"label":"a","from":0,"to":1,"who":1}]\n', "who"),
        *(
            ("POST", f"/v1/replay{route}?name=a", labels + HEADER, "has no frames")
            for route, labels in (("", b""), ("/labelled", LABEL), ("/takes", LABEL))
        ),
    ],
)
def test_a_request_that_cannot_be_meant_is_refused(service, method, path, body, cause):
    status, answer = service.http(path, method, body)
    assert (status in (400, 422), cause in answer["detail"]) == (True, True)


def finished_training(service):
    def finished():
        state = service.http("/v1/training")[1]
        return state["state"] != "running" and state

    return eventually(finished)


def test_takes_stay_in_the_data_folder_and_outlive_a_restart(serve, tmp_path):
    label, data = "../../<b>é</b>", tmp_path / "deep" / "data"
    service = serve("--data-dir", data, "--source", "demo", "--loop", "--speed", 5)
    assert service.http("/v1/takes") == (200, {})
    assert not data.exists()
    with service.subscribe() as socket:
        until(socket, state="running")
        status, take = service.http("/v1/takes", "POST", {"label": label, "seconds": 2})
    assert status == 201
    (path,) = tmp_path.rglob("*.jsonl")
    assert path.parent.parent == data / "takes"

    service.stop()
    service = serve("--data-dir", data)
    assert service.http("/v1/takes")[1] == {label: [take["take"]]}
    first, *_, last = service.http(f"/v1/take?{urlencode(take)}")[1]["frames"]
    assert last["t"] - first["t"] == pytest.approx(2, abs=0.04)
    assert service.http(f"/v1/take?{urlencode(take | {'take': str(path)})}", "DELETE")[0] == 404
    assert service.http(f"/v1/take?{urlencode(take)}", "DELETE")[0] == 204
    assert not path.parent.exists()


def test_a_take_holds_only_the_performer_in_the_zone(tmp_path):
    chop, lasso = acted("chop"), acted("lasso")
    outside = replace(lasso, joints=lasso.joints + np.array([1.5, 0, -1]))
    idle = replace(lasso, joints=lasso.joints[[0] * len(lasso.joints)] + np.array([-0.7, 0, -0.5]))
    frames = together(outside.frames("outside"), idle.frames("idle"), chop.frames("performer"))
    for label, kept in (("cut", {"performer"}), ("_background", {"performer", "idle"})):
        save_take(frames, path := tmp_path / label / "1.jsonl", Zone.parse("-1,1,1,4"))
        assert {body.id for frame in open_recording(path) for body in frame.bodies} == kept


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows any bytes in a name")
def test_odd_files_among_the_takes_break_nothing(serve, tmp_path):
    odd = os.fsdecode(b"caf\xe9")
    takes = taught_folder(tmp_path / "takes", {"cut": ["chop"] * 2, odd: ["lasso"]})
    (takes / "cut/0.jsonl").rename(takes / "cut" / f"{odd}.jsonl")
    (takes / "cut/gone.jsonl").symlink_to(tmp_path / "nowhere")
    service = serve("--data-dir", tmp_path)
    shown = {"caf\\xe9": ["0.jsonl"], "cut": ["1.jsonl", "caf\\xe9.jsonl"]}
    assert service.http("/v1/studio")[1]["takes"] == shown
    assert (
        service.http(f"/v1/take?{urlencode({'label': 'cut', 'take': shown['cut'][1]})}")[0] == 200
    )
    assert service.http("/v1/training", "POST", {"name": "m"})[0] == 202
    notes = finished_training(service)["report"]["notes"]
    assert notes == ["cut/gone.jsonl is left out: it is a link to nothing"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/v1/takes", {"label": ""}, 400),
        ("POST", "/v1/takes", {"label": "a\nb"}, 400),
        ("POST", "/v1/takes", {"label": "_ignore"}, 400),
        ("POST", "/v1/takes", {"label": "fine", "stream": "none"}, 404),
        ("POST", "/v1/takes", {"label": "fine", "seconds": 3600}, 422),
        ("POST", "/v1/training", {"name": "../m"}, 400),
        ("POST", "/v1/training", {"name": "everyday"}, 400),
        ("POST", "/v1/training", {"name": "m" * 70_000}, 413),
        ("PUT", "/v1/model", {"name": "../pretrained/rehab"}, 404),
        ("GET", "/static/%2e%2e/core.py", None, 404),
    ],
)
def test_bad_requests_are_refused(service, method, path, body, status):
    assert service.http(path, method, body)[0] == status


def test_a_failed_run_leaves_the_model_and_a_good_one_replaces_it_live(
    serve, model, show, tmp_path
):
    takes = taught_folder(tmp_path / "data/takes", {"idle": ["nothing"]})
    service = serve("--data-dir", tmp_path / "data")
    with service.subscribe() as socket:
        assert service.http("/v1/training", "POST", {"name": "mine"})[0] == 202
        assert "nothing happens in any take of idle" in finished_training(service)["detail"]
        assert service.http("/v1/model")[1]["model"] == "everyday"

        taught_folder(takes, {"lasso": ["lasso"] * 2})
        service.http("/v1/training", "POST", {"name": "mine"})
        assert service.http("/v1/training", "POST", {"name": "other"})[0] == 409
        service.push("meanwhile", show)
        assert labels(until(socket, state="ended")) == ["throw", "wave"]
        assert until(socket, type="hello")[-1]["labels"] == [*model.labels, "lasso"]
        service.push("after", recording_of(acted("lasso", 99).frames()))
        assert labels(until(socket, state="ended")) == ["lasso"]

    (tmp_path / "downloaded").write_bytes(service.http("/v1/models/mine")[1])
    assert load_model(tmp_path / "downloaded").labels[-1] == "lasso"


def test_a_full_data_folder_takes_no_more(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "MAX_LIBRARY_BYTES", 1000)
    taught_folder(tmp_path / "takes", {"cut": ["chop"]})
    with pytest.raises(Refusal, match="delete some takes"):
        library.Library(tmp_path).new_take("more")


def test_a_trainer_that_cannot_start_fails_its_run(serve, tmp_path):
    taught_folder(tmp_path / "takes", {"lasso": ["lasso"]})
    no_room = patched(
        "from multiprocessing import util\n"
        "def fail(*_): raise OSError(12, 'Cannot allocate memory')\n"
        "util.spawnv_passfds = fail"
    )
    service = serve("--data-dir", tmp_path, program=no_room)
    service.http("/v1/training", "POST", {"name": "mine"})
    assert "Cannot allocate memory" in finished_training(service)["detail"]


@linux_only
def test_the_trainer_ends_with_a_killed_service(serve, tmp_path):
    taught_folder(tmp_path / "data/takes", {"lasso": ["lasso"] * 3})
    slow_start = tmp_path / "site/sklearn"
    slow_start.mkdir(parents=True)
    (slow_start / "__init__.py").write_text(
        f"open({str(tmp_path / 'begun')!r}, 'w'); import time; time.sleep(99)"
    )
    path = os.pathsep.join([str(slow_start.parent), environment()["PYTHONPATH"]])
    service = serve("--data-dir", tmp_path / "data", env={"PYTHONPATH": path}, program=patched(""))
    service.http("/v1/training", "POST", {"name": "mine"})
    eventually((tmp_path / "begun").exists)
    tasks = Path(f"/proc/{service.process.pid}/task").glob("*/children")
    children = [Path(f"/proc/{pid}/cmdline") for task in tasks for pid in task.read_text().split()]
    assert children
    service.kill()
    eventually(lambda: not any(child.exists() and child.read_bytes() for child in children))


@pytest.mark.parametrize("label", ["می\u200cزنم", "手を\u3000振る"])
def test_labels_may_hold_the_joiners_and_spaces_of_any_script(serve, tmp_path, label):
    service = serve("--data-dir", tmp_path / "data", "--source", "demo", "--speed", 5)
    with service.subscribe():
        assert service.http("/v1/takes", "POST", {"label": label, "seconds": 1})[0] == 201
    assert list(service.http("/v1/takes")[1]) == [label]


@linux_only
def test_a_read_only_data_folder_is_explained(serve, show_file, tmp_path):
    takes = taught_folder(tmp_path / "data/takes", {"lasso": ["lasso"]})
    for folder in (takes / "lasso", takes, takes.parent):
        folder.chmod(0o555)
    as_anyone = [program("setpriv"), "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    options = ("--data-dir", takes.parent, "--source", "demo", "--speed", 5)
    service = serve(*options, program=[*as_anyone, *KINESIC])
    with service.subscribe():
        recorded = service.http("/v1/takes", "POST", {"label": "new", "seconds": 1})
    deleted = service.http("/v1/take?label=lasso&take=0.jsonl", "DELETE")
    for status, answer in (recorded, deleted):
        assert (status, answer["detail"].rpartition(": ")[2]) == (400, "Permission denied")
    assert service.http("/v1/replay", "POST", show_file.read_bytes())[0] == 200
    service.stop()
