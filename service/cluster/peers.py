"""What this node knows of the others, and what it tells its subscribers when one falls silent."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from pydantic import BaseModel

from kinesic.models.messages import Action, ActionEnd, Presence
from kinesic.service.cluster.interest import Interest, Want, is_wanted
from kinesic.service.messages import Status, StreamMessage
from kinesic.service.publishing.hub import Hub

HEARTBEAT_S = 0.25
LOST_AFTER_S = 1.5


class Heartbeat(BaseModel):
    """To all nodes, so it is kept small. `bodies` is given only when it has changed."""

    wants: frozenset[Want]
    bodies: dict[str, int] | None = None


class Roster(BaseModel):
    """All that one node needs to catch up with another, whatever it has missed."""

    statuses: list[Status]
    bodies: dict[str, int]
    # In the streams that it wants.
    present: list[Presence]


class _Peer(NamedTuple):
    heard_s: float
    wants: frozenset[Want]


class Peers:
    """Relays other nodes' messages to the hub. It has no clock or I/O of its own."""

    def __init__(self, hub: Hub, interest: Interest) -> None:
        self._hub = hub
        self._interest = interest
        self._peers: dict[str, _Peer] = {}
        self._owners: dict[str, str] = {}
        self._open: dict[str, Action] = {}

    @property
    def nodes(self) -> Collection[str]:
        return self._peers.keys()

    def wanting(self, kind: str, stream: str) -> list[str]:
        return [node for node, peer in self._peers.items() if is_wanted(peer.wants, kind, stream)]

    def own_bodies(self) -> dict[str, int]:
        return Counter(stream for stream, _ in self._hub.present if not self.is_remote(stream))

    def roster_for(self, node: str) -> Roster:
        wants, present = self._peers[node].wants, self._hub.present.values()
        own = {s: status for s, status in self._hub.statuses.items() if not self.is_remote(s)}
        return Roster(
            statuses=list(own.values()),
            bodies=self.own_bodies(),
            present=[p for p in present if p.stream in own and is_wanted(wants, p.type, p.stream)],
        )

    def is_remote(self, stream: str) -> bool:
        return stream in self._owners

    def take_over(self, stream: str) -> None:
        """The stream is fed here from now on."""
        self._close(stream)
        self._owners.pop(stream, None)
        self._hub.bodies_elsewhere.pop(stream, None)

    def hear(self, node: str, message: StreamMessage) -> None:
        if isinstance(message, Status) and not self._follow(node, message):
            return
        is_unwanted = not is_wanted(self._interest.wants, message.type, message.stream)
        if self._owners.get(message.stream) != node or is_unwanted:
            return
        if isinstance(message, Action):
            self._open[message.id] = message
        elif isinstance(message, ActionEnd) and not self._open.pop(message.id, None):
            return  # It began before we joined, or we have ended it already.
        self._hub.relay(message)

    def hear_heartbeat(self, node: str, beat: Heartbeat, now_s: float) -> bool:
        """Whether the node is new, or wants something new."""
        known, self._peers[node] = self._peers.get(node), _Peer(now_s, beat.wants)
        if beat.bodies is not None:
            self._count_bodies(node, beat.bodies)
        return known is None or not beat.wants <= known.wants

    def hear_roster(self, node: str, roster: Roster) -> None:
        for status in roster.statuses:
            if self._hub.statuses.get(status.stream) != status or not self.is_remote(status.stream):
                self.hear(node, status)
        for presence in roster.present:
            if (presence.stream, presence.body) not in self._hub.present:
                self.hear(node, presence)
        self._count_bodies(node, roster.bodies)
        # A node forgets ended streams in time, and so must we.
        listed = {status.stream for status in roster.statuses}
        self._forget(stream for stream in self._streams_of(node) if stream not in listed)

    def expire(self, now_s: float) -> None:
        """End what silent nodes left open, as their own recognisers would have."""
        for node in [n for n, peer in self._peers.items() if now_s - peer.heard_s > LOST_AFTER_S]:
            self.lose(node)

    def drop_unwanted(self) -> None:
        """No more will be heard of a stream that is no longer followed."""
        for stream in self._owners:
            if not is_wanted(self._interest.wants, "action", stream):
                self._close(stream)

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

    def _count_bodies(self, node: str, bodies: dict[str, int]) -> None:
        self._hub.bodies_elsewhere |= {s: bodies.get(s, 0) for s in self._streams_of(node)}

    def _streams_of(self, node: str) -> list[str]:
        return [stream for stream, owner in self._owners.items() if owner == node]

    def _forget(self, streams: Iterable[str]) -> None:
        for stream in list(streams):
            self._close(stream)
            del self._owners[stream], self._hub.statuses[stream]
            self._hub.bodies_elsewhere.pop(stream, None)

    def _close(self, stream: str) -> None:
        if not self.is_remote(stream):
            return
        for action in [action for action in self._open.values() if action.stream == stream]:
            del self._open[action.id]
            self._hub.relay(action.ended(action.t, action.start, action.t, action.peak_t))
        for presence in [p for p in self._hub.present.values() if p.stream == stream]:
            self._hub.relay(replace(presence, state="left"))
