"""Track the other nodes and their streams, and tell subscribers when a node is lost."""

from collections import Counter
from collections.abc import Collection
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
    """A node's periodic broadcast of which messages it wants.

    It goes to all nodes, so it is kept small: `bodies`, the number of people in each stream, is
    included only when it has changed.
    """

    wants: frozenset[Want]
    bodies: dict[str, int] | None = None


class Roster(BaseModel):
    """A snapshot of a node's streams, from which another node can catch up after any gap."""

    statuses: list[Status]
    bodies: dict[str, int]
    # The people in view, but only in the streams that the receiver wants.
    present: list[Presence]


class _Peer(NamedTuple):
    heard_s: float
    wants: frozenset[Want]


class Peers:
    """The other nodes' state. Relays their messages to the hub, and has no clock or I/O."""

    def __init__(self, hub: Hub, interest: Interest) -> None:
        self._hub = hub
        self._interest = interest
        self._peers: dict[str, _Peer] = {}
        # The node that each remote stream is fed to.
        self._owners: dict[str, str] = {}
        self._open_actions: dict[str, Action] = {}

    @property
    def nodes(self) -> Collection[str]:
        return self._peers.keys()

    def wanting(self, kind: str, stream: str) -> list[str]:
        """The nodes that want a message of this type and stream."""
        return [node for node, peer in self._peers.items() if is_wanted(peer.wants, kind, stream)]

    def local_bodies(self) -> dict[str, int]:
        """The number of people in each stream that is fed to this node."""
        return Counter(stream for stream, _ in self._hub.present if not self.is_remote(stream))

    def roster_for(self, node: str) -> Roster:
        """Build the roster of the local streams, to send to `node`."""
        wants, statuses = self._peers[node].wants, self._hub.statuses
        local = {name: status for name, status in statuses.items() if not self.is_remote(name)}
        present = [
            presence
            for presence in self._hub.present.values()
            if presence.stream in local and is_wanted(wants, presence.type, presence.stream)
        ]
        return Roster(statuses=list(local.values()), bodies=self.local_bodies(), present=present)

    def is_remote(self, stream: str) -> bool:
        return stream in self._owners

    def take_over(self, stream: str) -> None:
        """Mark a stream as local, and end whatever another node had open in it."""
        self._end_all_in(stream)
        self._owners.pop(stream, None)
        self._hub.bodies_elsewhere.pop(stream, None)

    def hear(self, node: str, message: StreamMessage) -> None:
        """Relay another node's message, if that node owns the stream and this node wants it."""
        if isinstance(message, Status) and not self._accept_owner(node, message):
            return
        is_unwanted = not is_wanted(self._interest.wants, message.type, message.stream)
        if self._owners.get(message.stream) != node or is_unwanted:
            return
        if isinstance(message, Action):
            self._open_actions[message.id] = message
        elif isinstance(message, ActionEnd) and not self._open_actions.pop(message.id, None):
            return  # The action began before this node joined, or was ended here already.
        self._hub.relay(message)

    def hear_heartbeat(self, node: str, beat: Heartbeat, now_s: float) -> bool:
        """Record a node's heartbeat. Returns whether the node is new, or wants something new."""
        known = self._peers.get(node)
        self._peers[node] = _Peer(now_s, beat.wants)
        if beat.bodies is not None:
            self._count_bodies(node, beat.bodies)
        return known is None or not beat.wants <= known.wants

    def hear_roster(self, node: str, roster: Roster) -> None:
        """Bring a node's streams and people up to date from its roster."""
        for status in roster.statuses:
            if self._hub.statuses.get(status.stream) != status or not self.is_remote(status.stream):
                self.hear(node, status)
        for presence in roster.present:
            if (presence.stream, presence.body) not in self._hub.present:
                self.hear(node, presence)
        self._count_bodies(node, roster.bodies)
        # A node eventually forgets its ended streams, so forget those that it no longer lists.
        listed = {status.stream for status in roster.statuses}
        self._forget([stream for stream in self._streams_of(node) if stream not in listed])

    def expire(self, now_s: float) -> None:
        """Treat each node that has sent no heartbeat for `LOST_AFTER_S` as lost."""
        for node, peer in list(self._peers.items()):
            if now_s - peer.heard_s > LOST_AFTER_S:
                self.lose(node)

    def drop_unwanted(self) -> None:
        """Close the remote streams that are no longer followed, as their ends will not come."""
        for stream in self._owners:
            if not is_wanted(self._interest.wants, "action", stream):
                self._end_all_in(stream)

    def lose(self, node: str) -> None:
        """Forget a node, and report its unfinished streams as failed.

        Its open actions are ended and its people leave, as its own recognisers would have reported.
        """
        self._peers.pop(node, None)
        streams = self._streams_of(node)
        for stream in streams:
            self._end_all_in(stream)
            if not self._hub.statuses[stream].is_over:
                self._hub.report_gap(stream)
                self._hub.relay(Status(stream=stream, state="failed", detail="its node was lost"))
        self._forget(streams)

    def _accept_owner(self, node: str, status: Status) -> bool:
        """Make `node` the owner of a status's stream if it may be, and return whether it is.

        A stream that is already known changes owner only if it is running on `node` and nowhere
        else.
        """
        stream, known = status.stream, self._hub.statuses.get(status.stream)
        if node not in self._peers:
            return False
        if known and self._owners.get(stream) != node:
            if known.state == "running" or status.state != "running":
                return False
            self._end_all_in(stream)
        self._owners[stream] = node
        return True

    def _count_bodies(self, node: str, bodies: dict[str, int]) -> None:
        """Record the number of people in each of a node's streams."""
        self._hub.bodies_elsewhere |= {name: bodies.get(name, 0) for name in self._streams_of(node)}

    def _streams_of(self, node: str) -> list[str]:
        return [stream for stream, owner in self._owners.items() if owner == node]

    def _forget(self, streams: list[str]) -> None:
        for stream in streams:
            self._end_all_in(stream)
            del self._owners[stream], self._hub.statuses[stream]
            self._hub.bodies_elsewhere.pop(stream, None)

    def _end_all_in(self, stream: str) -> None:
        """End a remote stream's open actions, and report that its people have left."""
        if not self.is_remote(stream):
            return
        for action in list(self._open_actions.values()):
            if action.stream == stream:
                del self._open_actions[action.id]
                self._hub.relay(action.ended(action.t, action.start, action.t, action.peak_t))
        for presence in list(self._hub.present.values()):
            if presence.stream == stream:
                self._hub.relay(replace(presence, state="left"))
