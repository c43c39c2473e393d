import pytest

from kinesic.sensors.formats.native import to_line
from tests.needs import program
from tests.serving import events, eventually, free_port, is_listening, receive, until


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
        told = [m for m in until(socket, state="failed") if m["type"] != "window"]
    assert [message["type"] for message in told] == ["action_end", "body", "gap", "status"]
    assert told[0]["id"] == action["id"]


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
