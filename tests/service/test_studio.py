import json
import os
import sys
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlencode

import numpy as np
import pytest

from kinesic.models.storage import load_model, save_model
from kinesic.models.takes.joining import join
from kinesic.models.takes.transforms import mirrored
from kinesic.models.tracking.room import Zone
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.formats.native import to_line
from kinesic.service.messages import Refusal
from kinesic.service.studio import library
from kinesic.service.studio.takes import save_take
from tests.factories import acted, performed, recording_of, saved, taught_folder, together
from tests.serving import eventually, kinesic, labels, recognized, refusal, until


def finished_training(service):
    def finished():
        state = service.http("/v1/training")[1]
        return state["state"] != "running" and state

    return eventually(finished)


def test_train_reports_and_writes_a_model_that_recognises(tmp_path):
    takes = taught_folder(tmp_path / "takes", {"lasso": ["lasso"] * 3 + ["nothing"]})
    result = kinesic("train", takes, "--output", tmp_path / "mine.kinesic")
    assert "lasso (counted): 3 of 3 left-out takes recognised" in result.stdout
    assert "lasso/3.jsonl looks empty" in result.stdout
    assert "%" in result.stderr
    new = saved(recording_of(acted("lasso", 99).frames()), tmp_path / "new.jsonl")
    assert labels(recognized(new, "--model", tmp_path / "mine.kinesic")) == ["lasso"]

    assert "is not a model" in refusal("train", takes, "--output", new)
    assert "no take is labelled lsso" in refusal(
        "train", takes, "-o", tmp_path / "m", "--sustained", "lsso"
    )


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


def test_taught_models_are_listed_and_go_by_their_names(tmp_path, model):
    data, takes = tmp_path / "data", taught_folder(tmp_path / "takes", {"cut": ["chop"] * 2})
    (data / "models").mkdir(parents=True)
    arguments = "--base", "everyday", "--either-side", "cut", "-o", data / "models/wall.kinesic"
    assert kinesic("train", takes, *arguments).returncode == 0
    (data / "models/broken.kinesic").write_text("no")
    listed = kinesic("models", "--data-dir", data)
    assert "wall: Taught from 2 takes, on top of everyday." in listed.stdout
    assert "broken.kinesic: not a kinesic model" in listed.stderr

    show = join([performed(model, "kick", "squat"), mirrored(acted("chop", 9))], [0, 1, 0])
    path = saved(recording_of(show.frames()), tmp_path / "show.jsonl")
    named = "--model", "wall", "--data-dir", data
    assert labels(recognized(path, *named)) == ["kick", "squat", "cut"]
    assert labels(recognized(path, *named, "--only", "cut,Kick")) == ["kick", "cut"]
    assert "wall has no label 'cat'" in refusal("recognize", path, *named, "--only", "cat")
    assert "rehab, broken, wall)" in refusal(
        "recognize", path, "--model", "wal", "--data-dir", data
    )


def test_a_label_has_a_sensitivity_of_its_own(model, tmp_path):
    deaf = model.heads[0].with_calibration("threshold", [1.5] * len(model.labels))
    save_model(replace(model, heads=(deaf,)), tmp_path / "deaf")
    path = saved(recording_of(performed(model, "kick", "squat").frames()), tmp_path / "show.jsonl")

    def found(*levels):
        options = (part for level in levels for part in ("--sensitivity", level))
        return labels(recognized(path, "--model", tmp_path / "deaf", *options))

    assert [found(), found("kick=1"), found("kick=0", "1")] == [[], ["kick"], ["squat"]]
    assert "more than once" in refusal("recognize", path, "--sensitivity", 0, "--sensitivity", 1)
    assert "from 0 to 1" in kinesic("recognize", path, "--sensitivity", "kick=nan").stderr


def test_no_message_tells_of_a_label_that_only_leaves_out(serve, show):
    service = serve("--only", "wave")
    with service.subscribe() as socket:
        service.push("hall", show)
        messages = until(socket, state="ended")
    assert labels(messages) == messages[0]["labels"] == ["wave"]
    assert "throw" not in json.dumps([messages, service.http("/v1/model")[1]["kinds"]])


def test_changing_the_model_ends_open_actions_first(serve, show, show_events):
    service = serve()
    with service.subscribe() as socket, service.pusher("hall") as pusher:
        for entry in (show.header, *(f for f in show.frames() if f.time_s <= show_events[2]["t"])):
            pusher.send(to_line(entry))
        until(socket, type="action", label="wave")
        assert service.http("/v1/model", "PUT", {"name": "rehab"})[0] == 204
        told = [message["type"] for message in until(socket, model="rehab")]
    assert told[-3:] == ["action_end", "body", "hello"]


def test_an_upload_is_recognised_named_in_errors_limited_and_not_kept(serve, show_file, tmp_path):
    service = serve("--data-dir", tmp_path / "data")
    played = service.http("/v1/replay", "POST", show_file.read_bytes())[1]
    assert [action["label"] for action in played["actions"]] == ["throw", "wave"]
    status, error = service.http("/v1/replay?name=../my%20notes.txt", "POST", b"a,b\n1,2\n")
    assert (status, error["detail"].partition(": line")[0]) == (400, "../my notes.txt")

    connection = HTTPConnection(service.address)
    connection.request("POST", "/v1/replay", headers={"Content-Length": str(101 * 2**20)})
    assert "up to 100 MB" in json.load(connection.getresponse())["detail"]
    connection.close()
    assert not (tmp_path / "data").exists()


def test_a_full_data_folder_takes_no_more(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "MAX_LIBRARY_BYTES", 1000)
    taught_folder(tmp_path / "takes", {"cut": ["chop"]})
    with pytest.raises(Refusal, match="delete some takes"):
        library.Library(tmp_path).new_take("more")
