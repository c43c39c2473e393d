"""What an output must offer."""

from abc import ABC, abstractmethod

from kinesic.service.messages import Hello, StreamMessage


class Output(ABC):
    """`name` appears in logs and metrics, so it holds no password."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.dropped = 0

    @abstractmethod
    def send(self, message: Hello | StreamMessage) -> None:
        """Never waits. What cannot be sent now is dropped and counted: a late gesture is wrong."""

    @abstractmethod
    async def run(self) -> None:
        """Reach the target and stay connected, until cancelled."""

    def wants(self, kind: str, stream: str) -> bool:
        """Whether a `skeleton` or `window` message is worth making for this output."""
        return False
