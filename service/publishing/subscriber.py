"""One subscriber's filter and its bounded queue."""

import asyncio
from collections import deque
from collections.abc import Collection

from kinesic.service.messages import MESSAGE_TYPES, Gap, Refusal, encode

ON_REQUEST = frozenset({"skeleton", "pointer", "select", "pose", "repetition"})
DEFAULT_TYPES = frozenset(MESSAGE_TYPES) - ON_REQUEST
# The next one of these outdates the last, so a slow subscriber can do without some.
PERISHABLE = frozenset({"skeleton", "window", "pointer", "pose"})
# These are made only while someone wants them.
ON_DEMAND = PERISHABLE | ON_REQUEST
MAX_PERISHABLE = 512
MAX_QUEUED = 12_000


class Subscriber:
    """Never blocks the publisher. It drops what is perishable, and gives up before an action."""

    def __init__(self, stream: str | None = None, types: Collection[str] = DEFAULT_TYPES) -> None:
        self.stream = stream
        self.types = frozenset(types)
        self.dropped = 0
        self._overflowed = asyncio.Event()
        self._queue: deque[tuple[bool, str]] = deque()
        self._perishable = 0
        self._catching_up = 0
        self._unreported = 0
        self._ready = asyncio.Event()

    def wants(self, kind: str, stream: str) -> bool:
        return kind in self.types and self.stream in (None, stream)

    def expect_backlog(self, count: int) -> None:
        """What it asks to resume from does not count toward its limit."""
        self._catching_up = count

    def put(self, kind: str, text: str) -> None:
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
            self._perishable += perishable
        self._ready.set()

    async def get(self) -> str:
        """The next message, encoded."""
        while not self._queue:
            self._ready.clear()
            await self._ready.wait()
        if self._unreported:
            dropped, self._unreported = self._unreported, 0
            return encode(Gap(dropped=dropped))
        perishable, text = self._queue.popleft()
        self._perishable -= perishable
        self._catching_up = max(0, self._catching_up - 1)
        return text

    async def until_overflowed(self) -> None:
        """Raises `Refusal` once an action could not be kept."""
        await self._overflowed.wait()
        raise Refusal("too_slow", "this subscriber fell too far behind: resume with ?after=")

    def __len__(self) -> int:
        return len(self._queue)
