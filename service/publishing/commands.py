"""Run a user's shell command for each action of a label."""

import asyncio
import logging
import os
import subprocess
from threading import Thread

from kinesic.models.messages import Action
from kinesic.service.messages import Hello, StreamMessage
from kinesic.service.publishing.output import Output
from kinesic.service.settings import Binding

_FIELDS = ("label", "stream", "body", "player", "t", "start", "confidence", "side", "id")

logger = logging.getLogger(__name__)


class CommandOutput(Output):
    """Runs one shell command whenever its label is recognised.

    While the command runs, further actions of that label are dropped and counted.
    """

    def __init__(self, binding: Binding) -> None:
        super().__init__(f"run {binding.label}")
        self._binding = binding
        self._running: Thread | None = None
        self.ready.set()

    def send(self, message: Hello | StreamMessage) -> None:
        if not isinstance(message, Action) or message.label != self._binding.label:
            return
        if self._running and self._running.is_alive():
            self.dropped += 1
            return
        self._running = Thread(target=self._run_for, args=[message], daemon=True)
        self._running.start()

    def _run_for(self, action: Action) -> None:
        """Run the command with the action's fields in `KINESIC_*` environment variables."""
        # Leave out the service's own variables, which hold its token and passwords.
        variables = {
            key: value for key, value in os.environ.items() if not key.startswith("KINESIC_")
        }
        for name in _FIELDS:
            value = getattr(action, name)
            text = "" if value is None else str(value)
            variables[f"KINESIC_{name.upper()}"] = text.replace("\0", "")
        try:
            result = subprocess.run(
                self._binding.value, shell=True, env=variables, stdin=subprocess.DEVNULL
            )
        except OSError as error:
            logger.warning("%s: the command did not start (%s)", self.name, error.strerror)
            return
        if result.returncode:
            logger.warning("%s: the command ended with status %d", self.name, result.returncode)

    async def run(self) -> None:
        await asyncio.Future()
