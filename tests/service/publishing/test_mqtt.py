"""MQTT, through a real broker."""

import getpass
import json
import queue
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from kinesic.service.runtime.demo import performance
from tests.needs import program
from tests.serving import (
    PATIENCE_S,
    Relay,
    eventually,
    free_port,
    is_listening,
    metric,
    patched,
    refusal,
)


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

    eventually(lambda: service.http("/v1/streams")[1][0]["state"] == "ended")
    mosquitto.kill()
    eventually(lambda: "trying again" in service.stderr)
    service.push("hall", show)
    eventually(
        lambda: metric(service, f'output_dropped_total{{output="mqtt 127.0.0.1:{port}"}}') == 4
    )
    broker(port)
    with service.pusher("hall"), home(port) as next_on:
        assert json.loads(next_on("homeassistant/event/kinesic/hall/config")) == entity
    with home(port) as next_on:
        assert next_on(entity["availability_topic"]) == "online"
        service.kill()
        assert next_on(entity["availability_topic"]) == "offline"


def test_a_replay_starts_for_mqtt_once_the_broker_is_reached(serve, broker, show_file):
    broker(port := free_port())
    with home(port) as next_on:
        serve("--source", show_file, "--speed", 99, "--mqtt", f"mqtt://127.0.0.1:{port}")
        assert json.loads(next_on("kinesic/default/action"))["label"] == "throw"


def retained(port, topic):
    with home(port) as next_on:
        return next_on(topic)


def test_the_will_of_a_dropped_link_does_not_leave_it_offline(serve, broker):
    mosquitto = broker(port := free_port())
    relay = Relay(port)
    serve("--mqtt", f"mqtt://127.0.0.1:{relay.port}")
    eventually(lambda: retained(port, "kinesic/availability") == "online")
    relay.drop()
    eventually(lambda: mosquitto.stderr.count("(p2, c1, k10)") == 2)
    with suppress(OSError):  # The broker has closed it already, if it knew us again.
        relay.drop(far_side=True)
    time.sleep(1)
    assert retained(port, "kinesic/availability") == "online"


def test_discovery_is_cleared_only_when_a_stream_does_not_come_back(serve, broker, show):
    broker(port := free_port())
    address, config = f"mqtt://127.0.0.1:{port}", "homeassistant/event/kinesic/{}/config".format
    first = serve("--mqtt", address)
    with home(port) as next_on, first.pusher("killed"):
        assert next_on(config("killed"))
        first.push("reconnecting", show)
        eventually(lambda: '"ended"' in retained(port, "kinesic/reconnecting/status"))
        assert retained(port, config("reconnecting"))
        first.kill()
        impatient = patched("from kinesic.service.publishing import mqtt; mqtt.RETURN_WITHIN_S = 0")
        second = serve("--mqtt", address, program=impatient)
        eventually(lambda: next_on(config("killed")) == "")
        second.push("ended", show)
        eventually(lambda: next_on(config("ended")) == "")


@pytest.mark.skipif(sys.platform == "win32", reason="stalls the broker with a signal")
def test_events_during_a_stall_of_the_broker_are_dropped_and_counted(serve, broker, model, show):
    mosquitto = broker(port := free_port())
    service = serve("--mqtt", f"mqtt://127.0.0.1:{port}")
    with home(port) as next_on:
        assert next_on("kinesic/availability") == "online"
        mosquitto.process.send_signal(signal.SIGSTOP)
        service.push("hall", show)
        dropped = f'output_dropped_total{{output="mqtt 127.0.0.1:{port}"}}'
        eventually(lambda: metric(service, dropped) == 4)
        mosquitto.process.send_signal(signal.SIGCONT)
        service.push("hall", performance(model, ["kick"]))
        assert json.loads(next_on("kinesic/hall/action"))["label"] == "kick"


def configured_broker(start, tmp_path, settings):
    port = free_port()
    lines = [f"user {getpass.getuser()}", f"listener {port} 127.0.0.1", *settings]
    (tmp_path / "broker.conf").write_text("\n".join(lines) + "\n")
    running = start("-c", tmp_path / "broker.conf", program=[program("mosquitto")])
    eventually(lambda: is_listening(port))
    return running, port


def test_a_tls_failure_gives_its_cause(serve, start, tmp_path):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    command = [program("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    _, port = configured_broker(start, tmp_path, [f"certfile {certificate}", f"keyfile {key}"])
    secure, plain = (
        serve("--mqtt", f"{scheme}://localhost:{port}") for scheme in ("mqtts", "mqtt")
    )
    eventually(lambda: "certificate verify failed" in secure.stderr)
    eventually(lambda: "does it need mqtts://?" in plain.stderr)


def test_an_mqtt_password_may_hold_any_byte(serve, start, tmp_path):
    command = [program("mosquitto_passwd"), "-b", "-c", tmp_path / "users", "a@b", b"p/#%\xe9"]
    subprocess.run(command, check=True)
    mosquitto, port = configured_broker(start, tmp_path, [f"password_file {tmp_path / 'users'}"])
    serve("--mqtt", f"mqtt://a%40b:p%2F%23%25%E9@127.0.0.1:{port}")
    eventually(lambda: "u'a@b'" in mosquitto.stderr)
    assert "%XX" in refusal("serve", "--mqtt", "mqtt://localhost:12#4@127.0.0.1", timeout=20)
