"""Several nodes act as one service, through a real NATS server."""

import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, takewhile
from threading import Event

import pytest

from kinesic.sensors.formats.native import to_line
from tests.needs import program
from tests.serving import (
    PATIENCE_S,
    as_replayed,
    events,
    eventually,
    free_port,
    is_listening,
    metric,
    patched,
    receive,
    until,
)

NOSY = patched("""
import sys
from kinesic.service.cluster.peers import Peers
hear = Peers.hear
Peers.hear = lambda *a: print("heard", a[2].stream, a[2].type, file=sys.stderr) or hear(*a)
""")
FORGETFUL = patched("from kinesic.service.cluster import interest; interest.LINGER_S = 0.3")


@pytest.fixture
def nats(start):
    port = free_port()

    def run():
        server = start("-a", "127.0.0.1", "-p", port, program=[program("nats-server")])
        eventually(lambda: is_listening(port))
        return server

    run.url = f"nats://127.0.0.1:{port}"
    return run


def joined(one, other):
    """Wait until `other` hears of the streams of `one`."""
    with one.pusher("probe"):
        eventually(lambda: any(s["stream"] == "probe" for s in other.http("/v1/streams")[1]))


def test_a_subscriber_on_any_node_gets_any_stream(serve, nats, show, show_events):
    one, other = (serve("--nats", nats.url) for _ in range(2))
    with other.subscribe("stream=hall") as socket:
        nats()
        joined(other, one)
        joined(one, other)
        one.push("hall", show)
        messages = until(socket, state="ended")
    assert events(messages) == show_events
    assert "wave" in {message["label"] for message in messages if message["type"] == "window"}


def test_a_lost_node_s_open_actions_end_and_its_stream_is_freed(serve, nats, show, show_events):
    nats()
    one, other = (serve("--nats", nats.url) for _ in range(2))
    joined(one, other)
    with other.subscribe("stream=hall") as socket, one.pusher("hall") as pusher:
        for entry in (show.header, *(f for f in show.frames() if f.time_s <= show_events[2]["t"])):
            pusher.send(to_line(entry))
        action = until(socket, type="action", label="wave")[-1]
        with other.pusher("hall") as rival:
            assert receive(rival)["code"] == "stream_busy"
        one.kill()
        ending = [m for m in until(socket, state="failed") if m["type"] != "window"]
    assert [message["type"] for message in ending] == ["action_end", "body", "gap", "status"]
    assert ending[0]["id"] == action["id"]


def test_a_node_gets_only_the_streams_that_it_has_subscribers_to(serve, nats, show, show_events):
    nats()
    feeder, listener, bystander = (serve("--nats", nats.url, program=NOSY) for _ in range(3))
    with listener.subscribe("stream=hall") as socket, bystander.subscribe("stream=attic"):
        for node in (listener, bystander):
            joined(node, feeder)
            joined(feeder, node)
        feeder.push("hall", show)
        assert events(until(socket, state="ended")) == show_events
        eventually(lambda: "heard hall status" in bystander.stderr)
    kinds = [set(re.findall(r"heard hall (\w+)", node.stderr)) for node in (listener, bystander)]
    assert kinds == [{"status", "body", "window", "action", "action_end"}, {"status"}]


def test_a_late_subscriber_learns_who_is_there_and_metrics_count_them_once(serve, nats, show):
    nats()
    one, other = (serve("--nats", nats.url) for _ in range(2))
    with one.pusher("hall") as pusher, ThreadPoolExecutor() as pool:
        stop, frame = Event(), next(show.frames())

        def stand():
            pusher.send(to_line(show.header))
            for index in takewhile(lambda _: not stop.wait(0.03), count()):
                pusher.send(to_line(replace(frame, time_s=index / 30)))

        pool.submit(stand)
        try:
            eventually(lambda: [s["bodies"] for s in other.http("/v1/streams")[1]] == [1])
            with other.subscribe("stream=hall") as socket:
                assert until(socket, type="body")[-1]["state"] == "entered"
                assert [metric(node, "bodies") for node in (one, other)] == [1, 0]
        finally:
            stop.set()


@pytest.mark.parametrize("lingers", [True, False])
def test_resuming_is_whole_or_says_that_it_is_not(serve, nats, show, show_events, lingers):
    nats()
    one = serve("--nats", nats.url)
    other = serve("--nats", nats.url, program=NOSY if lingers else FORGETFUL)
    with other.subscribe("stream=hall") as socket:
        cursor = receive(socket)["cursor"]
    time.sleep(1)
    joined(one, other)
    joined(other, one)
    one.push("hall", show)
    eventually(lambda: {"hall": "ended"}.items() <= states(other).items())
    with other.subscribe(f"stream=hall&after={cursor}") as socket:
        messages = until(socket, state="ended")
    assert events(messages) == (as_replayed(show_events) if lingers else [])
    assert any(message["type"] == "gap" for message in messages) != lingers


def states(node):
    return {stream["stream"]: stream["state"] for stream in node.http("/v1/streams")[1]}


def test_events_resume_after_nats_restarts_and_after_a_node_dies(serve, start, nats, show_file):
    server = nats()
    one, other = (serve("--nats", nats.url) for _ in range(2))
    with other.subscribe("types=action,status") as socket:
        start("forward", one.address, other.address, "--source", show_file, "--loop", "--speed", 6)
        until(socket, type="action")
        server.kill()
        until(socket, state="failed")
        nats()
        until(socket, type="action")

        one.kill()
        until(socket, state="failed")
        until(socket, type="action")
    assert other.http("/v1/streams")[1][0]["frames"] > 0
    other.stop()


def test_the_link_comes_back_after_a_token_was_wrong_for_a_moment(serve, start, tmp_path):
    port, settings = free_port(), tmp_path / "nats.conf"

    def set_token(token):
        settings.write_text(f'listen: 127.0.0.1:{port}\nauthorization {{ token: "{token}" }}\n')

    set_token("a/b@c")
    server = start("-c", settings, program=[program("nats-server")])
    one, other = (serve("--nats", f"nats://a%2Fb%40c@127.0.0.1:{port}") for _ in range(2))
    joined(one, other)
    set_token("another")
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: all("uthorization" in node.stderr for node in (one, other)))
    set_token("a/b@c")
    server.process.send_signal(signal.SIGHUP)
    with one.pusher("later"):
        eventually(lambda: any(s["stream"] == "later" for s in other.http("/v1/streams")[1]))
    assert "a/b@c" not in one.stderr


def test_a_tls_address_never_sends_its_token_in_plain_text(serve):
    with socket.create_server(("127.0.0.1", 0)) as impostor:
        impostor.settimeout(PATIENCE_S)
        service = serve("--nats", f"tls://s3cret@127.0.0.1:{impostor.getsockname()[1]}")
        with impostor.accept()[0] as connection:
            connection.sendall(b'INFO {"auth_required":true,"max_payload":1048576}\r\n')
            assert b"s3cret" not in connection.recv(4096)
    eventually(lambda: "trying again" in service.stderr)
