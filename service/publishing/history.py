"""The latest actions, so that a subscriber who reconnects can resume."""

import re
import uuid
from collections import deque

from kinesic.models.messages import Action, ActionEnd
from kinesic.service.messages import Gap

# Far more than can wait for one subscriber, so that one who is cut off can still resume whole.
MAX_HISTORY = 40_000


class History:
    """A cursor names this run of the service, and counts its `action` and `action_end` messages."""

    def __init__(self) -> None:
        self._run = uuid.uuid4().hex[:8]
        self._count = 0
        self._recent: deque[Action | ActionEnd] = deque(maxlen=MAX_HISTORY)

    @property
    def cursor(self) -> str:
        return f"{self._run}-{self._count}"

    def add(self, message: Action | ActionEnd) -> None:
        self._count += 1
        message.cursor = self.cursor
        self._recent.append(message)

    def since(self, cursor: str) -> tuple[str, Gap | None, list[Action | ActionEnd]]:
        """Where a resumption really starts, what is lost before that, and all that came after."""
        match = re.fullmatch(rf"{self._run}-([0-9]{{1,18}})", cursor)
        if not match or (behind := self._count - int(match[1])) < 0:
            return self.cursor, Gap(dropped=0), []
        kept = min(behind, len(self._recent))
        missed = list(self._recent)[-kept:] if kept else []
        gap = Gap(dropped=behind - kept) if behind > kept else None
        return f"{self._run}-{self._count - kept}", gap, missed
