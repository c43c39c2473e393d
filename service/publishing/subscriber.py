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
# How many perishable messages, and how many others, one subscriber's queue may hold.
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
        self._perishable_in_queue = 0
        self._extra_room_for_replay = 0
        self._drops_to_report = 0
        self._has_messages = asyncio.Event()

    def wants(self, kind: str, stream: str) -> bool:
        return kind in self.types and self.stream in (None, stream)

    def expect_backlog(self, count: int) -> None:
        """Make room for `count` replayed messages, on top of the queue's limit."""
        self._extra_room_for_replay = count

    def put(self, kind: str, text: str) -> None:
        """Queue an encoded message. At `MAX_PERISHABLE`, drop all queued perishable ones."""
        perishable = kind in PERISHABLE
        if perishable and self._perishable_in_queue >= MAX_PERISHABLE:
            self._queue = deque(item for item in self._queue if not item[0])
            self.dropped += self._perishable_in_queue
            self._drops_to_report += self._perishable_in_queue
            self._perishable_in_queue = 0
        if len(self._queue) - self._perishable_in_queue >= MAX_QUEUED + self._extra_room_for_replay:
            self._overflowed.set()
        if not self._overflowed.is_set():
            self._queue.append((perishable, text))
            if perishable:
                self._perishable_in_queue += 1
        self._has_messages.set()

    async def get(self) -> str:
        """Wait for the next encoded message. After a drop, a `gap` comes first."""
        while not self._queue:
            self._has_messages.clear()
            await self._has_messages.wait()
        if self._drops_to_report:
            dropped, self._drops_to_report = self._drops_to_report, 0
            return encode(Gap(dropped=dropped))
        perishable, text = self._queue.popleft()
        if perishable:
            self._perishable_in_queue -= 1
        self._extra_room_for_replay = max(0, self._extra_room_for_replay - 1)
        return text

    async def until_overflowed(self) -> None:
        """Wait until the queue overflows, and then raise `Refusal`."""
        await self._overflowed.wait()
        raise Refusal("too_slow", "this subscriber fell too far behind: resume with ?after=")

    def __len__(self) -> int:
        return len(self._queue)
