"""A bounded queue between a live source and a reader that may fall behind."""

import asyncio
from collections import deque
from typing import Generic, TypeVar

from kinesic.sensors.frames import Frame

BACKLOG_FRAMES = 15

T = TypeVar("T")


class Backlog(Generic[T]):
    """A short queue for one reader. When it is full, `put` drops the oldest frame and counts it."""

    def __init__(self) -> None:
        self.dropped = 0
        self._queue: deque[T] = deque()
        self._filled = asyncio.Event()
        self._emptied = asyncio.Event()

    @property
    def is_full(self) -> bool:
        return len(self._queue) >= BACKLOG_FRAMES

    @property
    def is_empty(self) -> bool:
        return not self._queue

    def put(self, arrival: T) -> None:
        if self.is_full:
            oldest = self._queue.popleft()
            if not isinstance(oldest, Frame):  # Never drop a `Break`. Drop the frame after it.
                oldest, self._queue[0] = self._queue[0], oldest
            if isinstance(oldest, Frame):
                self.dropped += 1
        self._queue.append(arrival)
        self._filled.set()

    def pop(self) -> T:
        """Remove and return the oldest entry, without waiting.

        The queue must not be empty. The entry counts as handled at once, as far as `drained` goes.
        """
        if len(self._queue) == 1:
            self._filled.clear()
            self._emptied.set()
        return self._queue.popleft()

    async def get(self) -> T:
        while not self._queue:
            self._emptied.set()
            self._filled.clear()
            await self._filled.wait()
        return self._queue.popleft()

    async def drained(self) -> None:
        """Wait until the reader has handled every entry and asks for another."""
        if self._filled.is_set():
            self._emptied.clear()
            await self._emptied.wait()
