"""Run a user's shell command for each action of a label."""

import logging
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Thread

from kinesic.models.messages import Action
from kinesic.service.messages import Hello, StreamMessage
from kinesic.service.publishing.output import Output
from kinesic.service.settings import Binding

_ACTION_FIELDS = ("label", "stream", "body", "player", "t", "start", "confidence", "side", "id")
# Windows' shell puts a variable's text into the command before it looks for these.
_WINDOWS_SHELL_SYNTAX = re.compile(r'[&|<>^%!"()\x00-\x1f]')
_GRACE_TO_END_S = 1.0

logger = logging.getLogger(__name__)


class CommandOutput(Output):
    """Runs one shell command whenever its label is recognised.

    While the command runs, further actions of that label are dropped. It ends with the service.
    """

    controls_machine = True

    def __init__(self, binding: Binding) -> None:
        super().__init__(f"run {binding.label}")
        self._binding = binding
        self._runner: Thread | None = None
        self._shell: subprocess.Popen[bytes] | None = None

    def send(self, message: Hello | StreamMessage) -> None:
        if not isinstance(message, Action) or message.label != self._binding.label:
            return
        if self._runner and self._runner.is_alive():
            self.dropped += 1
            logger.warning("%s: an action was dropped, because the command still runs", self.name)
            return
        self._runner = Thread(target=self._run_for, args=[message], daemon=True)
        self._runner.start()

    def _run_for(self, action: Action) -> None:
        try:
            # In a process group of its own, so that all that it starts can be ended together.
            self._shell = subprocess.Popen(
                self._binding.value,
                shell=True,
                env=_environment_for(action),
                stdin=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            logger.warning("%s: the command did not start (%s)", self.name, error.strerror)
            return
        if status := self._shell.wait():
            logger.warning("%s: the command ended with status %d", self.name, status)

    def close(self) -> None:
        """Give a running command a moment to finish, and then end it and all that it started."""
        if self._runner:
            self._runner.join(_GRACE_TO_END_S)
        if not (self._runner and self._runner.is_alive() and self._shell):
            return
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(self._shell.pid)])
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._shell.pid, signal.SIGTERM)
                self._runner.join(_GRACE_TO_END_S)
                os.killpg(self._shell.pid, signal.SIGKILL)


def _environment_for(action: Action) -> dict[str, str]:
    """The environment with the action's fields as `KINESIC_*` variables."""
    # Leave out the service's own variables, which hold its token and passwords.
    variables = {key: value for key, value in os.environ.items() if not key.startswith("KINESIC_")}
    for name in _ACTION_FIELDS:
        value = getattr(action, name)
        text = "" if value is None else str(value).replace("\0", "")
        if sys.platform == "win32":
            text = _WINDOWS_SHELL_SYNTAX.sub("_", text)
        variables[f"KINESIC_{name.upper()}"] = text
    return variables
