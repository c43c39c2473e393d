"""Starts `python -m MODULE` quickly, as a fork of a process that has imported the libraries.

The tests start hundreds of commands, and each would otherwise spend a second or two on imports.
"""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

PRELOADED = [
    "kinesic.service.cli.app",
    "kinesic.service.api.server",
    "kinesic.models.training.teach",
    "kinesic.models.evaluation.accuracy",
]


def launch(command, stdout, stderr, env, cwd=None):
    """Start a command whose output goes to two files. Only `python -m` is forked."""
    command = [*map(str, command)]
    with stdout.open("w") as out, stderr.open("w") as err:
        if command[:2] == [sys.executable, "-m"] and sys.platform == "linux":
            return Forked(command[2:], stdout, stderr, env, cwd or Path.cwd())
        return subprocess.Popen(command, stdout=out, stderr=err, env=env, cwd=cwd)


class Forked:
    """A forked process, with the part of `subprocess.Popen`'s interface that the tests use."""

    def __init__(self, *arguments):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(PRELOADED)
        self._process = context.Process(target=_run_module, args=arguments)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.pid, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def _run_module(argv, stdout, stderr, env, cwd):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may run under `nohup`.
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, path in ((1, stdout), (2, stderr)):
        with path.open("a") as file:
            os.dup2(file.fileno(), descriptor)
    sys.argv = argv
    runpy.run_module(argv[0], run_name="__main__", alter_sys=True)
