"""Send actions as OSC messages over UDP.

`/kinesic/STREAM/PLAYER/LABEL` gets the confidence when an action is recognised, and 0 at its end.
"""

import asyncio
import socket
from collections.abc import Collection
from typing import Any
from urllib.parse import quote

from pythonosc.osc_message_builder import OscMessageBuilder

from kinesic.models.messages import (
    Action,
    ActionEnd,
    Pointer,
    Presence,
    Recognition,
    Select,
    Window,
)
from kinesic.sensors.errors import KinesicError
from kinesic.service.messages import Hello, StreamMessage
from kinesic.service.publishing.output import Output
from kinesic.service.settings import split_address

_RESOLVE_HOST_EVERY_S = 5.0
# The values of `_progress` while no gesture is under way: its share done, and its label.
_NO_PROGRESS = (0.0, "")
OSC_EXTRAS = ("pointer", "select", "progress", "present")


def osc_address(stream: str, player: int, label: str) -> str:
    """The OSC address for a player's label.

    Characters that OSC reserves or lacks become `%XX`, so the label stays one part of the address.
    """
    return f"/kinesic/{stream}/{player}/{quote(label, safe='')}"


class OscOutput(Output):
    """Sends actions, and any of `OSC_EXTRAS`, to one `HOST:PORT`."""

    def __init__(self, target: str, extras: Collection[str] = ()) -> None:
        super().__init__(f"osc {target}")
        malformed = KinesicError(f"{target} is not like HOST:PORT, as in 127.0.0.1:7000")
        if not (url := split_address(f"//{target}")) or not url.port:
            raise malformed
        try:
            self._host, self._port = str(url.hostname).encode("idna").decode(), url.port
        except UnicodeError:
            raise malformed from None
        self._extras = extras
        self._progress: dict[tuple[str, int], tuple[float, str]] = {}
        self._route: tuple[socket.socket, Any] | None = None

    def wants(self, kind: str, stream: str) -> bool:
        extra = "progress" if kind == "window" else kind  # Windows carry the progress.
        return extra in self._extras

    def send(self, message: Hello | StreamMessage) -> None:
        match message:
            case Action():
                self._send(message, message.label, float(message.confidence))
            case ActionEnd():
                self._send(message, message.label, 0.0)
            case Pointer() if "pointer" in self._extras:
                values = message.x, message.y, message.press, bool(message.hand), bool(message.grip)
                self._send(message, "_pointer", *map(float, values))
            case Select() if "select" in self._extras:
                self._send(message, "_select", message.x, message.y)
            case Window(progress=progress) if "progress" in self._extras:
                shown = (progress.value, progress.label) if progress else _NO_PROGRESS
                self._send_progress(message, shown)
            case Presence():
                self._send_progress(message, _NO_PROGRESS)
                if "present" in self._extras:
                    self._send(message, "_present", float(message.state == "entered"))

    def _send_progress(self, about: Window | Presence, values: tuple[float, str]) -> None:
        """Send a player's progress if it has changed."""
        player = about.stream, about.player
        if self._progress.pop(player, _NO_PROGRESS) != values:
            self._send(about, "_progress", *values)
        if values != _NO_PROGRESS:
            self._progress[player] = values

    def _send(self, about: Recognition, name: str, *values: float | str) -> None:
        self.send_values(osc_address(about.stream, about.player, name), *values)

    def send_values(self, address: str, *values: float | str) -> None:
        """Send one OSC message. If that fails, it is dropped and counted."""
        builder = OscMessageBuilder(address)
        for value in values:
            builder.add_arg(value)
        if self._route is None:
            self.dropped += 1
            return
        sender, target = self._route
        try:
            sender.sendto(builder.build().dgram, target)
            self.recovered()
        except OSError as error:
            self.dropped += 1
            self.warn(error.strerror)

    async def find_target(self) -> None:
        """Resolve the target's host, and open a new socket if its address has changed.

        IPv4 is preferred: `localhost` resolves to both, and few OSC programs listen on IPv6.
        """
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
            while True:  # Resolve repeatedly, because a laptop's address may change.
                try:
                    await self.find_target()
                except OSError as error:
                    self.warn(error.strerror)
                await asyncio.sleep(_RESOLVE_HOST_EVERY_S)
        finally:
            self.close()
