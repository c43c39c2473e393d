"""The base class of all outputs."""

import asyncio
import logging
from abc import ABC, abstractmethod

from kinesic.service.messages import Hello, StreamMessage
from kinesic.service.publishing.subscriber import Subscriber

logger = logging.getLogger(__name__)


class Output(ABC):
    """A destination for messages other than a subscriber, such as OSC, MQTT or the keyboard.

    `name` appears in logs and metrics, so it must not contain a password.
    """

    # Whether this output counts as a listener, so that a replay may start without a subscriber.
    is_audience = True
    # Whether it presses keys or runs commands, which not every sender may cause.
    controls_machine = False

    def __init__(self, name: str) -> None:
        self.name = name
        self.dropped = 0
        self.ready = asyncio.Event()
        self._last_warning = ""

    def warn(self, cause: object) -> None:
        """Log a failure, unless it is the same as the last one since `recovered`."""
        text = str(cause) or type(cause).__name__
        if text != self._last_warning:
            logger.warning("%s: %s; trying again", self.name, text)
        self._last_warning = text

    def recovered(self) -> None:
        """Note that the output works again, so that the next failure is logged."""
        self._last_warning = ""

    @abstractmethod
    def send(self, message: Hello | StreamMessage) -> None:
        """Send a message without blocking.

        What cannot be sent now is dropped and counted, because acting on a gesture late is wrong.
        """

    async def run(self) -> None:
        """Run until cancelled, and then close. An output that has a connection overrides this."""
        self.ready.set()
        try:
            await asyncio.Future()
        finally:
            await asyncio.to_thread(self.close)

    def close(self) -> None:  # noqa: B027
        """A hook that ends the output's work. It may block."""

    def note_subscriber(self, subscriber: Subscriber) -> None:  # noqa: B027
        """A hook that is called just before a subscriber joins the hub."""

    def wants(self, kind: str, stream: str) -> bool:
        """Whether this output needs a type of message that is only made on demand."""
        return False
