"""Keep the latest actions, so that a subscriber that reconnects can resume."""

import re
import uuid
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass

from kinesic.models.messages import Action, ActionEnd
from kinesic.service.messages import Gap

# Far more than a subscriber's queue holds, so one that is cut off as too slow can resume in full.
MAX_HISTORY = 40_000


@dataclass(frozen=True)
class _Unfollowed:
    """A marker: before it, other nodes sent only the actions of the streams in `followed`."""

    followed: Collection[str | None]


class History:
    """The latest `action` and `action_end` messages, addressed by cursor.

    A cursor is `RUN-COUNT`: a random id for this run of the service, and a position in the history.
    """

    def __init__(self) -> None:
        self._run = uuid.uuid4().hex[:8]
        self._count = 0
        self._recent: deque[Action | ActionEnd | _Unfollowed] = deque(maxlen=MAX_HISTORY)

    @property
    def cursor(self) -> str:
        return f"{self._run}-{self._count}"

    def add(self, message: Action | ActionEnd) -> None:
        """Store a message, and set its `cursor`."""
        self._count += 1
        message.cursor = self.cursor
        self._recent.append(message)

    def note_unfollowed(self, followed: Collection[str | None]) -> None:
        """Record that other nodes have so far sent only the streams in `followed`.

        A subscriber to any other stream that resumes from before this point gets a gap.
        """
        self._count += 1
        self._recent.append(_Unfollowed(followed))

    def since(
        self, cursor: str, stream: str | None = None
    ) -> tuple[str, Gap | None, list[Action | ActionEnd]]:
        """Find the messages after a cursor, for a subscriber to one `stream` or to all.

        Returns the cursor that they really start from, a `Gap` if any are lost, and the messages.
        """
        match = re.fullmatch(rf"{self._run}-([0-9]{{1,18}})", cursor)
        if not match or int(match[1]) > self._count:
            return self.cursor, Gap(dropped=0), []
        behind = self._count - int(match[1])
        kept = min(behind, len(self._recent))
        after = list(self._recent)[-kept:] if kept else []
        missed = [entry for entry in after if not isinstance(entry, _Unfollowed)]
        was_unfollowed = any(
            isinstance(entry, _Unfollowed) and stream not in entry.followed for entry in after
        )
        gap = Gap(dropped=behind - kept) if behind > kept or was_unfollowed else None
        return f"{self._run}-{self._count - kept}", gap, missed
