"""OSC over UDP: `/kinesic/STREAM/PLAYER/LABEL` with the confidence, and then with 0."""

import asyncio
import socket
from typing import Any
from urllib.parse import quote, urlsplit

from pythonosc.osc_message_builder import OscMessageBuilder

from kinesic.models.messages import Action, ActionEnd
from kinesic.sensors.errors import KinesicError
from kinesic.service.messages import Hello, StreamMessage
from kinesic.service.publishing.output import Output

_LOOK_UP_EVERY_S = 5.0


def osc_address(stream: str, player: int, label: str) -> str:
    """A label stays one part of the address: what OSC reserves or lacks becomes `%XX`."""
    return f"/kinesic/{stream}/{player}/{quote(label, safe='')}"


class OscOutput(Output):
    def __init__(self, target: str) -> None:
        super().__init__(f"osc {target}")
        try:
            url = urlsplit(f"//{target}")
            self._host, self._port = (url.hostname or "").encode("idna").decode(), url.port
        except ValueError:
            self._host = ""
        if not self._host or not self._port:
            raise KinesicError(f"{target} is not like HOST:PORT, as in 127.0.0.1:7000")
        self._route: tuple[socket.socket, Any] | None = None

    def send(self, message: Hello | StreamMessage) -> None:
        if isinstance(message, Action | ActionEnd):
            value = message.confidence if isinstance(message, Action) else 0.0
            self.send_value(osc_address(message.stream, message.player, message.label), value)

    def send_value(self, address: str, value: float) -> None:
        builder = OscMessageBuilder(address)
        builder.add_arg(float(value))
        if self._route is None:
            self.dropped += 1
            return
        try:
            self._route[0].sendto(builder.build().dgram, self._route[1])
            self.recovered()
        except OSError as error:
            self.dropped += 1
            self.complain(error.strerror)

    async def find_target(self) -> None:
        """IPv4 first: `localhost` is both, and few OSC programs listen on IPv6."""
        loop = asyncio.get_running_loop()
        found = await loop.getaddrinfo(self._host, self._port, type=socket.SOCK_DGRAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        if self._route is None or self._route[1] != address:
            self.close()
            sender = socket.socket(family, socket.SOCK_DGRAM)
            sender.setblocking(False)
            sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            self._route = sender, address
            self.ready.set()

    def close(self) -> None:
        if self._route:
            self._route[0].close()
        self._route = None

    async def run(self) -> None:
        try:
            while True:  # Again and again, because a laptop's address changes.
                try:
                    await self.find_target()
                except OSError as error:
                    self.complain(error.strerror)
                await asyncio.sleep(_LOOK_UP_EVERY_S)
        finally:
            self.close()
