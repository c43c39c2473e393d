import json
from dataclasses import replace
from unittest.mock import ANY

import pytest
from websockets.exceptions import ConnectionClosed

from kinesic.sensors.formats.native import to_line
from tests.factories import recording_of
from tests.serving import PATIENCE_S, events, eventually, receive, until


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


def test_a_sender_at_full_speed_loses_nothing(service, show, show_events):
    with service.subscribe("stream=fast&types=action,action_end,skeleton,status") as socket:
        receive(socket)
        service.push("other", show)
        service.push("fast", show)
        messages = until(socket, state="ended")
    assert {message["stream"] for message in messages} == {"fast"}
    assert events(messages) == show_events
    skeletons = [m for m in messages if m["type"] == "skeleton"]
    assert [m["t"] for m in skeletons] == [frame.time_s for frame in show.frames()]


def test_a_live_sender_that_runs_ahead_loses_old_frames_and_they_are_counted(service, show):
    # Frames this far apart take a turn each, and one write delivers them all, so on any machine
    # they are read more quickly than they are recognised.
    frames = [replace(frame, time_s=index / 2) for index, frame in enumerate(show.frames())]
    with service.pusher("live") as socket:
        with socket.send_context():
            for entry in (recording_of(frames, live=True).header, *frames):
                socket.protocol.send_text(to_line(entry).encode())
            socket.socket.sendall(b"".join(socket.protocol.data_to_send()))
        socket.ping().wait(PATIENCE_S)

    def ended():
        streams = service.http("/v1/streams")[1]
        return next((s for s in streams if (s["stream"], s["state"]) == ("live", "ended")), None)

    counts = eventually(ended)
    assert counts["dropped_frames"] > 0
    assert counts["dropped_frames"] + counts["frames"] == len(frames)


def test_bad_messages_are_answered_and_harm_nothing(service, show, show_events):
    frames = [to_line(frame) for frame in show.frames()]
    short = json.loads(frames[0])
    short["bodies"][0]["joints"].pop()
    with service.subscribe("stream=messy") as socket:
        receive(socket)
        with service.pusher("messy") as pusher:
            pusher.send(frames[0])
            assert "header line must come first" in receive(pusher)["detail"]
            pusher.send(to_line(show.header))
            for index, (bad, cause) in enumerate(
                [
                    ("{", "cut short"),
                    (b"\xff\x00", "not valid JSON"),
                    ("[" * 5000, "not valid JSON"),
                    ('{"type":"dance"}', "dance"),
                    (json.dumps(short), "19 joints"),
                ]
            ):
                pusher.send(frames[index])
                pusher.send(bad)
                error = receive(pusher)
                assert (error["type"], error["code"]) == ("error", "bad_message")
                assert cause in error["detail"]
            for line in frames[5:]:
                pusher.send(line)
        assert events(until(socket, state="ended")) == show_events


def test_silence_ends_open_actions_and_lets_another_sender_take_over(service, show, show_events):
    mid_wave_s = show_events[2]["t"]
    with service.subscribe("stream=shared") as socket, service.pusher("shared") as first:
        for entry in (show.header, *(f for f in show.frames() if f.time_s <= mid_wave_s)):
            first.send(to_line(entry))
        with service.pusher("shared") as second:
            assert receive(second)["code"] == "stream_busy"
        *_, end, left, _ = until(socket, state="silent")
        assert (end["type"], end["label"], left["state"]) == ("action_end", "wave", "left")

        service.push("shared", show)
        assert receive(first)["code"] == "stream_ended"
        assert events(until(socket, detail="the sender disconnected")) == show_events


def test_a_newcomer_is_told_the_state_and_who_is_there(service, show):
    with service.subscribe("stream=busy") as early, service.pusher("busy") as pusher:
        pusher.send(to_line(show.header))
        pusher.send(to_line(next(show.frames())))
        until(early, type="body")
        with service.subscribe("stream=busy") as late:
            told = [receive(late) for _ in range(3)]
    assert [m.get("state") for m in told] == [None, "running", "entered"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/v1/events?types=actoin", "bad_type"),
        ("/v1/events?stream=a.b", "bad_stream_name"),
        (f"/v1/streams/{'x' * 65}/frames", "bad_stream_name"),
    ],
)
def test_a_bad_request_gets_an_error_and_is_closed(service, path, code):
    with service.connect(path) as socket:
        assert receive(socket)["code"] == code
        with pytest.raises(ConnectionClosed):
            receive(socket)


def test_a_file_that_breaks_fails_its_stream_only(serve, show, show_file, show_events, tmp_path):
    lines = show_file.read_text().splitlines()
    (tmp_path / "broken.jsonl").write_text("\n".join([*lines[:40], "oops", *lines[40:]]))
    service = serve("--source", tmp_path / "broken.jsonl", "--speed", 20)
    with service.subscribe() as socket:
        assert "line 41" in until(socket, state="failed")[-1]["detail"]
        service.push("next", show)
        assert events(until(socket, state="ended")) == show_events
    assert "Traceback" not in service.stderr
