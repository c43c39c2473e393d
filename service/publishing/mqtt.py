"""MQTT, with availability and Home Assistant discovery."""

import asyncio
import json
import logging
import re
from contextlib import suppress
from dataclasses import asdict
from typing import Any
from urllib.parse import unquote, urlsplit

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode

from kinesic.models.messages import Action, ActionEnd
from kinesic.sensors.errors import KinesicError
from kinesic.service.messages import Hello, Status, StreamMessage, encode
from kinesic.service.publishing.output import Output
from kinesic.service.settings import MAX_STREAMS

_PORTS = {"mqtt": 1883, "mqtts": 8883}
_KEEPALIVE_S = 10

logger = logging.getLogger(__name__)


class MqttOutput(Output):
    """Labels appear only in payloads, never in topics."""

    def __init__(self, address: str) -> None:
        try:
            url = urlsplit(address)
            self._target = url.hostname or "", url.port or _PORTS[url.scheme]
            self._prefix = url.path.strip("/") or "kinesic"
        except (KeyError, ValueError):
            self._target, self._prefix = ("", 0), ""
        if not self._target[0] or not re.fullmatch(r"[\w/-]+", self._prefix):
            raise KinesicError("--mqtt must be like mqtt://[USER:PASSWORD@]HOST[:PORT][/PREFIX]")
        super().__init__(f"mqtt {self._target[0]}:{self._target[1]}")
        self._availability = f"{self._prefix}/availability"
        self._labels: tuple[str, ...] = ()
        self._statuses: dict[str, Status] = {}
        self._complained = False

        self._client = Client(CallbackAPIVersion.VERSION2)
        if url.username:
            self._client.username_pw_set(unquote(url.username), unquote(url.password or ""))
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
                if len(self._statuses) > MAX_STREAMS:
                    del self._statuses[next(iter(self._statuses))]
                self._describe(message)
            case Hello():
                self._labels = message.labels
                self._describe_all()

    async def run(self) -> None:
        loop, client = asyncio.get_running_loop(), self._client

        # paho calls these on its own thread.
        def answered(_client: Any, _data: Any, _flags: Any, reason: Any, _properties: Any) -> None:
            if reason.is_failure:
                self._complain(str(reason))
            else:
                self._complained = False
                loop.call_soon_threadsafe(self._describe_all)

        client.on_connect = answered
        client.on_connect_fail = lambda *_: self._complain("no connection")
        client.connect_async(*self._target, keepalive=_KEEPALIVE_S)
        client.loop_start()
        try:
            await asyncio.Future()
        finally:
            with suppress(RuntimeError, ValueError):  # Not connected: the broker has the will.
                farewell = client.publish(self._availability, "offline", retain=True)
                await asyncio.to_thread(farewell.wait_for_publish, 1)
            client.disconnect()

    def _complain(self, cause: str) -> None:
        if not self._complained:
            logger.warning("%s: %s; trying again", self.name, cause)
        self._complained = True

    def _publish_event(self, topic: str, payload: str) -> None:
        sent = self._client.is_connected() and self._client.publish(topic, payload).rc
        self.dropped += sent is not MQTTErrorCode.MQTT_ERR_SUCCESS

    def _retain(self, topic: str, payload: str) -> None:
        if self._client.is_connected():
            self._client.publish(topic, payload, retain=True)

    def _describe_all(self) -> None:
        for status in self._statuses.values():
            self._describe(status)
        self._retain(self._availability, "online")

    def _describe(self, status: Status) -> None:
        node, topic = (
            re.sub(r"[^A-Za-z0-9_-]", "_", self._prefix),
            f"{self._prefix}/{status.stream}",
        )
        entity = {
            "name": status.stream,
            "unique_id": f"{node}_{status.stream}",
            "state_topic": f"{topic}/action",
            "event_types": self._labels,
            "availability_topic": self._availability,
            "device": {"identifiers": [node], "name": self._prefix},
        }
        self._retain(f"homeassistant/event/{node}/{status.stream}/config", json.dumps(entity))
        self._retain(f"{topic}/status", encode(status))
