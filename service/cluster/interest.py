"""Track which messages this node wants from other nodes: only those that it has subscribers to."""

from collections.abc import Collection, Iterable

from kinesic.service.publishing.subscriber import ON_DEMAND, Subscriber

# Keep following a stream for this long after its last subscriber leaves, in case they resume.
LINGER_S = 300.0
_MAX_FOLLOWED_STREAMS = 1024
_OTHER_TYPES = "events"

# An on-demand message type or `_OTHER_TYPES`, and a stream or `None` for every stream.
Want = tuple[str, str | None]


def is_wanted(wants: Collection[Want], kind: str, stream: str) -> bool:
    """Whether a node with these wants should get a message of this type and stream.

    A `status` is always wanted, because every node lists every stream.
    """
    wanted = kind if kind in ON_DEMAND else _OTHER_TYPES
    return kind == "status" or (wanted, stream) in wants or (wanted, None) in wants


class Interest:
    """What this node wants from the others, based on its current and recent subscribers."""

    def __init__(self) -> None:
        self.wants: frozenset[Want] = frozenset()
        self._subscribed_s: dict[str | None, float] = {}

    @property
    def followed(self) -> frozenset[str | None]:
        """The streams whose events this node receives. `None` means every stream."""
        return frozenset(self._subscribed_s)

    def update(self, subscribers: Iterable[Subscriber], now_s: float) -> None:
        """Recompute `wants` from the current subscribers, and drop streams that have expired."""
        wants = set[Want]()
        for subscriber in subscribers:
            self._subscribed_s[subscriber.stream] = now_s
            wants.update((kind, subscriber.stream) for kind in subscriber.types & ON_DEMAND)
        oldest_first = sorted(self._subscribed_s.items(), key=lambda pair: pair[1])
        latest = oldest_first[-_MAX_FOLLOWED_STREAMS:]
        self._subscribed_s = {stream: at_s for stream, at_s in latest if now_s - at_s < LINGER_S}
        self.wants = frozenset(wants | {(_OTHER_TYPES, stream) for stream in self._subscribed_s})
