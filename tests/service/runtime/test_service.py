"""The service's settings, its changes of model, and its shutdown."""

import json
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed

from kinesic.models.storage import save_model
from kinesic.sensors.formats.native import to_line
from tests.factories import performed, recording_of, saved
from tests.serving import events, kinesic, labels, receive, recognized, refusal, until


def test_sigterm_ends_open_actions_and_closes_recordings_and_sockets(
    serve, show, show_events, tmp_path
):
    service = serve("--record", tmp_path / "saved")
    with service.subscribe() as socket, service.pusher("hall") as pusher:
        for entry in (show.header, *(f for f in show.frames() if f.time_s <= show_events[2]["t"])):
            pusher.send(to_line(entry))
        messages = until(socket, type="action", label="wave")
        service.stop(signal.SIGTERM)
        messages += until(socket, detail="the service is stopping")
        with pytest.raises(ConnectionClosed):
            receive(socket)
    assert [event["type"] for event in events(messages)] == ["action", "action_end"] * 2
    assert recognized(next((tmp_path / "saved").iterdir())) == events(messages)


def test_serving_imports_no_training_library():
    code = "import sys, kinesic.service.cli, kinesic.service.api.server; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert "fastapi" in loaded
    assert not {"sklearn", "scipy", "matplotlib", "dtaidistance"} & set(loaded)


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
        types = [message["type"] for message in until(socket, model="rehab")]
    assert types[-3:] == ["action_end", "body", "hello"]
