import json
import queue
import socket
from contextlib import contextmanager

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from pythonosc.osc_message import OscMessage

from kinesic.service.publishing.osc import osc_address
from kinesic.service.runtime.demo import performance
from tests.needs import program
from tests.serving import (
    PATIENCE_S,
    events,
    eventually,
    free_port,
    is_listening,
    kinesic,
    metric,
    refusal,
    until,
)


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


@contextmanager
def home(port):
    """A subscriber to everything. Gives a function that waits for the next payload on a topic."""
    client, arrivals = Client(CallbackAPIVersion.VERSION2), queue.Queue()
    client.on_message = lambda _, __, message: arrivals.put(message)
    client.connect("127.0.0.1", port)
    client.subscribe("#")
    client.loop_start()

    def next_on(topic):
        while (message := arrivals.get(timeout=PATIENCE_S)).topic != topic:
            pass
        return message.payload.decode()

    try:
        yield next_on
    finally:
        client.disconnect()
        client.loop_stop()


@pytest.fixture
def broker(start):
    def broker(port):
        running = start("-p", port, program=[program("mosquitto")])
        eventually(lambda: is_listening(port))
        return running

    return broker


def test_mqtt_discovery_repeats_availability_and_a_broker_restart(serve, broker, model, show):
    port = free_port()
    mosquitto = broker(port)
    service = serve("--mqtt", f"mqtt://127.0.0.1:{port}")
    with home(port) as next_on:
        assert next_on("kinesic/availability") == "online"
        service.push("hall", performance(model, ["kick", "kick"]))
        entity = json.loads(next_on("homeassistant/event/kinesic/hall/config"))
        first, second = (json.loads(next_on(entity["state_topic"])) for _ in range(2))
    assert first["event_type"] == second["event_type"] == "kick"
    assert first["id"] != second["id"]
    assert entity["event_types"] == list(model.labels)

    mosquitto.kill()
    eventually(lambda: "trying again" in service.stderr)
    service.push("hall", show)
    eventually(
        lambda: metric(service, f'output_dropped_total{{output="mqtt 127.0.0.1:{port}"}}') == 4
    )
    broker(port)
    with home(port) as next_on:
        assert json.loads(next_on("homeassistant/event/kinesic/hall/config")) == entity
    with home(port) as next_on:
        assert next_on(entity["availability_topic"]) == "online"
        service.kill()
        assert next_on(entity["availability_topic"]) == "offline"
