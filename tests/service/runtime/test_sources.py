"""Files as the service's source."""

from unittest.mock import ANY

from kinesic.models.evaluation.events import Event, match_events
from kinesic.sensors.formats.files import open_recording
from kinesic.sensors.frames import Label
from tests.serving import events, recognized, until


def test_a_stranger_is_recognised_alike_by_replay_push_and_recognize(data, serve):
    """No shipped model learned from MSRC-12. In this recording someone kicks ten times."""
    file = min((data / "msrc12").glob("p01_g12*"))
    service = serve("--source", file, "--speed", 30)
    with service.subscribe() as socket:
        replayed = until(socket, state="ended")
        service.push("pushed", open_recording(file))
        pushed = until(socket, state="ended")
    assert events(replayed) == events(pushed) == recognized(file)

    truth = [entry for entry in open_recording(file) if isinstance(entry, Label)]
    ends = [m for m in replayed if m["type"] == "action_end"]
    found = [Event(m["label"], m["start"], m["end"], m["t"], m["confidence"]) for m in ends]
    assert match_events(found, truth, 60, 0.1).f1 >= 0.8
    assert "kick" in {m["label"] for m in replayed if m["type"] == "window"}


def test_a_file_waits_for_a_subscriber_and_the_service_outlives_it(serve, show_file, show_events):
    service = serve("--source", show_file, "--speed", 20)
    assert service.http("/v1/streams")[1][0]["state"] == "waiting"
    with service.subscribe() as socket:
        messages = until(socket, state="ended")
    assert messages[0] == {
        "type": "hello",
        "protocol": 1,
        "model": "everyday",
        "labels": service.http("/v1/model")[1]["labels"],
        "hop_s": 1 / 15,
        "cursor": ANY,
    }
    assert {m["type"] for m in messages[1:]} == {"status", "body", "window", "action", "action_end"}
    assert {m["label"] for m in messages if m["type"] == "window"} >= {None, "throw", "wave"}
    assert events(messages) == show_events
    assert service.http("/healthz") == (200, {"status": "ok"})


def test_a_loop_repeats_the_events_with_new_ids(serve, show_file, show_events):
    service = serve("--source", show_file, "--speed", 20, "--loop")
    with service.subscribe() as socket:
        messages = until(socket, state="left") + until(socket, state="left")
    assert events(messages) == show_events * 2
    assert len({m["id"] for m in messages if m["type"] == "action"}) == 4


def test_a_file_that_breaks_fails_its_stream_only(serve, show, show_file, show_events, tmp_path):
    lines = show_file.read_text().splitlines()
    (tmp_path / "broken.jsonl").write_text("\n".join([*lines[:40], "oops", *lines[40:]]))
    service = serve("--source", tmp_path / "broken.jsonl", "--speed", 20)
    with service.subscribe() as socket:
        assert "line 41" in until(socket, state="failed")[-1]["detail"]
        service.push("next", show)
        assert events(until(socket, state="ended")) == show_events
    assert "Traceback" not in service.stderr
