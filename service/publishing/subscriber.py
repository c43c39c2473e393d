"""One subscriber's filter and its bounded queue."""

import asyncio
from collections import deque
from collections.abc import Collection

from kinesic.models.recognizer import EXTRAS
from kinesic.service.messages import MESSAGE_TYPES, Gap, Refusal, encode

# These are sent only to subscribers that name them in `types`.
ON_REQUEST = frozenset({"skeleton", *EXTRAS})
DEFAULT_TYPES = frozenset(MESSAGE_TYPES) - ON_REQUEST
# Each of these supersedes the one before, so they may be dropped for a slow subscriber.
PERISHABLE = frozenset({"skeleton", "window", "pointer", "pose"})
# These are made only while someone wants them.
ON_DEMAND = PERISHABLE | ON_REQUEST
MAX_PERISHABLE = 512
MAX_QUEUED = 12_000


class Subscriber:
    """A filter and a queue of encoded messages for one client. It never blocks the publisher.

    If the client falls behind, perishable messages are dropped. If the other messages fill the
    queue too, the client is disconnected, so that it never silently misses an action.
    """

    def __init__(self, stream: str | None = None, types: Collection[str] = DEFAULT_TYPES) -> None:
        self.stream = stream
        self.types = frozenset(types)
        self.dropped = 0
        self._overflowed = asyncio.Event()
        self._queue: deque[tuple[bool, str]] = deque()  # Pairs of (perishable, text).
        self._perishable = 0
        self._catching_up = 0
        self._unreported = 0
        self._ready = asyncio.Event()

    def wants(self, kind: str, stream: str) -> bool:
        return kind in self.types and self.stream in (None, stream)

    def expect_backlog(self, count: int) -> None:
        """Make room for `count` replayed messages, on top of the queue's limit."""
        self._catching_up = count

    def put(self, kind: str, text: str) -> None:
        """Queue an encoded message. At `MAX_PERISHABLE`, drop all queued perishable ones."""
        perishable = kind in PERISHABLE
        if perishable and self._perishable >= MAX_PERISHABLE:
            self._queue = deque(item for item in self._queue if not item[0])
            self.dropped += self._perishable
            self._unreported += self._perishable
            self._perishable = 0
        if len(self._queue) - self._perishable >= MAX_QUEUED + self._catching_up:
            self._overflowed.set()
        if not self._overflowed.is_set():
            self._queue.append((perishable, text))
            if perishable:
                self._perishable += 1
        self._ready.set()

    async def get(self) -> str:
        """Wait for the next encoded message. After a drop, a `gap` comes first."""
        while not self._queue:
            self._ready.clear()
            await self._ready.wait()
        if self._unreported:
            dropped, self._unreported = self._unreported, 0
            return encode(Gap(dropped=dropped))
        perishable, text = self._queue.popleft()
        if perishable:
            self._perishable -= 1
        self._catching_up = max(0, self._catching_up - 1)
        return text

    async def until_overflowed(self) -> None:
        """Wait until the queue overflows, and then raise `Refusal`."""
        await self._overflowed.wait()
        raise Refusal("too_slow", "this subscriber fell too far behind: resume with ?after=")

    def __len__(self) -> int:
        return len(self._queue)
