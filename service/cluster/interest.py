"""What a node asks the others for: only the streams that it has subscribers to."""

from collections.abc import Collection, Iterable

from kinesic.service.publishing.subscriber import ON_DEMAND, Subscriber

# A stream is still followed for this long after its last subscriber, who may yet resume.
LINGER_S = 300.0
_MOST_FOLLOWED = 1024
_EVENTS = "events"

# A type that is made on demand, or the events, and a stream. `None` is any stream.
Want = tuple[str, str | None]


def is_wanted(wants: Collection[Want], kind: str, stream: str) -> bool:
    """Every node lists every stream, so all want to know of a `status`."""
    wanted = kind if kind in ON_DEMAND else _EVENTS
    return kind == "status" or (wanted, stream) in wants or (wanted, None) in wants


class Interest:
    def __init__(self) -> None:
        self.wants: frozenset[Want] = frozenset()
        self._subscribed_s: dict[str | None, float] = {}

    @property
    def followed(self) -> frozenset[str | None]:
        return frozenset(self._subscribed_s)

    def update(self, subscribers: Iterable[Subscriber], now_s: float) -> None:
        wants = set[Want]()
        for subscriber in subscribers:
            self._subscribed_s[subscriber.stream] = now_s
            wants.update((kind, subscriber.stream) for kind in subscriber.types & ON_DEMAND)
        latest = sorted(self._subscribed_s.items(), key=lambda pair: pair[1])[-_MOST_FOLLOWED:]
        self._subscribed_s = {stream: at_s for stream, at_s in latest if now_s - at_s < LINGER_S}
        self.wants = frozenset(wants | {(_EVENTS, stream) for stream in self._subscribed_s})
