"""Publish to an MQTT broker, with an availability topic and Home Assistant discovery."""

import asyncio
import json
import re
import sys
import uuid
from contextlib import suppress
from dataclasses import asdict
from typing import Any, cast
from urllib.parse import unquote, unquote_to_bytes

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode

from kinesic.models.messages import Action, ActionEnd
from kinesic.sensors.errors import KinesicError
from kinesic.service.messages import STOPPING, Hello, Status, StreamMessage, encode
from kinesic.service.publishing.output import Output
from kinesic.service.settings import MAX_STREAMS, split_address

_DEFAULT_PORTS = {"mqtt": 1883, "mqtts": 8883}
_KEEPALIVE_S = 10
# An event is dropped if the broker takes longer than this to answer the probe sent before it.
_PROBE_TIMEOUT_S = 0.5
# A stream that has ended, or is left from an earlier run, is cleared unless it returns this soon.
RETURN_WITHIN_S = 60.0


class MqttOutput(Output):
    """Publishes actions and stream statuses to an MQTT broker.

    Labels appear only in payloads, never in topics.
    """

    def __init__(self, address: str) -> None:
        url = split_address(address)
        self._prefix = (url and url.path.strip("/")) or "kinesic"
        is_plain = re.fullmatch(r"[\w/-]+", self._prefix) and not set("?#") & set(address)
        if not (url and url.scheme in _DEFAULT_PORTS and is_plain):
            raise KinesicError(
                "--mqtt must be like mqtt://[USER:PASSWORD@]HOST[:PORT][/PREFIX], with any of "
                "/ ? # % in the password written as %XX"
            )
        self._target = str(url.hostname), url.port or _DEFAULT_PORTS[url.scheme]
        super().__init__(f"mqtt {self._target[0]}:{self._target[1]}")
        self._availability = f"{self._prefix}/availability"
        self._labels: tuple[str, ...] = ()
        self._statuses: dict[str, Status] = {}
        self._expired: set[str] = set()
        # The topic and payload of each event that waits for its probe's answer, by the probe's id.
        self._waiting: dict[int, tuple[str, str]] = {}
        self._device_id = re.sub(r"[^A-Za-z0-9_-]", "_", self._prefix)

        # One client id for all connections makes the broker close the old one before it accepts
        # the new one.
        self._client = Client(CallbackAPIVersion.VERSION2, f"kinesic{uuid.uuid4().hex[:16]}")
        if url.username is not None:
            # Bytes, because a password need not be UTF-8. paho takes them as they are.
            password = cast(str, unquote_to_bytes(url.password or ""))
            self._client.username_pw_set(unquote(url.username), password)
        if url.scheme == "mqtts":
            self._client.tls_set()
        self._client.will_set(self._availability, "offline", retain=True)
        self._client.reconnect_delay_set(1, 5)

    def send(self, message: Hello | StreamMessage) -> None:
        match message:
            case Action():
                # Home Assistant fires on every message with an event_type, even a repeated one.
                payload = json.dumps(asdict(message) | {"event_type": message.label})
                self._publish_event(f"{self._prefix}/{message.stream}/action", payload)
            case ActionEnd():
                self._publish_event(f"{self._prefix}/{message.stream}/action_end", encode(message))
            case Status():
                self._statuses.pop(message.stream, None)
                self._statuses[message.stream] = message
                self._expired.discard(message.stream)
                if len(self._statuses) > MAX_STREAMS:
                    ended = (status for status in self._statuses.values() if status.is_over)
                    evicted = next(ended, message).stream
                    del self._statuses[evicted]
                    self._forget(evicted)
                self._announce(message)
                # While the service is down, its entities stay, and are shown as unavailable.
                if message.is_over and message.detail != STOPPING:
                    asyncio.get_running_loop().call_later(RETURN_WITHIN_S, self._expire, message)
            case Hello():
                self._labels = message.labels
                self._announce_all()

    async def run(self) -> None:
        loop, client = asyncio.get_running_loop(), self._client

        # paho calls these on its own thread.
        def on_connect(_client: Any, _data: Any, _flags: Any, reason: Any, *_: Any) -> None:
            if reason.is_failure:
                self.warn(reason)
            else:
                self.recovered()
                loop.call_soon_threadsafe(self._after_connecting)

        def on_disconnect(_client: Any, _data: Any, _flags: Any, reason: Any, *_: Any) -> None:
            if reason.is_failure and not self._last_warning:
                self.warn("the broker closed the connection (does it need mqtts://?)")

        def on_message(_client: Any, _data: Any, message: MQTTMessage) -> None:
            loop.call_soon_threadsafe(self._clean_up, message)

        def on_unsubscribe(_client: Any, _data: Any, probe_id: int, *_: Any) -> None:
            loop.call_soon_threadsafe(self._publish_waiting, probe_id)

        client.on_connect = on_connect
        client.on_disconnect = on_disconnect
        client.on_message = on_message
        client.on_unsubscribe = on_unsubscribe
        # paho does not pass the error, but calls this while it handles it.
        client.on_connect_fail = lambda *_: self.warn(f"no connection ({sys.exception()})")
        client.connect_async(*self._target, keepalive=_KEEPALIVE_S)
        client.loop_start()
        try:
            await asyncio.Future()
        finally:
            client.on_message = client.on_unsubscribe = None
            for probe_id in list(self._waiting):  # Flush the ends of the open actions.
                self._publish_waiting(probe_id)
            with suppress(RuntimeError, ValueError):  # If disconnected, the last will says it.
                offline = client.publish(self._availability, "offline", retain=True)
                await asyncio.to_thread(offline.wait_for_publish, 1)
            client.disconnect()

    def _after_connecting(self) -> None:
        self._announce_all()
        self._client.subscribe([(self._availability, 0), (self._discovery_topic("+"), 0)])
        self.ready.set()

    def _clean_up(self, message: MQTTMessage) -> None:
        """Clean up after earlier runs: undo a late last will, and remove streams that are gone."""
        if message.topic == self._availability:
            if message.payload == b"offline" and self._client.on_message:
                self._retain(self._availability, "online")
        elif message.retain and message.payload:
            stream = message.topic.split("/")[-2]
            asyncio.get_running_loop().call_later(RETURN_WITHIN_S, self._forget, stream)

    def _expire(self, status: Status) -> None:
        """Remove the entity of a stream that has not come back. Its last status stays."""
        if self._statuses.get(status.stream) is status:
            self._expired.add(status.stream)
            self._announce(status)

    def _forget(self, stream: str) -> None:
        """Clear a stream's retained messages, unless the stream is known in this run."""
        if stream not in self._statuses:
            self._expired.discard(stream)
            self._retain(self._discovery_topic(stream), "")
            self._retain(f"{self._prefix}/{stream}/status", "")

    def _discovery_topic(self, stream: str) -> str:
        """The topic of a stream's Home Assistant discovery message."""
        return f"homeassistant/event/{self._device_id}/{stream}/config"

    def _publish_event(self, topic: str, payload: str) -> None:
        """Probe the broker, and publish the event only if it answers soon.

        A stalled broker keeps its connection, and would later deliver everything that was sent
        meanwhile. The probe unsubscribes from a topic that was never subscribed to, so it changes
        nothing.
        """
        probe_id = None
        if self._client.is_connected():
            _, probe_id = self._client.unsubscribe(f"{self._prefix}/none")
        if probe_id is None:
            self.dropped += 1
            return
        self._waiting[probe_id] = topic, payload
        asyncio.get_running_loop().call_later(_PROBE_TIMEOUT_S, self._drop_waiting, probe_id)

    def _publish_waiting(self, probe_id: int) -> None:
        """Publish the event that waits for this probe, unless it has been dropped."""
        event = self._waiting.pop(probe_id, None)
        if event and self._client.publish(*event).rc is not MQTTErrorCode.MQTT_ERR_SUCCESS:
            self.dropped += 1

    def _drop_waiting(self, probe_id: int) -> None:
        if self._waiting.pop(probe_id, None):
            self.dropped += 1

    def _retain(self, topic: str, payload: str) -> None:
        if self._client.is_connected():
            self._client.publish(topic, payload, retain=True)

    def _announce_all(self) -> None:
        for status in self._statuses.values():
            self._announce(status)
        self._retain(self._availability, "online")

    def _announce(self, status: Status) -> None:
        """Publish a stream's discovery message and its status, both retained."""
        device_id, topic = self._device_id, f"{self._prefix}/{status.stream}"
        entity = {
            "name": status.stream,
            "unique_id": f"{device_id}_{status.stream}",
            "state_topic": f"{topic}/action",
            "event_types": self._labels,
            "availability_topic": self._availability,
            "device": {"identifiers": [device_id], "name": self._prefix},
        }
        is_gone = status.stream in self._expired
        self._retain(self._discovery_topic(status.stream), "" if is_gone else json.dumps(entity))
        self._retain(f"{topic}/status", encode(status))
