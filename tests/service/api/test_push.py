"""What happens to pushed frames, also from a sender that is fast, silent or wrong."""

import json
import time
from dataclasses import replace

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.uri import parse_uri

from kinesic.sensors.formats.native import to_line
from tests.factories import crowded, jointed, recording_of
from tests.serving import (
    PATIENCE_S,
    events,
    eventually,
    lines_of,
    metric,
    narrow_socket,
    patched,
    receive,
    until,
)

QUICK_PINGS = patched("""
import functools, uvicorn
quick = {"ws_ping_interval": 0.1, "ws_ping_timeout": 0.1}
uvicorn.Config.__init__ = functools.partialmethod(uvicorn.Config.__init__, **quick)
""")


def deaf_sender(service):
    """Gives a function that sends a line. After the handshake, nothing is ever read."""
    socket = narrow_socket(service)
    protocol = ClientProtocol(parse_uri(f"ws://{service.address}/v1/streams/s/frames"))
    protocol.send_request(protocol.connect())
    socket.sendall(b"".join(protocol.data_to_send()))
    protocol.receive_data(socket.recv(4096))

    def send(line):
        protocol.send_text(line.encode())
        socket.sendall(b"".join(protocol.data_to_send()))

    return send


def test_a_sender_that_never_reads_outlasts_the_pings_and_its_own_errors(serve, show, show_events):
    service = serve(program=QUICK_PINGS)
    send = deaf_sender(service)
    time.sleep(1)
    for line in ["{"] * 8000 + lines_of(show) + ['{"type":"break"}']:
        send(line)
    eventually(lambda: metric(service, 'frames_total{stream="s"}') == len(list(show.frames())))
    assert metric(service, 'messages_total{type="action"}') == len(show_events) / 2


def test_refused_frames_are_logged_once_and_explain_the_waiting(service, show):
    millimetres = recording_of(map(jointed(lambda joints: 1000 * joints), show.frames()))
    with service.subscribe("stream=mm&types=status") as socket, service.pusher("mm") as pusher:
        for line in lines_of(millimetres)[:10]:
            pusher.send(line)
        until(socket, state="waiting")
        assert "must be in metres" in until(socket, state="waiting")[-1]["detail"]
    eventually(lambda: service.stderr.count("mm: a message was refused") == 1)


def test_limits_on_messages_bodies_and_frame_rate(service, show):
    frame = next(show.frames())
    with service.subscribe("stream=limits&types=window,status") as socket:
        with service.pusher("limits") as pusher:
            pusher.send(to_line(show.header))
            pusher.send(to_line(crowded([frame], 17)[0]))
            assert "at most 16" in receive(pusher)["detail"]
            for index in range(1000):
                pusher.send(to_line(replace(frame, time_s=index / 10_000)))
            pusher.send(to_line(replace(frame, time_s=1e11)))
            eventually(lambda: metric(service, 'frames_total{stream="limits"}') == 1001)
            with pytest.raises(ConnectionClosed, match="1009"):  # noqa: PT012
                pusher.send(" " * 200_000)
                receive(pusher)
        assert sum(message["type"] == "window" for message in until(socket, state="ended")) == 3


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
