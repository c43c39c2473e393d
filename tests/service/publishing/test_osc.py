"""OSC, as a real receiver gets it."""

import socket
import socket as sockets
import sys

import pytest
from pythonosc.osc_message import OscMessage

from kinesic.models.takes.joining import join
from kinesic.service.publishing.osc import osc_address
from tests.factories import performed, pointing, recording_of
from tests.serving import PATIENCE_S, events, free_port, kinesic, refusal, until


@pytest.mark.parametrize("extras", ["", "pointer,progress,present"])
def test_osc_carries_the_pointer_progress_and_presence_only_if_asked(serve, model, extras):
    with sockets.socket(type=sockets.SOCK_DGRAM) as patch:
        patch.bind(("127.0.0.1", 0))
        patch.settimeout(PATIENCE_S)
        service = serve("--osc", f"127.0.0.1:{patch.getsockname()[1]}", "--osc-extras", extras)
        with service.subscribe("types=window,pointer"):
            show = join([pointing(0.05, 0), performed(model, "squat")], [0, 1, 0])
            service.push("hall", recording_of(show.frames()))
            heard, last = {}, ("_present" if extras else "squat", [0.0])
            while last[1] not in heard.get(last[0], []):
                message = OscMessage(patch.recv(1000))
                heard.setdefault(message.address.removeprefix("/kinesic/hall/1/"), []).append(
                    message.params
                )
    assert {name for name in heard if name[0] == "_"} == {f"_{x}" for x in extras.split(",") if x}
    if extras:
        assert heard["_pointer"][0][:4] == pytest.approx([0.5, 0.56, 0, 1], abs=0.02)
        assert heard["_pointer"][-1][3] == 0
        assert [1, "squat"] in heard["_progress"]
        assert heard["_progress"][-1] == [0, ""]


@pytest.fixture
def patches():
    """Two programs that listen for OSC."""
    with (
        socket.socket(type=socket.SOCK_DGRAM) as one,
        socket.socket(type=socket.SOCK_DGRAM) as other,
    ):
        for each in (one, other):
            each.bind(("127.0.0.1", 0))
            each.settimeout(PATIENCE_S)
        yield one, other


def target(patch):
    return f"localhost:{patch.getsockname()[1]}"


def heard(patch, count):
    messages = [OscMessage(patch.recv(999)) for _ in range(count)]
    return [(message.address, round(message.params[0], 3)) for message in messages]


def test_osc_reaches_every_target_though_others_are_dead(serve, patches, show, show_events):
    targets = " ".join([f"127.0.0.1:{free_port()}", *map(target, patches)])
    service = serve("--mqtt", f"mqtt://127.0.0.1:{free_port()}", env={"KINESIC_OSC": targets})
    with service.subscribe() as subscriber:
        service.push("hall", show)
        assert events(until(subscriber, state="ended")) == show_events
    expected = [
        (f"/kinesic/hall/1/{event['label']}", event["confidence"] * (event["type"] == "action"))
        for event in show_events
    ]
    assert [heard(patch, 4) for patch in patches] == [expected] * 2


def test_a_test_event_needs_no_sensor(patches):
    assert kinesic("test-osc", target(patches[0]), "--label", "clap").returncode == 0
    assert heard(patches[0], 2) == [("/kinesic/default/1/clap", 1), ("/kinesic/default/1/clap", 0)]


def test_a_label_is_one_plain_part_of_an_address():
    assert osc_address("s", 2, "a/b *#é") == "/kinesic/s/2/a%2Fb%20%2A%23%C3%A9"


@pytest.mark.parametrize(
    ("option", "value"),
    [("--osc", "7000"), ("--mqtt", "http://u:s3cret@localhost"), ("--nats", "s3cret@localhost")],
)
def test_a_bad_target_is_refused_without_its_password(option, value):
    line = refusal("serve", "--port", 0, option, value)
    assert "HOST" in line
    assert "s3cret" not in line


@pytest.mark.parametrize("source", ["file", "demo"])
def test_a_replay_starts_for_osc_without_a_subscriber(serve, patches, show_file, source):
    source = show_file if source == "file" else source
    serve("--source", source, "--speed", 10, "--osc", target(patches[0]))
    assert heard(patches[0], 1)[0][0].startswith("/kinesic/default/1/")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a broadcast address on loopback")
def test_osc_can_be_broadcast():
    with socket.socket(type=socket.SOCK_DGRAM) as patch:
        patch.bind(("127.255.255.255", 0))
        patch.settimeout(PATIENCE_S)
        assert kinesic("test-osc", f"127.255.255.255:{patch.getsockname()[1]}").returncode == 0
        assert heard(patch, 1) == [("/kinesic/default/1/wave", 1)]
