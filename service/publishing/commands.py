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
    """One command. While it runs, further actions of its label are dropped and counted."""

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
        # The service's own variables hold its token and its passwords.
        variables = {x: value for x, value in os.environ.items() if not x.startswith("KINESIC_")}
        for name in _FIELDS:
            value = getattr(action, name)
            text = "" if value is None else str(value)
            variables[f"KINESIC_{name.upper()}"] = text.replace("\0", "")
        try:
            done = subprocess.run(
                self._binding.value, shell=True, env=variables, stdin=subprocess.DEVNULL
            )
        except OSError as error:
            logger.warning("%s: the command did not start (%s)", self.name, error.strerror)
            return
        if done.returncode:
            logger.warning("%s: the command ended with status %d", self.name, done.returncode)

    async def run(self) -> None:
        await asyncio.Future()
