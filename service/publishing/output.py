"""What an output must offer."""

import asyncio
import logging
from abc import ABC, abstractmethod

from kinesic.service.messages import Hello, StreamMessage
from kinesic.service.publishing.subscriber import Subscriber

logger = logging.getLogger(__name__)


class Output(ABC):
    """`name` appears in logs and metrics, so it holds no password."""

    # Whether whoever set it up wants to hear a replay, which therefore need not wait.
    is_audience = True

    def __init__(self, name: str) -> None:
        self.name = name
        self.dropped = 0
        self.ready = asyncio.Event()
        self._complaint = ""

    def complain(self, cause: object) -> None:
        """Log each cause once, until `recovered`."""
        if self._complaint != (text := str(cause) or type(cause).__name__):
            logger.warning("%s: %s; trying again", self.name, text)
        self._complaint = text

    def recovered(self) -> None:
        self._complaint = ""

    @abstractmethod
    def send(self, message: Hello | StreamMessage) -> None:
        """Never waits. What cannot be sent now is dropped and counted: a late gesture is wrong."""

    @abstractmethod
    async def run(self) -> None:
        """Reach the target and stay connected, until cancelled."""

    def note_subscriber(self, subscriber: Subscriber) -> None:  # noqa: B027
        """Called just before one joins the hub."""

    def wants(self, kind: str, stream: str) -> bool:
        """Whether a message that is only made on demand is worth making for this output."""
        return False
