"""The latest actions, so that a subscriber who reconnects can resume."""

import re
import uuid
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass

from kinesic.models.messages import Action, ActionEnd
from kinesic.service.messages import Gap

# Far more than can wait for one subscriber, so that one who is cut off can still resume whole.
MAX_HISTORY = 40_000


@dataclass(frozen=True)
class _Unheard:
    """Before this point, other nodes sent only the actions of the streams in `followed`."""

    followed: Collection[str | None]


class History:
    """A cursor names this run of the service, and counts its `action` and `action_end` messages."""

    def __init__(self) -> None:
        self._run = uuid.uuid4().hex[:8]
        self._count = 0
        self._recent: deque[Action | ActionEnd | _Unheard] = deque(maxlen=MAX_HISTORY)

    @property
    def cursor(self) -> str:
        return f"{self._run}-{self._count}"

    def add(self, message: Action | ActionEnd) -> None:
        self._count += 1
        message.cursor = self.cursor
        self._recent.append(message)

    def note_unheard(self, followed: Collection[str | None]) -> None:
        self._count += 1
        self._recent.append(_Unheard(followed))

    def since(
        self, cursor: str, stream: str | None = None
    ) -> tuple[str, Gap | None, list[Action | ActionEnd]]:
        """Where a resumption really starts, what is lost before that, and all that came after."""
        match = re.fullmatch(rf"{self._run}-([0-9]{{1,18}})", cursor)
        if not match or (behind := self._count - int(match[1])) < 0:
            return self.cursor, Gap(dropped=0), []
        kept = min(behind, len(self._recent))
        after = list(self._recent)[-kept:] if kept else []
        missed = [each for each in after if not isinstance(each, _Unheard)]
        unheard = any(isinstance(each, _Unheard) and stream not in each.followed for each in after)
        gap = Gap(dropped=behind - kept) if behind > kept or unheard else None
        return f"{self._run}-{self._count - kept}", gap, missed
