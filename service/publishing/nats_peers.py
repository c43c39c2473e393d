"""What this node knows of the others, and what it tells its subscribers when one falls silent."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pydantic import BaseModel

from kinesic.models.messages import Action, ActionEnd, Presence
from kinesic.service.messages import Status, StreamMessage
from kinesic.service.publishing.hub import Hub

HEARTBEAT_S = 0.25
LOST_AFTER_S = 1.5


class Heartbeat(BaseModel):
    """All that a node needs to catch up with another, whatever it has missed."""

    statuses: list[Status]
    present: list[Presence]
    # The messages on demand that its subscribers want, as type and stream. `None` is any stream.
    wants: set[tuple[str, str | None]]


@dataclass
class _Peer:
    heard_s: float
    wants: set[tuple[str, str | None]] = field(default_factory=set)


class Peers:
    """Relays other nodes' messages to the hub. It has no clock or I/O of its own."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._peers: dict[str, _Peer] = {}
        self._owners: dict[str, str] = {}
        self._open: dict[str, Action] = {}

    def wanted(self, kind: str, stream: str) -> bool:
        return any({(kind, stream), (kind, None)} & peer.wants for peer in self._peers.values())

    def is_remote(self, stream: str) -> bool:
        return stream in self._owners

    def take_over(self, stream: str) -> None:
        """The stream is fed here from now on."""
        self._close(stream)
        self._owners.pop(stream, None)

    def hear(self, node: str, message: StreamMessage) -> None:
        if isinstance(message, Status) and not self._follow(node, message):
            return
        if self._owners.get(message.stream) != node:
            return
        if isinstance(message, Action):
            self._open[message.id] = message
        elif isinstance(message, ActionEnd) and not self._open.pop(message.id, None):
            return  # It began before we joined, or we have ended it already.
        self._hub.relay(message)

    def hear_heartbeat(self, node: str, beat: Heartbeat, now_s: float) -> None:
        self._peers[node] = _Peer(now_s, beat.wants)
        for status in beat.statuses:
            if self._hub.statuses.get(status.stream) != status or not self.is_remote(status.stream):
                self.hear(node, status)
        for presence in beat.present:
            if (presence.stream, presence.body) not in self._hub.present:
                self.hear(node, presence)
        # A node forgets ended streams in time, and so must we.
        listed = {status.stream for status in beat.statuses}
        self._forget(stream for stream in self._streams_of(node) if stream not in listed)

    def expire(self, now_s: float) -> None:
        """End what silent nodes left open, as their own recognisers would have."""
        for node in [n for n, peer in self._peers.items() if now_s - peer.heard_s > LOST_AFTER_S]:
            self.lose(node)

    def lose(self, node: str) -> None:
        self._peers.pop(node, None)
        streams = self._streams_of(node)
        for stream in streams:
            self._close(stream)
            if self._hub.statuses[stream].state not in ("ended", "failed"):
                self._hub.report_gap(stream)
                self._hub.relay(Status(stream=stream, state="failed", detail="its node was lost"))
        self._forget(streams)

    def _follow(self, node: str, status: Status) -> bool:
        """Whether `node` has the say on this stream: it had, or it alone feeds it."""
        stream, known = status.stream, self._hub.statuses.get(status.stream)
        if node not in self._peers:
            return False
        if known and self._owners.get(stream) != node:
            if known.state == "running" or status.state != "running":
                return False
            self._close(stream)
        self._owners[stream] = node
        return True

    def _streams_of(self, node: str) -> list[str]:
        return [stream for stream, owner in self._owners.items() if owner == node]

    def _forget(self, streams: Iterable[str]) -> None:
        for stream in list(streams):
            self._close(stream)
            del self._owners[stream], self._hub.statuses[stream]

    def _close(self, stream: str) -> None:
        if not self.is_remote(stream):
            return
        for action in [action for action in self._open.values() if action.stream == stream]:
            self._hub.relay(self._open.pop(action.id).ended(action.t, action.start, action.t))
        for presence in [p for p in self._hub.present.values() if p.stream == stream]:
            self._hub.relay(replace(presence, state="left"))
